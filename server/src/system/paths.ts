import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';

/** A folder is within itself. */
export const isWithin = (path: string, folder: string): boolean => join(path, sep).startsWith(join(folder, sep));

/** With links and Windows' short names resolved, as far as it exists. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return path === dirname(path) ? path : join(realPath(dirname(path)), basename(path));
}

/** Those that exist. Another process's socket may vanish at any moment, so each is looked at only once. */
export function realPaths(paths: string[]): string[] {
  return paths.flatMap((path) => {
    try {
      // Most of those asked about are missing, and an error is slow to make.
      return existsSync(path) ? realpathSync.native(path) : [];
    } catch {
      return [];
    }
  });
}

/** A path from the config that may lead outside the project: relative to it, absolute, or from `~`. */
export function userPath(project: string, path: string): string {
  return resolve(project, path.replace(/^~(?=$|[\\/])/, homedir()));
}
