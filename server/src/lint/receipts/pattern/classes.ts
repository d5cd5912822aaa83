import { Void } from '../void';

/** How a pattern is read: POSIX basic or extended, as fixed text, as PCRE, or as ripgrep's own. */
export type Dialect = 'basic' | 'extended' | 'fixed' | 'perl' | 'rust';

export const isPosix = (dialect: Dialect): boolean => dialect === 'basic' || dialect === 'extended';

export const literal = (char: string): string => (/\w/.test(char) ? char : `\\u{${char.codePointAt(0)?.toString(16)}}`);

export const broken = (why: string): Void =>
  new Void(`Its pattern is broken: ${why}. Mend it, or use -F for plain text.`);

/** No class matches a byte that is not UTF-8. */
export const except = (members: string): string => `[^${members}\\u{dc80}]`;

const SPACE = '\\t-\\r ';
const WIDE_SPACE = `${SPACE}\\u1680\\u2000-\\u2006\\u2008-\\u200a\\u2028\\u2029\\u205f\\u3000`;

/** The members of `\w`, `\s` or `\d`. Unicode's classes are slow to compile, so `wide` asks for them. */
export function shorthand(letter: string, dialect: Dialect, wide: boolean): string {
  const unicode = wide && dialect !== 'perl';
  if (letter === 'd') return unicode ? '\\p{Nd}' : '0-9';
  if (letter === 'h') return '\\t ';
  if (letter === 's') return !unicode ? SPACE : dialect === 'rust' ? '\\p{White_Space}' : WIDE_SPACE;
  return !unicode ? '\\w' : dialect === 'rust' ? '\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}' : '\\p{Alphabetic}\\p{Nd}_';
}

const NAMED = new Map<string, [narrow: string, wide?: string]>([
  ['alpha', ['A-Za-z', '\\p{Alphabetic}']],
  ['alnum', ['A-Za-z0-9', '\\p{Alphabetic}\\p{Nd}']],
  ['upper', ['A-Z', '\\p{Uppercase}']],
  ['lower', ['a-z', '\\p{Lowercase}']],
  ['digit', ['0-9']],
  ['xdigit', ['0-9A-Fa-f']],
  ['space', [SPACE, WIDE_SPACE]],
  ['blank', ['\\t ']],
  ['punct', ['!-\\/:-@\\[-`{-~', '\\p{P}\\p{S}']],
  ['cntrl', ['\\x00-\\x1f\\x7f']],
  ['print', [' -~', ' -~\\u{a0}-\\u{d7ff}\\u{e000}-\\u{10ffff}']],
  ['graph', ['!-~', '!-~\\u{a0}-\\u{d7ff}\\u{e000}-\\u{10ffff}']],
]);

export function namedClass(name: string, dialect: Dialect, wide: boolean): string {
  const [narrow, unicode] = NAMED.get(name) ?? [];
  if (narrow !== undefined) return (wide && isPosix(dialect) && unicode) || narrow;
  if (!isPosix(dialect) && (name === 'word' || name === 'ascii')) return name === 'word' ? '\\w' : '\\x00-\\x7f';
  throw broken(`there is no class [:${name}:]`);
}
