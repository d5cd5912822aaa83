import { lstatSync, readlinkSync } from 'node:fs';
import { cp, realpath } from 'node:fs/promises';
import { dirname, isAbsolute, resolve } from 'node:path';
import { isWithin } from '../../system/paths';

/**
 * Copies a file or folder that `copy` names. A link that stays within it stays a link, since a program in
 * `node_modules/.bin` finds its files by where it really is. Any other link is replaced by what it leads to.
 */
export async function copyIgnored(source: string, target: string): Promise<void> {
  const root = await realpath(source);
  const leadsOut = (path: string): boolean => {
    if (!lstatSync(path).isSymbolicLink()) return false;
    const link = readlinkSync(path);
    return isAbsolute(link) || !isWithin(resolve(dirname(path), link), root);
  };
  const filter = async (from: string, to: string): Promise<boolean> => {
    if (!leadsOut(from)) return true;
    await cp(from, to, { recursive: true, dereference: true, force: false });
    return false;
  };
  await cp(root, target, { recursive: true, verbatimSymlinks: true, force: false, filter });
}
