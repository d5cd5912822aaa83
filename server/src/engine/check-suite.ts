import { CHECK_EXTENSIONS } from '../languages';
import { checksFolder } from '../model/layout';
import type { AcceptanceItem } from '../model/acceptance';
import type { Finding } from '../record/verdict';
import { readText } from '../repo/tree';
import type { Subject } from './gate';

export interface CheckFile {
  path: string;
  /** As committed, but for a byte order mark. */
  text: string;
}

export interface Check extends CheckFile {
  item: AcceptanceItem;
}

/** A request's checks, in the order of its items. */
export interface Suite {
  folder: string;
  checks: Check[];
  /** The checks and their helpers. */
  files: CheckFile[];
  /** What is missing, doubled or left over. */
  findings: Finding[];
}

const CHECK_NAME = new RegExp(`^(\\d+)\\.(?:${CHECK_EXTENSIONS.join('|')})$`, 'i');

export async function suiteOf({ head }: Subject, { id, spec }: NonNullable<Subject['request']>): Promise<Suite> {
  const folder = checksFolder(id);
  const files: CheckFile[] = [];
  for (const path of await head.list())
    if (path.startsWith(folder)) files.push({ path, text: (await readText(head, path)) ?? '' });
  const numberOf = ({ path }: CheckFile): number => Number(CHECK_NAME.exec(path.slice(folder.length))?.[1]);
  const checks: Check[] = [];
  const findings: Finding[] = [];
  for (const item of spec.acceptance) {
    const own = files.filter((file) => numberOf(file) === item.number);
    const [first, second] = own;
    if (item.kind === 'manual')
      findings.push(
        ...own.map(({ path }) => ({
          file: path,
          message: `Item ${item.number} is \`(manual)\`, so a person checks it. Remove this check.`,
        })),
      );
    else if (!first && item.tests.length > 0) continue;
    else if (!first)
      findings.push({
        message: `Item ${item.number} has no check. Write \`${folder}${item.number}\` with one of these extensions: ${CHECK_EXTENSIONS.join(', ')}.`,
      });
    else if (second)
      findings.push({
        file: second.path,
        message: `Item ${item.number} already has the check \`${first.path}\`. Keep one; a helper needs a name that is no number.`,
      });
    else checks.push({ ...first, item });
  }
  for (const file of files) {
    const number = numberOf(file);
    if (!Number.isNaN(number) && !spec.acceptance.some((item) => item.number === number))
      findings.push({
        file: file.path,
        message: `The spec has no item ${number}. Remove this check, or give it its item's number.`,
      });
  }
  return { folder, checks, files, findings };
}
