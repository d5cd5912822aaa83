import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  unlinkSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import { isWithin } from '../../system/paths';
import { statOptional } from '../exec/home';
import { copyLargeFolder } from '../exec/large-folders';

/**
 * Copies a file or folder that `copy` names. A link that stays within it stays a link, since a program in
 * `node_modules/.bin` finds its files by where it really is. Any other link is replaced by what it leads to, if anything.
 * What the checkout has already stays. Node's own `cp` takes five times as long. With `only`, just those of a folder's entries are copied.
 */
export async function copyIgnored(source: string, target: string, only?: string[]): Promise<void> {
  const root = realpathSync.native(source);
  const leadsOut = (path: string, link: string): boolean =>
    isAbsolute(link) || !isWithin(resolve(dirname(path), link), root);

  /** `isNew`: the folder above was just made, so nothing is at `to`. `isOutside`: a link has led out of the root. */
  function copy(from: string, to: string, entry: Dirent | Stats, isNew: boolean, isOutside = false): void {
    const present = isNew ? undefined : lstatSync(to, { throwIfNoEntry: false });
    if (present && !present.isDirectory()) return;
    if (entry.isSymbolicLink()) {
      const link = readlinkSync(from);
      if (isOutside || leadsOut(from, link)) {
        const found = statOptional(from);
        if (found) copy(from, to, found, isNew, true);
      } else if (!present) symlinkSync(link, to);
    } else if (entry.isDirectory()) {
      if (!present) mkdirSync(to, statSync(from).mode | 0o700);
      for (const inner of readdirSync(from, { withFileTypes: true }))
        copy(from + sep + inner.name, to + sep + inner.name, inner, !present, isOutside);
    } else if (entry.isFile() && !present) copyFileSync(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  }

  function followLinksOut(from: string, to: string): void {
    for (const entry of readdirSync(from, { withFileTypes: true })) {
      const [inner, copied] = [from + sep + entry.name, to + sep + entry.name];
      if (entry.isDirectory()) followLinksOut(inner, copied);
      if (!entry.isSymbolicLink() || !leadsOut(inner, readlinkSync(inner))) continue;
      unlinkSync(copied);
      copy(inner, copied, entry, true);
    }
  }

  if (only) for (const name of only) copy(root + sep + name, target + sep + name, lstatSync(root + sep + name), false);
  else if (await copyLargeFolder(root, target)) followLinksOut(root, target);
  else copy(root, target, statSync(root), false);
}
