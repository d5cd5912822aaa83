import type { Transform } from 'node:stream';
import type { Secrets } from '../../engine/ports';
import { findSecrets } from './find';
import { collectLiterals, literalPattern, typedPattern } from './literals';
import { pairSpans } from './pairs';
import { privateKeys } from './private-keys';
import { proseSpans } from './prose';
import { protocolSpans } from './protocols';
import { mask, matchSpans, type SecretSpan } from './spans';
import { redactingStream } from './stream';
import { ANY_TOKEN, OTHER_SECRETS } from './vendor-tokens';

interface Sources {
  /** The contents of the config's `copy` files. */
  files: Buffer[];
  env: NodeJS.ProcessEnv;
  /** The commands of the config and the corrections, into which a secret may be typed. */
  commands?: readonly string[];
  /** The tokens in the user's settings of package managers. */
  registryTokens?: readonly string[];
  /** What else to hide, such as the names of a site's people. */
  more?: (text: string) => SecretSpan[];
}

/** The redactor: it masks secrets in text and streams, and finds those that a change would commit. */
export function createSecrets({
  files,
  env,
  commands = [],
  registryTokens,
  more,
}: Sources): Secrets & { stream(): Transform } {
  const origins = collectLiterals(files, env, commands, registryTokens);
  const literals = literalPattern(origins.keys());
  const typed = typedPattern(commands);
  const knownSpans = (text: string): SecretSpan[] => [literals, typed].flatMap((pattern) => matchSpans(text, pattern));
  const spansOf = (text: string): SecretSpan[] =>
    [
      knownSpans(text),
      ...[ANY_TOKEN, ...OTHER_SECRETS].map((pattern) => matchSpans(text, pattern)),
      ...privateKeys(text),
      pairSpans(text),
      protocolSpans(text),
      proseSpans(text),
      more?.(text) ?? [],
    ].flat();

  return {
    redact: (text) => mask(text, spansOf(text)),
    redactKnown: (text) => mask(text, knownSpans(text)),
    stream: () => redactingStream(spansOf),
    find: (text, path) =>
      findSecrets(
        text,
        path,
        matchSpans(text, literals).map((span) => [span, origins.get(text.slice(...span)) ?? 'a secret value']),
      ),
  };
}
