// Text from requests and agents goes through these, so that it stays text and stays in its place.
import { firstThatFit } from '../../guidance/excerpt';

/** One line, with its code spans kept. It can hold no HTML, link or image, mention nobody and close no issue. */
export function inline(text: string): string {
  const parts = text
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?<!`)(`[^`]+`)(?!`)/);
  return parts
    .map((part, index) => (index % 2 === 1 ? part : escape(part)))
    .join('')
    .replace(/^[#>~=+-]/, '\\$&');
}

/** A forge makes no link of `@name` or `#1` with a word joiner in it, and a reader sees no difference. */
function escape(prose: string): string {
  return prose
    .replace(/[\\<[]/g, '\\$&')
    .replace(/&(?=#?\w+;)/g, '&amp;')
    .replaceAll('`', '&#96;')
    .replace(/(?<!\w)@(?=\w)|(?<!&)#(?=\d)/g, '$&\u2060');
}

export function cell(text: string): string {
  return inline(text).replaceAll('|', '\\|');
}

export function fencedBlock(text: string, indent = '', language = 'text'): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return [fence + language, ...text.split(/\r\n?|\n/), fence].map((line) => indent + line).join('\n');
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).trimEnd()}…` : text;
}

/** A code span is never left open. */
export function shortenToWord(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length + 1).replace(/[\s,;:]+\S*$/, '');
  return kept.split('`').length % 2 === 0 ? `${kept}…\`` : `${kept}…`;
}

export const bullets = (lines: readonly string[]): string[] => lines.map((line) => `- ${inline(shorten(line, 4000))}`);

export function quoteBlock(text: string): string {
  const keepBullet = (line: string): string => inline(line).replace(/^\\[+-] /, '- ');
  const lines = text.split('\n').filter((line) => !/^\s*(?:```|~~~)\w*$/.test(line));
  return text && lines.map((line) => `> ${keepBullet(line)}`.trimEnd()).join('\n');
}

/** A section that opens with a click. Empty if it has no paragraph. */
export function folded(title: string, ...paragraphs: string[]): string {
  const body = paragraphs.filter(Boolean).join('\n\n');
  return body && `<details>\n<summary>${title}</summary>\n\n${body}\n\n</details>`;
}

/** The first lines that fit, and a last one that says where the others are. */
export function withinLimit(lines: string[], total: number, where: string): string[] {
  const shown = firstThatFit(lines, total);
  return shown.length === lines.length
    ? lines
    : [...shown, `…and ${lines.length - shown.length} more. ${where} all of them.`];
}
