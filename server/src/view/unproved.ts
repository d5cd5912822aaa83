import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { RECORD_FILES } from '../record/files';
import type { ReadableRun } from '../record/runs';
import type { UnprovedLine } from '../record/verdict';
import { latestProof } from './latest';

/** An unproved line with its text and its neighbours', trimmed, as far as the record's diff holds them. */
export interface QuotedLine extends UnprovedLine {
  text?: string;
  before?: string;
  after?: string;
}

export async function readUnproved({ record, state }: ReadableRun): Promise<QuotedLine[]> {
  const unproved = latestProof(state)?.unproved ?? [];
  if (unproved.length === 0) return [];
  const files = newLinesIn(await readFile(join(record, RECORD_FILES.diff), 'utf8').catch(() => ''));
  return unproved.map((one) => {
    // The diff's paths start at the repository's root, which may be above the project.
    const parts = `${state.started.project.replaceAll(sep, '/')}/${one.file}`.split('/');
    const paths = parts.map((_, at) => parts.slice(at).join('/')).filter((path) => path.length >= one.file.length);
    const [lines] = paths.flatMap((path) => files.get(path) ?? []);
    const [before, text, after] = [-1, 0, 1].map((step) => lines?.get(one.line + step));
    return { ...one, before, text, after };
  });
}

/** The lines that a diff shows of each file's new version, by their numbers. */
function newLinesIn(diff: string): Map<string, Map<number, string>> {
  const files = new Map<string, Map<number, string>>();
  for (const part of diff.split(/^diff --git /m)) {
    const lines = new Map<number, string>();
    files.set(/^\+\+\+ b\/(.*?)\t?$/m.exec(part)?.[1] ?? '', lines);
    let number: number | undefined;
    for (const line of part.split('\n')) {
      const start = /^@@ -\S+ \+(\d+)/.exec(line)?.[1];
      if (start !== undefined) number = Number(start);
      else if (number !== undefined && /^[+ ]/.test(line)) lines.set(number++, line.slice(1).trim());
    }
  }
  return files;
}

/** The row, from 0, where a line stands in a file that may have been edited since. Undefined once it is changed or gone. */
export function rowOf({ line, text, before, after }: QuotedLine, lines: readonly string[]): number | undefined {
  const is = (row: number, wanted?: string): boolean => wanted !== undefined && lines[row]?.trim() === wanted;
  const isAlone = before === undefined && after === undefined;
  const neighbours = (row: number): number => Number(is(row - 1, before)) + Number(is(row + 1, after));
  return [...lines.keys()]
    .filter((row) => is(row, text) && (isAlone || neighbours(row) > 0))
    .sort(
      (one, other) => neighbours(other) - neighbours(one) || Math.abs(one + 1 - line) - Math.abs(other + 1 - line),
    )[0];
}
