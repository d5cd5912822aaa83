import type { Environment } from './boundary';
import { variables, withoutPasswords } from './environment';

/** `//host/:_authToken=abc`, `npmAuthToken: "abc"`, `"//host/:_password" "abc"`, `{ token = "abc" }`, `API_KEY = "abc"` */
const TOKEN_SETTING =
  /((?:token|password|secret|_auth|AuthIdent|(?<![a-z])key|keyfile)"?(?:[ \t]*[=:][ \t]*|[ \t]+))("[^"\n]*"|'[^'\n]*'|[^\s,]+)/gi;
/** Composer's `"http-basic": { "host": { … } }` and `"github-oauth": { "host": "abc" }` */
const COMPOSER_TOKENS = /("(?:[\w-]+-(?:oauth|token|basic|headers)|bearer)"\s*:\s*)(\{(?:[^{}]|\{[^{}]*\})*\})/g;
/** A string in Composer's settings that is a value, and not the user's name. */
const COMPOSER_VALUE = /(?<!"username"\s{0,9}):\s*"([^"]+)"/g;
/** The password in `https://user:abc@host`, or the token in `https://abc@host` */
const IN_URL = /:\/\/(?:[^\s/@:]*:)?([^\s/@]+)@/g;
/** `${NPM_TOKEN}`, `${NPM_TOKEN:-}`, `$NPM_TOKEN` */
const VARIABLE = /\$\{?([A-Za-z_]\w*)/g;
const COMMENT_LINE = /^[ \t]*[#;].*/gm;

/** Variables that package managers read by themselves. */
const TOKEN_VARIABLES = [
  ...['NPM_CONFIG_*{_AUTH,_AUTHTOKEN,_PASSWORD}', 'YARN_NPM_AUTH_{TOKEN,IDENT}', 'COMPOSER_AUTH'],
  ...['{UV_INDEX,POETRY_HTTP_BASIC}_*_{USERNAME,PASSWORD}', 'CARGO_REGISTRIES_*_TOKEN'],
];

const captured = (text: string, pattern: RegExp, group = 1): string[] =>
  [...text.matchAll(pattern)].map((match) => match[group] ?? '');

export const withoutComments = (text: string): string => text.replace(COMMENT_LINE, '');

/** A package manager's settings, with each token emptied. The registries' addresses stay, since caches go by them. */
export function withoutTokens(settings: string): string {
  return withoutPasswords(withoutComments(settings)).replace(COMPOSER_TOKENS, '$1{}').replace(TOKEN_SETTING, '$1""');
}

/** What stands where a token belongs: the token, or the variable that holds it. */
function tokenValues(settings: string): string[] {
  const text = withoutComments(settings);
  return [
    ...captured(text, COMPOSER_TOKENS, 2).flatMap((section) => captured(section, COMPOSER_VALUE)),
    ...captured(text, TOKEN_SETTING, 2).map((value) => value.replace(/^(["'])(.*)\1$/, '$2')),
    ...captured(text, IN_URL),
  ].filter(Boolean);
}

/** The tokens that are written out in these settings. */
export const registryTokensIn = (settings: string): string[] =>
  tokenValues(settings).filter((value) => !value.startsWith('$') && !/^[~/].*\//.test(value));

/** The names of the variables that these settings take tokens from. */
export const tokenVariablesIn = (settings: string): string[] =>
  tokenValues(settings).flatMap((value) => captured(value, VARIABLE));

/** The other variables that a registry's address is made of, as in `registry=${MIRROR}`. */
export function addressVariablesIn(settings: string): string[] {
  const lines = withoutTokens(settings).match(/^.*(?:registry|index).*$/gim) ?? [];
  return captured(lines.join('\n'), VARIABLE);
}

/** The user's variables that hold a registry's token: the well-known ones, and those named. */
export const tokenVariables = (names: string[]): Environment => variables([...TOKEN_VARIABLES, ...names]);
