import type { Transform } from 'node:stream';
import type { Secrets } from '../../engine/ports';
import { findSecrets } from './find';
import { collectLiterals, literalPattern } from './literals';
import { pairSpans } from './pairs';
import { privateKeys } from './private-keys';
import { protocolSpans } from './protocols';
import { mask, matchSpans, type Span } from './spans';
import { redactingStream } from './stream';
import { ANY_TOKEN, OTHER_SECRETS } from './vendor-tokens';

interface Sources {
  /** The contents of the config's `copy` files. */
  files: Buffer[];
  env: NodeJS.ProcessEnv;
  /** What else to hide, such as the names of a site's people. */
  more?: (text: string) => Span[];
}

export function createSecrets({ files, env, more }: Sources): Secrets & { stream(): Transform } {
  const origins = collectLiterals(files, env);
  const literals = literalPattern(origins.keys());
  const spansOf = (text: string): Span[] =>
    [
      ...[literals, ANY_TOKEN, ...OTHER_SECRETS].map((pattern) => matchSpans(text, pattern)),
      ...privateKeys(text),
      pairSpans(text),
      protocolSpans(text),
      more?.(text) ?? [],
    ].flat();

  return {
    redact: (text) => mask(text, spansOf(text)),
    stream: () => redactingStream(spansOf),
    find: (text, path) =>
      findSecrets(
        text,
        path,
        matchSpans(text, literals).map((span) => [span, origins.get(text.slice(...span)) ?? 'a secret value']),
      ),
  };
}
