import type { Subject } from '../../engine/gate';
import { isTest } from '../../languages';
import type { Change } from '../../repo/changes';
import { readText } from '../../repo/tree';
import { lineDiff, type Line } from '../line-diff';
import { isRequestFile } from '../request-files';

const IMPORT = /^\s*(?:import|from|use)\b|=\s*require\s*\(/;
const MOST_QUOTED = 3;

/** The test file that a snapshot belongs to. Any other path stays as it is. */
export const testFileOf = (path: string): string => path.replace(/(?<=^|\/)__snapshots__\/([^/]+)\.snap$/, '$1');

/** The test files and fixtures that the change adds, edits or removes. */
export async function changedTests(subject: Subject): Promise<Change[]> {
  const found: Change[] = [];
  for (const change of subject.changes) {
    const { path, after } = change;
    if (!isTest(path) || path.startsWith('.lineclear/') || isRequestFile(subject, path)) continue;
    if (isTest(path, await readText(after ? subject.head : subject.base, path))) found.push(change);
  }
  return found;
}

/** The last row of a table gains a comma when another follows it, and a test may move into a group. */
const withoutMargins = (code: string): string => code.replace(/[^\n]+/g, (line) => line.trim().replace(/[,;]$/, ''));

/** For each old test file that has lost or changed a line, a sentence that quotes it. */
export async function changedExpectations(subject: Subject): Promise<string[]> {
  const sentences: string[] = [];
  for (const { path, before, after } of await changedTests(subject)) {
    if (!before) continue;
    const [old = '', now = ''] = await Promise.all([readText(subject.base, path), readText(subject.head, path)]);
    if (!after || old.includes('\0')) {
      sentences.push(`An old test's file was ${after ? 'replaced' : 'removed'}: \`${path}\`.`);
      continue;
    }
    const { removed, added } = lineDiff(withoutMargins(old), withoutMargins(now));
    const [oldLines, newLines] = [old.split('\n'), now.split('\n')];
    const lost = removed.filter(({ line }) => !IMPORT.test(oldLines[line - 1] ?? ''));
    const [first] = lost;
    if (!first) continue;
    const near = added.filter(({ line }) => lineAtBase(line, added, removed) >= first.line).slice(0, lost.length);
    const successors = near.length > 0 ? `, and the file now has ${quote(near, newLines)}` : '';
    sentences.push(
      `An old test's expectation was changed: \`${path}:${first.line}\` had ${quote(lost, oldLines)}${successors}.`,
    );
  }
  return sentences;
}

/** About where an added line stands in the old file. */
function lineAtBase(line: number, added: Line[], removed: Line[]): number {
  const above = (lines: Line[]): number => lines.filter((other) => other.line < line).length;
  return line - above(added) + above(removed);
}

function quote(lines: Line[], source: string[]): string {
  const shown = lines
    .slice(0, MOST_QUOTED)
    .map(({ line }) => `\`${(source[line - 1] ?? '').trim().slice(0, 120).replaceAll('`', "'")}\``);
  return shown.join(', ') + (lines.length > MOST_QUOTED ? ` and ${lines.length - MOST_QUOTED} more lines` : '');
}
