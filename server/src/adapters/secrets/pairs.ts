import { NAME_HINT, secrecyOf, type Secrecy } from './names';
import type { Span } from './spans';
import { isPath, isStandIn, looksRandom } from './values';

/** A quote: plain, escaped for JSON any number of times, or encoded for HTML or a URL. */
const QUOTE = String.raw`(?:\\{0,7}["'\x60]|&quot;|&apos;|&#0?3[49];|&#x2[27];|%2[27])`;
const GAP = String.raw`[ \t]{0,40}`;
const BREAK = String.raw`(?:[ \t\r\n]|\\[rn]){0,80}`;

/** What may stand between a name and its value. */
const LINKS = {
  serialized: String.raw`${QUOTE};s:\d{1,6}:(?=${QUOTE})`,
  dumped: String.raw`(?:${QUOTE}?:[\w\\":]{1,100})?${QUOTE}?\]?${GAP}=(?:>|&gt;)${BREAK}string(?:\(\d{1,6}\))? (?=${QUOTE})`,
  printed: String.raw`(?::[\w\\:]{1,100})?\] =(?:>|&gt;) `,
  field: String.raw`${QUOTE}(?:[^<>\n]{0,100}? (?:value|content)=|,${BREAK}${QUOTE}\w{0,10}value${QUOTE}:${GAP})(?=${QUOTE})`,
  argument: String.raw`${QUOTE}${GAP},${BREAK}(?=${QUOTE})`,
  assigned: String.raw`${QUOTE}?(?:\]|%5D)?${GAP}(?:=>|=&gt;|:=|=(?!=)|:(?!:)|%3[AD]|%253D|\\u003d)(?:${BREAK}\[?${BREAK}b?(?=${QUOTE})|${GAP})`,
  element: String.raw`>(?:<!\[CDATA\[)?(?=[^<\n]{1,1000}(?:</|$))`,
  spaced: String.raw`(?: is:?| was|\t| {0,20}\|)? {1,20}|\t`,
};
type Link = keyof typeof LINKS;

const HINT = new RegExp(`(?:${NAME_HINT})[\\w-]{0,60}`, 'gi');
const LINK = new RegExp(
  Object.entries(LINKS)
    .map(([name, pattern]) => `(?<${name}>${pattern})`)
    .join('|'),
  'iy',
);
const OPENING = new RegExp(QUOTE, 'y');
const SCHEME = /(?:Bearer|Basic|Token|Bot|Negotiate|NTLM|Api-?Key|Key|SSWS|[\w-]{1,20}(?:token|key))(?: +|%20|\+)/iy;
const LONGEST = 16_000;

/** A bare value ends at a space, a quote, an escape, or the next field. Bytes over 127 never end it. */
const WORD = /(?:(?![&;,](?:amp;)?[\w.[\]%-]{1,60}=|[;,](?:\s|$)|&quot;|\\(?:[nr"']|u0026)|<\/)[^\0- "'`]){1,16000}/y;
const ENCODED_WORD = /(?:(?!%26|%2526|%22)[^\0- "'`&]){1,16000}/y;
const LINE = /[^\r\n]{1,16000}/y;
const ELEMENT = /(?:(?!\]\]>)[^<\n])+/y;
/** How WordPress shows an application password. */
const GROUPS = /(?:[A-Za-z\d]{4} ){5}[A-Za-z\d]{4}\b/y;
const CODE =
  /^(?:\$[a-z_]\w*(?:$|->|\[)|[A-Za-z_\\][\w\\]*(?:(?:\.|::|->)[A-Za-z_]+)*[([]|[A-Za-z_]+(?:\.[A-Za-z_]+)+$|[[{(<])/;

function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}

/** Up to the same quote, at the same depth of escaping. A cut line has none. */
function quotedValue(text: string, start: number, quote: string): string {
  const line = text.slice(start, start + LONGEST);
  for (let index = 0; index < line.length; index++) {
    if (line.startsWith(quote, index)) return line.slice(0, index);
    if (line[index] === '\n') break;
    if (line[index] === '\\')
      index += quote.length > 1 && line.startsWith(`\\\\${quote}`, index) ? quote.length + 1 : 1;
  }
  return matchAt(WORD, text, start);
}

interface Pair {
  secrecy: Secrecy;
  link: Link;
  /** The text of the link, and what precedes the name on its line. */
  between: string;
  before: string;
}

function bareValue(text: string, start: number, { secrecy, link, between, before }: Pair): string {
  if (link === 'element') return matchAt(ELEMENT, text, start);
  if (link === 'printed') return matchAt(LINE, text, start).replace(/ (?:\[\w+\] => .*|\))$/, '');
  const groups = secrecy === 'password' ? matchAt(GROUPS, text, start) : '';
  if (/\d|[a-z][A-Z]/.test(groups)) return groups;
  const word = matchAt(between.includes('%') ? ENCODED_WORD : WORD, text, start);
  if (CODE.test(word) && !looksRandom(word)) return '';
  const line = matchAt(LINE, text, start).trimEnd();
  if (/^[A-Za-z][a-z]*[.,:!?]?$/.test(word) && between !== '=') {
    // One word that ends the line may be a password. More of them are a sentence.
    return secrecy === 'password' && line === word && /^:|^ ?=/.test(between) && !/\w \w+ $/.test(before) ? word : '';
  }
  // A password on a line of its own may hold spaces and any punctuation.
  const ownLine = /^[ \t]*(?:export )?$/.test(before) && link === 'assigned' && !/[&;, ]\w+[=:]|[,;]$/.test(line);
  return secrecy === 'password' && ownLine && !isStandIn(word) ? line : word.replace(/[)\]}]{1,4}$/, '');
}

function isSecret(value: string, { secrecy, link, between, before }: Pair, quoted: boolean): boolean {
  if (isStandIn(value) || isPath(value) || /^[^A-Za-z\d\x80-\uffff]{1,3}$|^\d{1,3}$|^\w+ Object$/.test(value))
    return false;
  if (link === 'spaced' && !/(?:^| )--?$|\blogin \S+ $/.test(before)) {
    return secrecy !== 'maybe' && looksRandom(value, 16) && !/^[a-f\d]{40}\b|[/(]/.test(value);
  }
  if (link === 'spaced' && value.startsWith('-')) return false;
  if (link === 'argument' && !/define\s*\(\s*.$/i.test(before)) return looksRandom(value);
  if (secrecy === 'maybe')
    return looksRandom(value) && !/^[a-f\d]{40}$|^[a-f\d]{64}$/.test(between === '=' ? '' : value);
  if (secrecy === 'password') return quoted || link !== 'spaced' || !/^[a-z]{1,5}$/.test(value);
  return value.length >= 6 && !/^\d{1,9}$/.test(value);
}

/** The values of secret names, in headers, queries, JSON, YAML, XML, code, commands and PHP's dumps. */
export function pairSpans(text: string): Span[] {
  const spans: Span[] = [];
  HINT.lastIndex = 0;
  for (let hint = HINT.exec(text); hint; hint = HINT.exec(text)) {
    const nameEnd = HINT.lastIndex;
    if (/^pass(?:ed|ing|es)$/i.test(hint[0])) continue;
    LINK.lastIndex = nameEnd;
    const linked = LINK.exec(text);
    if (!linked) continue;
    let nameStart = hint.index;
    while (nameStart > hint.index - 60 && /[\w-]/.test(text[nameStart - 1] ?? '')) nameStart--;
    while (text[nameStart] === '-') nameStart++;
    const before = text.slice(Math.max(0, nameStart - 40), nameStart).replace(/^[^]*\n/, '');
    const name = text.slice(nameStart, nameEnd).replace(/^(?:u0026|3F|26|22)/, '');
    const secrecy = secrecyOf(name) ?? (name === 'code' && /[?&]$/.test(before) ? 'maybe' : undefined);
    if (!secrecy) continue;

    const link = (Object.keys(LINKS) as Link[]).find((kind) => linked.groups?.[kind] !== undefined) ?? 'spaced';
    const pair = { secrecy, link, between: linked[0], before };
    if (link === 'element' && !/[<:]$/.test(before)) continue;
    const quote = matchAt(OPENING, text, nameEnd + linked[0].length);
    let start = nameEnd + linked[0].length + quote.length;
    // In `'token=' + token`, the quote closes a string.
    if (quote !== '' && linked[0] === '=' && /^(?:\s|[.+,;)] )/.test(text.slice(start, start + 2))) continue;
    if (/auth/i.test(name)) start += matchAt(SCHEME, text, start).length;
    const value = quote === '' ? bareValue(text, start, pair) : quotedValue(text, start, quote);
    if (!isSecret(value, pair, quote !== '')) continue;
    // `OAuth a="b", …` and its like name their own secrets.
    if (/^(?:OAuth|Digest|AWS4-\S+)(?: |$)/.test(value)) continue;
    spans.push([start, start + value.length]);
    HINT.lastIndex = start + value.length;
  }
  return spans;
}
