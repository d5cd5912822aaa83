import { NAME_HINT, secrecyOf, type Secrecy } from './names';
import {
  CODE,
  ELEMENT,
  ENCODED_WORD,
  GROUPS,
  LINE,
  linkAt,
  LONG_WORD,
  matchAt,
  OPENING,
  quotedValue,
  SCHEME,
  WORD,
  type Link,
} from './pair-syntax';
import type { SecretSpan } from './spans';
import { isPath, isPlaceholder, looksRandom } from './values';

const HINT = new RegExp(`(?:${NAME_HINT})[\\w-]{0,60}`, 'gi');
const VERSION = /^(?:[~^v]|[<>]=?)?\d{1,3}(?:\.[\dx*]{1,4}){1,2}(?:-[a-z]+[.\d]*)?$/;

interface Pair {
  secrecy: Secrecy;
  link: Link;
  /** The text of the link, and what precedes the name on its line. */
  between: string;
  before: string;
}

function bareValue(text: string, start: number, { secrecy, link, between, before }: Pair): string {
  if (link === 'element') return matchAt(ELEMENT, text, start);
  if (link === 'posted') return matchAt(LINE, text, start).replace(/(?:\\r)?\\n--.*/, '');
  if (link === 'printed') return matchAt(LINE, text, start).replace(/ (?:\[\w+\] => .*|\))$/, '');
  const groups = secrecy === 'password' ? matchAt(GROUPS, text, start) : '';
  if (/\d|[a-z][A-Z]/.test(groups)) return groups;
  const word = matchAt(between.includes('%') ? ENCODED_WORD : WORD, text, start);
  if (word.length > LONG_WORD) return word;
  if (CODE.test(word) && !looksRandom(word)) return '';
  const line =
    secrecy === 'password' ? (text.slice(start, start + LONG_WORD).split(/[\r\n]/, 1)[0] ?? '').trimEnd() : word;
  if (/^[A-Za-z][a-z]*[.,:!?]?$/.test(word) && between !== '=') {
    // One word that ends the line may be a password. More of them are a sentence.
    return secrecy === 'password' && line === word && /^\**:|^ ?=/.test(between) && !/\w \w+ $/.test(before)
      ? word
      : '';
  }
  // A password on a line of its own may hold spaces and any punctuation.
  const ownLine = /^[ \t]*(?:export )?$/.test(before) && link === 'assigned' && !/[&;, ]\w+[=:]|[,;]$| [#-]/.test(line);
  return secrecy === 'password' && ownLine && !isPlaceholder(word) ? line : word.replace(/[)\]}]{1,4}$/, '');
}

function isSecret(value: string, { secrecy, link, between, before }: Pair, quoted: boolean): boolean {
  if (isPlaceholder(value) || isPath(value) || /^[^A-Za-z\d\x80-\uffff]{1,3}$|^\d{1,3}$|^\w+ Object$/.test(value))
    return false;
  // A dependency such as `jsonwebtoken`.
  if (secrecy !== 'password' ? VERSION.test(value) : /^[~^]/.test(value) && VERSION.test(value)) return false;
  if (link === 'spaced' && !/(?:^| )--?$|\blogin \S+ $/.test(before)) {
    return secrecy !== 'maybe' && looksRandom(value, 16) && !/^[a-f\d]{40}\b|[/(]/.test(value);
  }
  if (link === 'spaced' && value.startsWith('-')) return false;
  if (link === 'below' || link === 'nested') return looksRandom(value);
  if (link === 'argument' && !/define\s*\(\s*.$/i.test(before)) return looksRandom(value);
  if (secrecy === 'maybe')
    return looksRandom(value) && !/^[a-f\d]{40}$|^[a-f\d]{64}$/.test(between === '=' ? '' : value);
  if (secrecy === 'password') return quoted || link !== 'spaced' || !/^[a-z]{1,5}$/.test(value);
  return value.length >= 6 && !/^\d{1,9}$/.test(value);
}

/** The whole name that a hint lies in, and what precedes it on its line. */
function nameAround(text: string, hintStart: number, end: number): { name: string; before: string } {
  let start = hintStart;
  while (start > hintStart - 60 && /[\w-]/.test(text[start - 1] ?? '')) start--;
  while (text[start] === '-') start++;
  const above = text.slice(Math.max(0, start - 40), start);
  const before = above.slice(above.lastIndexOf('\n') + 1);
  // The end of an escape, such as `\u0026`, `%3F` or a colour, is no part of the name.
  const name = text
    .slice(start, end)
    .replace(before.endsWith('\\') ? /^(?:u\w{4}|[nrt])/ : /^(?:3F|2[267]|\d{1,2}m)/, '');
  return { name, before };
}

function secrecyAt(name: string, before: string): Secrecy | undefined {
  // A URL's user, or go's line for a test.
  if (/\/\/$|^ *--- $/.test(before)) return undefined;
  if (name === 'code') return /[?&]$/.test(before) ? 'maybe' : undefined;
  // `API key` and `cache key` differ by the word before.
  return secrecyOf(/^key$/i.test(name) ? (/\w+ $/.exec(before)?.[0] ?? '') + name : name);
}

/** The values of secret names, in headers, queries, JSON, YAML, XML, code, commands and PHP's dumps. */
export function pairSpans(text: string, { surely = false } = {}): SecretSpan[] {
  const spans: SecretSpan[] = [];
  HINT.lastIndex = 0;
  for (let hint = HINT.exec(text); hint; hint = HINT.exec(text)) {
    const nameEnd = HINT.lastIndex;
    if (/^pass(?:ed|ing|es)$/i.test(hint[0])) continue;
    const linked = linkAt(text, nameEnd);
    if (!linked) continue;
    const { name, before } = nameAround(text, hint.index, nameEnd);
    const secrecy = secrecyAt(name, before);
    if (!secrecy || (surely && secrecy === 'maybe')) continue;

    const { link, between } = linked;
    const pair = { secrecy, link, between, before };
    if (link === 'element' && !/[<:]$/.test(before)) continue;
    const quote = matchAt(OPENING, text, nameEnd + between.length);
    let start = nameEnd + between.length + quote.length;
    // In `'token=' + token`, the quote closes a string.
    if (quote !== '' && between === '=' && /^(?:\s|[.+,;)] )/.test(text.slice(start, start + 2))) continue;
    if (/auth/i.test(name)) start += matchAt(SCHEME, text, start).length;
    const value = quote === '' ? bareValue(text, start, pair) : quotedValue(text, start, quote);
    if (!isSecret(value, pair, quote !== '')) {
      if (quote === '' && value.length > LONG_WORD) HINT.lastIndex = start + value.length;
      continue;
    }
    // `OAuth a="b", …` and its like name their own secrets.
    if (/^(?:OAuth|Digest|AWS4-\S+)(?: |$)|^token=$/.test(value)) continue;
    // A URL's secrets are found by their own names too. `self.password = password` holds a variable, not a value.
    if (
      quote === '' &&
      ((/ $/.test(between) && /^https?:\/\//.test(value)) || (value === name && /\.$|[(,] ?$|^\s+$/.test(before)))
    )
      continue;
    spans.push([start, start + value.length]);
    HINT.lastIndex = start + value.length;
  }
  return spans;
}
