import { structuredPatch } from 'diff';

/** A diff costs the square of this. Past it, a file has no hunks. */
const MOST_CHANGES = 2000;

/** `length` lines from `line` of the new text, and the lines that they replace. */
export interface Hunk {
  line: number;
  length: number;
  oldLine: number;
  oldLength: number;
  added: string;
  removed: string;
}

export function hunksOf(old: string, now: string): Hunk[] {
  const options = { context: 0, stripTrailingCr: true, maxEditLength: MOST_CHANGES };
  return (structuredPatch('', '', old, now, '', '', options)?.hunks ?? []).map((hunk) => {
    const { newStart: line, newLines: length, oldStart: oldLine, oldLines: oldLength, lines } = hunk;
    const side = (mark: string): string =>
      lines.map((text) => (text.startsWith(mark) ? `${text.slice(1)}\n` : '')).join('');
    return { line, length, oldLine, oldLength, added: side('+'), removed: side('-') };
  });
}
