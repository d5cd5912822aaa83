import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { gitList } from './git';
import type { Tree } from './tree';

/** In a repository: what git tracks, and new files that it does not ignore. Elsewhere: every file. */
export function diskTree(folder: string, inRepository: boolean): Tree {
  let paths: Promise<string[]> | undefined;
  const list = (): Promise<string[]> =>
    inRepository
      ? gitList(['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: folder })
      : glob('**', { cwd: folder, dot: true });
  return {
    list: () => (paths ??= list()),
    read: (path) => readFile(join(folder, path)).catch(() => undefined),
  };
}
