import { readText } from '../../repo/tree';
import type { Subject } from '../../engine/gate';
import type { NewLines } from '../../engine/site';
import { lineDiff } from '../line-diff';
import { isRequestFile } from '../request-files';

/** The lines that came with the change, in the product's files that `isWanted` picks. */
export async function newLinesOf(subject: Subject, isWanted: (path: string) => boolean): Promise<NewLines> {
  const lines: NewLines = {};
  for (const { path, before, after } of subject.changes) {
    if (!after || !isWanted(path) || isRequestFile(subject, path)) continue;
    const [now = '', old = ''] = before
      ? await Promise.all([readText(subject.head, path), readText(subject.base, path)])
      : [];
    lines[path] = before ? lineDiff(old, now).added.map(({ line }) => line) : true;
  }
  return lines;
}
