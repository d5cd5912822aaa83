import { posix } from 'node:path';
import { gitBytes, gitList } from './git';
import type { Repository } from './location';
import type { Tree } from './tree';

export function commitTree({ root, prefix }: Repository, commit: string): Tree {
  let paths: Promise<string[]> | undefined;
  return {
    commit,
    list: () => (paths ??= gitList(['ls-tree', '-r', '-z', '--name-only', `${commit}:${prefix}`], { cwd: root })),
    read: (path) =>
      gitBytes(['cat-file', 'blob', `${commit}:${posix.join(prefix, path)}`], { cwd: root }).catch(() => undefined),
  };
}
