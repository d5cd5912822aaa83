import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** With links and Windows' short names resolved, as far as it exists. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return path === dirname(path) ? path : join(realPath(dirname(path)), basename(path));
}

/** Those that exist. Another process's socket may vanish at any moment, so each is looked at only once. */
export function realPaths(paths: string[]): string[] {
  return paths.flatMap((path) => {
    try {
      return realpathSync.native(path);
    } catch {
      return [];
    }
  });
}
