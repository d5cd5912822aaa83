import { structuredPatch } from 'diff';

/** A diff costs the square of this. Past it, a file has no hunks. */
const MOST_CHANGES = 2000;

/** `length` lines from `line` of the new text, and the lines that they replace. */
interface Hunk {
  line: number;
  length: number;
  added: string;
  removed: string;
}

export function hunksOf(old: string, now: string): Hunk[] {
  const options = { context: 0, stripTrailingCr: true, maxEditLength: MOST_CHANGES };
  return (structuredPatch('', '', old, now, '', '', options)?.hunks ?? []).map(({ newStart, newLines, lines }) => {
    const side = (mark: string): string =>
      lines.map((line) => (line.startsWith(mark) ? `${line.slice(1)}\n` : '')).join('');
    return { line: newStart, length: newLines, added: side('+'), removed: side('-') };
  });
}
