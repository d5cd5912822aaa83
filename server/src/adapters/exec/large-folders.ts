import { lstatSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { removeSync } from '../../system/remove';

/** For no more entries than this, starting a program costs more than it saves. */
const FEW_ENTRIES = 500;
const MOST_COPIERS = 4;
/** A folder is taken apart until it has this many parts, or down to this depth. */
const [ENOUGH_PARTS, DEEPEST] = [200, 4];
/** Follows no link. `make` and its like compare times. */
const CP_FLAGS = ['-RP', '--preserve=mode,timestamps', '--reflink=auto', '--parents'];

export function isLargeFolder(path: string): boolean {
  const folders = lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ? [path] : [];
  let count = 0;
  for (const folder of folders) {
    const entries = readdirSync(folder, { withFileTypes: true });
    if ((count += entries.length) > FEW_ENTRIES) return true;
    for (const entry of entries) if (entry.isDirectory()) folders.push(join(folder, entry.name));
  }
  return false;
}

/** Paths that together are all of `source`. The folders above them are made in `target`. */
function partsOf(source: string, target: string): string[] {
  const files: string[] = [];
  let folders = [''];
  for (let depth = 0; depth < DEEPEST && folders.length < ENOUGH_PARTS; depth++) {
    folders = folders.flatMap((folder) => {
      mkdirSync(join(target, folder), statSync(join(source, folder)).mode | 0o700);
      return readdirSync(join(source, folder), { withFileTypes: true }).flatMap((entry) => {
        if (entry.isDirectory()) return join(folder, entry.name);
        files.push(join(folder, entry.name));
        return [];
      });
    });
  }
  return [...files, ...folders];
}

/**
 * Copies a large folder to a place where nothing is yet, on several cores, with GNU's `cp`.
 * False for any other folder, or if that fails: nothing has been copied then.
 */
export async function copyLargeFolder(source: string, target: string): Promise<boolean> {
  if (process.platform !== 'linux' || lstatSync(target, { throwIfNoEntry: false })) return false;
  try {
    if (!isLargeFolder(source)) return false;
    const parts = partsOf(source, target);
    const count = Math.min(MOST_COPIERS, availableParallelism(), parts.length);
    const copies = Array.from({ length: count }, (_, copier) => {
      const share = parts.filter((_part, index) => index % count === copier);
      return execa('/bin/cp', [...CP_FLAGS, '-t', target, '--', ...share], {
        cwd: source,
        stdio: 'ignore',
        reject: false,
      });
    });
    if ((await Promise.all(copies)).every(({ failed }) => !failed)) return true;
  } catch {
    // The caller's own copy opens a folder that cannot be read, or says what is wrong.
  }
  removeSync(target);
  return false;
}
