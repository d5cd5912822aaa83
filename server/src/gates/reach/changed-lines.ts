import type { Subject } from '../../engine/gate';
import { isTest } from '../../languages';
import { readText } from '../../repo/tree';
import { lineDiff } from '../line-diff';
import { isRequestFile } from '../request-files';

/** By path, the numbers of lines in the head's files. */
export type Lines = ReadonlyMap<string, readonly number[]>;

/** Whether a file may be the product's: it is in the project, and is neither a test nor Lineclear's. */
export function isProductFile(subject: Subject, path: string, source?: string): boolean {
  return !/^(\.\.|\.lineclear)\//.test(path) && !isRequestFile(subject, path) && !isTest(path, source);
}

/** The lines that came with the change, in the product's text files. */
export async function changedLines(subject: Subject): Promise<Map<string, number[]>> {
  const lines = new Map<string, number[]>();
  for (const { path, before, after } of subject.changes) {
    const now = after?.mode.startsWith('100') ? await readText(subject.head, path) : undefined;
    if (now === undefined || now.includes('\0') || !isProductFile(subject, path, now)) continue;
    const { added } = lineDiff((before && (await readText(subject.base, path))) ?? '', now);
    if (added.length > 0)
      lines.set(
        path,
        added.map(({ line }) => line),
      );
  }
  return lines;
}
