import { decodeSource } from '../../system/read-text';
import { secretsInCommand } from './commands';
import { secrecyOf } from './names';
import { pairSpans } from './pairs';
import { privateKeys } from './private-keys';
import { protocolSpans } from './protocols';
import { isCommon, isDummy, isPath, isPlaceholder, looksRandom } from './values';
import { escapeRegExp } from '../../system/text';

/** A value that this machine holds as a secret, and the name that it goes by. */
interface Literal {
  value: string;
  origin: string;
}

const SHORTEST = 6;
/** A shorter piece could turn up by chance in an encoded image. */
const SHORTEST_BASE64 = 9;
const LONGEST_PIECE = 1000;
const QUOTED = String.raw`"((?:[^"\\\n]|\\.){0,4000})"|'((?:[^'\\\n]|\\.){0,4000})'`;
/** `NAME=value`, `name: value`, `"name": "value"`, `'name' => 'value'` and `define('NAME', 'value')`. */
const SETTING = new RegExp(
  String.raw`(?<![\w.-])([\w.-]{1,100})(?:["'][ \t]*,\s{0,80}(?=["'])|["']?\]?[ \t]*(?:=>|=|:(?![/_]))[ \t]*)(?:${QUOTED}|([^\s"'{[][^\r\n]*))`,
  'g',
);
const PUBLIC_NAME =
  /(?:name|host|ur[il]|domain|region|model|path|dir|file|version|user|email|from|bucket|prefix|locale|zone|image|branch|commit|sha|integrity|checksum|(?:public|publishable)_?key|id)$/i;

type Setting = [name: string, value: string];

function settingsIn(text: string): Setting[] {
  return [...text.matchAll(SETTING)].flatMap(([, name = '', double, single, bare]): Setting[] => {
    const value = double ?? single ?? bare?.replace(/\s#.*/, '').trim() ?? '';
    const plain = bare === undefined ? value.replace(/\\(["'\\/$])/g, '$1') : value;
    return [...new Set([value, plain])].map((form) => [name, form]);
  });
}

const valuesKnownByPosition = (text: string): string[] =>
  [...protocolSpans(text), ...privateKeys(text).flat()].map((span) => text.slice(...span));

function secretsOf([name, value]: Setting, inFile: boolean): string[] {
  if (/^\w[\w+]*:\/\//.test(value)) {
    const inQuery = pairSpans(value).map((span) => value.slice(...span));
    const inPath = /hook|secret|token/i.test(name) ? value.split('/').filter((part) => looksRandom(part, 16)) : [];
    return [...valuesKnownByPosition(value), ...inQuery, ...inPath];
  }
  if (value.includes('PRIVATE KEY-----')) return valuesKnownByPosition(value);
  if (isPath(value) || /^(?:OLD)?PWD$/.test(name)) return [];
  const secrecy = secrecyOf(name);
  if (secrecy === 'password' || secrecy === 'token') return [value, value.replace(/^(?:Bearer|Basic) /, '')];
  if (secrecy === undefined && (!inFile || PUBLIC_NAME.test(name))) return [];
  const mixed =
    /^\S{16,}$/.test(value) &&
    /\d[a-z]|(?:secret|token|pass).{0,50}\d/i.test(value) &&
    !/\.[a-z]{2,}\b|[,(]/.test(value);
  const named =
    secrecy === 'maybe' && /(?:key|pass|pw)$/i.test(name) && /^\S{8,}$/.test(value) && /\d|.{16}/.test(value);
  return looksRandom(value) || mixed || named ? [value] : [];
}

function literalsOf(settings: Setting[], origin: (name: string) => string, inFile: boolean): Literal[] {
  // A password that is also the app's or the database's name is all over honest code.
  const names = new Set(settings.filter(([name]) => /(?:name|user|database)$/i.test(name)).map(([, value]) => value));
  return settings.flatMap((setting) =>
    secretsOf(setting, inFile)
      .filter((value) => !names.has(value))
      .map((value) => ({ value, origin: origin(setting[0]) })),
  );
}

function literalsInFile(file: Buffer): Literal[] {
  const text = decodeSource(file);
  const whole = /^\S{16,500}$/.test(text.trim()) && !/[=:]./.test(text.replace(/=+\s*$/, '')) ? [text.trim()] : [];
  const unnamed = [
    ...whole,
    ...valuesKnownByPosition(text),
    ...pairSpans(text)
      .map((span) => text.slice(...span))
      .filter((value) => looksRandom(value)),
  ];
  return [
    ...literalsOf(settingsIn(text), (name) => `the value of ${name} in a \`copy\` file`, true),
    ...unnamed.filter((value) => /\d/.test(value)).map((value) => ({ value, origin: 'a value from a `copy` file' })),
  ];
}

/** As it is, and as a URL, JSON, HTML or a header would carry it. */
function encodingsOf(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const bytes = Buffer.from(value);
  const url = new URLSearchParams({ v: value }).toString().slice(2);
  return [
    value,
    bytes.toString('latin1'),
    json,
    json.replaceAll('/', '\\/'),
    url,
    encodeURIComponent(bytes.toString()),
    value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
    bytes.toString('base64').replace(/=+$/, ''),
    ...base64Within(bytes),
  ];
}

/** Inside a longer Base64 text, a value has one of three spellings, less the characters that it shares with its neighbours. */
function base64Within(bytes: Buffer): string[] {
  return [0, 1, 2]
    .map((shift) =>
      Buffer.concat([Buffer.alloc(shift), bytes])
        .toString('base64')
        .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
    )
    .filter(({ length }) => length >= SHORTEST_BASE64);
}

/** No pattern can hold a very long value, nor does a stream hold it back whole. Its pieces are masked as one. */
function piecesOf(form: string): string[] {
  const count = Math.ceil(form.length / LONGEST_PIECE);
  const cut = (index: number): number => Math.floor((index * form.length) / count);
  return Array.from({ length: count }, (_, index) => form.slice(cut(index), cut(index + 1)));
}

/** Each form of each secret value, with its origin. */
export function collectLiterals(
  files: Buffer[],
  env: NodeJS.ProcessEnv,
  commands: readonly string[],
  registryTokens: readonly string[] = [],
): Map<string, string> {
  const variables = Object.entries(env).map(([name, value]): Setting => [name, value ?? '']);
  const literals = [
    ...files.flatMap(literalsInFile),
    ...commands.flatMap(secretsInCommand).map(({ value }) => ({ value, origin: 'a secret from a configured command' })),
    ...literalsOf(variables, (name) => `the value of the variable ${name}`, false),
  ]
    .filter(({ value }) => !isDummy(value) || looksRandom(value))
    .concat(registryTokens.map((value) => ({ value, origin: "a package registry's token" })))
    .filter(({ value }) => value.length >= SHORTEST && !isPlaceholder(value) && !isCommon(value));
  return new Map(
    literals.reverse().flatMap(({ value, origin }) =>
      encodingsOf(value)
        .flatMap(piecesOf)
        .map((form) => [form, origin]),
    ),
  );
}

/** Matches the secrets of these commands where they stand as typed, even those too short to be sought elsewhere. */
export function typedPattern(commands: readonly string[]): RegExp {
  const sources = commands
    .flatMap(secretsInCommand)
    .map(({ value, before }) => `(?<=${escapeRegExp(before)})${escapeRegExp(value)}(?!\\w)`);
  return new RegExp(sources.join('|') || '^(?!)', 'g');
}

/** Matches any of the values, the longest first. A short word or number counts only where it stands alone. */
export function literalPattern(values: Iterable<string>): RegExp {
  const sources = [...values]
    .sort((a, b) => b.length - a.length)
    .map((value) => {
      const source = escapeRegExp(value);
      return /^(?:[A-Za-z][a-z]{0,10}|[A-Z]{1,11}|\d{1,11})$/.test(value) ? `\\b${source}\\b` : source;
    });
  return new RegExp(sources.join('|') || '^(?!)', 'g');
}
