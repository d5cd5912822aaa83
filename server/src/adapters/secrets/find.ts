import type { FoundSecret } from '../../engine/ports';
import { isSource } from '../../repo/source';
import { pairSpans } from './pairs';
import { privateKeys } from './private-keys';
import { urlPasswordSpans } from './protocols';
import { matchSpans, type SecretSpan } from './spans';
import { isCommon, isDummy, looksRandom } from './values';
import { LIVE_TOKENS, tokenPattern } from './vendor-tokens';

type Hit = [span: SecretSpan, what: string];

/** secretlint's rules by the end of their id. Its rules for URLs and keys flag fixtures, so those kinds are judged here. */
const VENDORS: Record<string, string> = {
  aws: 'an AWS key',
  npm: 'an npm token',
  slack: 'a Slack token',
  openai: 'an OpenAI key',
  anthropic: 'an Anthropic key',
  linear: 'a Linear token',
  sendgrid: 'a SendGrid key',
  shopify: 'a Shopify token',
  github: 'a GitHub token',
  '1password': 'a 1Password token',
};
/** Each call to secretlint leaves timing marks behind that slow the next, so it sees only text that could match. */
const VENDOR_HINT =
  /A(?:KI|SI)A|secret_?access_?key|npm_|_authToken|x-oauth-basic|xox|xapp-|hooks\.slack|sk-|lin_api_|SG\.|shp\w\w_|gh[pousr]_|github_pat_|ops_ey/i;
const LOCAL_HOST =
  /^@(?:[\w-]+(?![\w.-])|127\.|0\.0\.0\.0|\[::1|(?:[\w-]+\.)*(?:example\b|(?:test|invalid|local|localhost)(?![\w.-])))/;

const vendorOf = (ruleId: string): string | undefined => VENDORS[ruleId.replace('@secretlint/secretlint-rule-', '')];

/** Some of secretlint's rules take anything after a prefix, code and placeholders too. */
function isTokenLike(text: string): boolean {
  if (text.startsWith('_authToken=')) return /^_authToken="?[\w+/=.-]+$/.test(text) && looksRandom(text, 8);
  return text.length >= 20 && !/^[a-z_.-]+$|[$<{]/.test(text);
}

async function secretlintHits(content: string, filePath: string): Promise<Hit[]> {
  if (!VENDOR_HINT.test(content)) return [];
  const [{ lintSource }, preset] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  const rules = preset.rules
    .filter(({ meta }) => vendorOf(meta.id))
    .map((rule) => ({
      id: rule.meta.id,
      rule,
      options: { enableIDScanRule: true },
      allowMessageIds: ['AWSAccountID'],
    }));
  const { messages } = await lintSource({
    source: { content, filePath, contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages
    .map(({ range, ruleId }): Hit => [range, vendorOf(ruleId) ?? 'a token'])
    .filter(([[start, end]]) => isTokenLike(content.slice(start, end)));
}

function urlHits(text: string): Hit[] {
  return urlPasswordSpans(text)
    .filter(([start, end]) => {
      const password = text.slice(start, end);
      if (isCommon(password) || /[{}]|^\$/.test(password)) return false;
      if (LOCAL_HOST.test(text.slice(end, end + 260))) return looksRandom(password, 16);
      return looksRandom(password) || (password.length >= 8 && /\d/.test(password) && /[a-z]/i.test(password));
    })
    .map((span) => [span, 'a password in a URL']);
}

function keyHits(text: string): Hit[] {
  return privateKeys(text).flatMap((lines): Hit[] => {
    // The first lines of a key are much the same in every key of its kind.
    const distinctive = lines
      .filter(([start, end]) => end - start >= 40)
      .slice(0, 3)
      .at(-1);
    const size = lines.reduce((sum, [start, end]) => sum + end - start, 0);
    return distinctive && size >= 64 ? [[distinctive, 'a private key']] : [];
  });
}

/** A random string under a secret's name. Only in the product's own code: tests and docs make such values up. */
function namedHits(text: string, path: string): Hit[] {
  if (!isSource(path)) return [];
  return pairSpans(text, { surely: true })
    .filter(([start, end]) => {
      const value = text.slice(start, end);
      const isQuoted = /["'`]$|Bearer $/.test(text.slice(Math.max(0, start - 7), start));
      return (
        isQuoted &&
        /^[\w.~+/=-]+$/.test(value) &&
        !/^(?:pk_|[sr]k_test_)/.test(value) &&
        looksRandom(value, 20) &&
        /\d/.test(value)
      );
    })
    .map((span) => [span, "a random value under a secret's name"]);
}

/** What is surely a secret, in the order of the text. */
export async function findSecrets(text: string, path: string, literals: Hit[]): Promise<FoundSecret[]> {
  const live = Object.entries(LIVE_TOKENS).flatMap(([what, source]) =>
    matchSpans(text, tokenPattern(source)).map((span): Hit => [span, what]),
  );
  const shaped = [
    ...(await secretlintHits(text, path)),
    ...live,
    ...urlHits(text),
    ...keyHits(text),
    ...namedHits(text, path),
  ];
  const hits = [...literals, ...shaped.filter(([span]) => !isDummy(text.slice(...span)))];

  const found: FoundSecret[] = [];
  let line = 1;
  let lineEnd = text.indexOf('\n');
  let covered = 0;
  for (const [[start, end], what] of hits.sort((a, b) => a[0][0] - b[0][0])) {
    for (; lineEnd >= 0 && lineEnd < start; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    if (end > covered) found.push({ line, what, value: text.slice(start, end) });
    covered = Math.max(covered, end);
  }
  return found;
}
