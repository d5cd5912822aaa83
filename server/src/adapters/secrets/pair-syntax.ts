/** A quote: plain, escaped for JSON any number of times, or encoded for HTML or a URL. */
const QUOTE = String.raw`(?:\\{0,7}["'\x60]|&quot;|&apos;|&#0?3[49];|&#x2[27];|%2[27]|\\u002[27])`;
const COLOUR = '\x1b\\[[\\d;]{0,20}m';
const GAP = String.raw`(?:[ \t]|${COLOUR}){0,40}`;
const BREAK = String.raw`(?:[ \t\r\n]|\\[rn]|${COLOUR}){0,80}`;

/** What may stand between a name and its value. */
const LINKS = {
  serialized: String.raw`${QUOTE};s:\d{1,6}:(?=${QUOTE})`,
  dumped: String.raw`(?:${QUOTE}?:[\w\\":]{1,100})?${QUOTE}?\]?${GAP}=(?:>|&gt;)${BREAK}string(?:\(\d{1,6}\))? (?=${QUOTE})`,
  printed: String.raw`(?::[\w\\:]{1,100})?\] =(?:>|&gt;) `,
  field: String.raw`${QUOTE}(?:[^<>\n]{0,100}? (?:value|content)=|,${BREAK}${QUOTE}\w{0,10}value${QUOTE}:${GAP})(?=${QUOTE})`,
  posted: String.raw`${QUOTE}(?:\r?\n|(?:\\r)?\\n){2}(?<=name=.{1,100}\s*)`,
  // A name and its value as two fields of one record.
  record: String.raw`(?:${QUOTE}?\r?\n[ \t]{0,80}(?:\[\w{0,10}value\] => |value: )|</\w{1,20}>\s{0,80}<value>)`,
  nested: String.raw`${QUOTE}: ?\{${BREAK}${QUOTE}(?:value|[\w-]{1,60}\.[\w.-]{1,60})${QUOTE}: ?(?=${QUOTE})`,
  below: String.raw`:(?: [|>][+-]?)?\r?\n[ \t]{1,80}(?=[^\s:]{12,1000}(?:[\r\n]|$))`,
  doubled: '"":"(?=")',
  bold: String.raw`(?:\*\*:|:\*\*) `,
  typed: String.raw`\??: [\w |?]{1,40} = b?(?=${QUOTE})`,
  argument: String.raw`${QUOTE}${GAP},${BREAK}(?=${QUOTE})`,
  assigned: String.raw`${QUOTE}?(?:\]|%5D)?${GAP}(?:=>|=&gt;|:=|=(?!=)|:(?!:|(?:"[\w\\]{1,100}":)?(?:private|protected)\])|%3[AD]|%253D|\\u003d)(?:${BREAK}(?:\[${BREAK})?b?(?=${QUOTE})|${GAP})`,
  element: String.raw`(?: [\w:]{1,30}="[^"\n]{0,200}"){0,3}>(?:<!\[CDATA\[)?(?=[^<\n]{1,1000}(?:</|$))`,
  spaced: String.raw`(?: (?:provided|supplied|given|received|used|sent|set to|for(?: \S{1,60}){1,2}?)(?::| is:?)| set to| is:?| was| -| \u2013| \xe2\x80\x93|\t| {0,20}\|)? {1,20}|\t`,
};
export type Link = keyof typeof LINKS;
const KINDS = Object.keys(LINKS) as Link[];

const LINK = new RegExp(
  Object.entries(LINKS)
    .map(([name, pattern]) => `(?<${name}>${pattern})`)
    .join('|'),
  'iy',
);
export const OPENING = new RegExp(QUOTE, 'y');
export const SCHEME =
  /(?:Bearer|Basic|Token|Bot|Negotiate|NTLM|Api-?Key|Key|SSWS|[\w-]{1,20}(?:token|key))(?: +|%20|\+)/iy;
const LONGEST = 16_000;
/** A word longer than this is judged once, whatever names it holds, so that cost stays linear. */
export const LONG_WORD = 200;

/** A bare value ends at a space, a quote, an escape, or the next field. Bytes over 127 never end it. */
export const WORD =
  /(?:(?![&;,](?:amp;)?[\w.[\]%-]{1,60}=|[;,](?:\s|$)|&quot;|\\(?:[nr"']|u0026)|<\/)[^\0- "'`]){1,16000}/y;
export const ENCODED_WORD = /(?:(?!%26|%2526|%22)[^\0- "'`&]){1,16000}/y;
export const LINE = /[^\r\n]{1,16000}/y;
export const ELEMENT = /(?:(?!\]\]>)[^<\n])+/y;
/** How WordPress shows an application password. */
export const GROUPS = /(?:[A-Za-z\d]{4} ){5}[A-Za-z\d]{4}\b/y;
export const CODE =
  /^(?:\$[a-z_]\w*(?:$|->|\[)|[A-Za-z_\\][\w\\]*(?:(?:\.|::|->)[A-Za-z_]+)*[([]|[A-Za-z_]+(?:\.[A-Za-z_]+)+$|[[{(<])/;

export function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}

/** Up to the same quote, at the same depth of escaping. A cut line has none. */
export function quotedValue(text: string, start: number, quote: string): string {
  const line = text.slice(start, start + LONGEST);
  for (let index = 0; index < line.length; index++) {
    if (line.startsWith(quote, index)) return line.slice(0, index);
    if (line[index] === '\n') break;
    if (line[index] === '\\')
      index += quote.length > 1 && line.startsWith(`\\\\${quote}`, index) ? quote.length + 1 : 1;
  }
  return matchAt(WORD, text, start);
}

/** What joins a name that ends here to its value, if anything does. */
export function linkAt(text: string, index: number): { link: Link; between: string } | undefined {
  LINK.lastIndex = index;
  const match = LINK.exec(text);
  const link = match && KINDS.find((kind) => match.groups?.[kind] !== undefined);
  return link ? { link, between: match[0] } : undefined;
}
