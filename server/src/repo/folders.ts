import { posix } from 'node:path';
import type { Tree, TreeEntry } from './tree';

export interface Folders {
  entries: ReadonlyMap<string, TreeEntry>;
  /** The names in each folder. The root is the empty path. */
  names: ReadonlyMap<string, readonly string[]>;
}

const known = new WeakMap<Tree, Promise<Folders>>();

async function load(tree: Tree): Promise<Folders> {
  const entries =
    (await tree.entries?.()) ??
    new Map((await tree.list()).map((path): [string, TreeEntry] => [path, { kind: 'file', size: 0 }]));
  const names = new Map<string, string[]>([['', []]]);
  function add(path: string): void {
    const parent = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    if (!names.has(parent)) {
      names.set(parent, []);
      add(parent);
    }
    names.get(parent)?.push(posix.basename(path));
  }
  for (const path of entries.keys()) add(path);
  return { entries, names };
}

export function folderIndexOf(tree: Tree): Promise<Folders> {
  const folders = known.get(tree) ?? load(tree);
  known.set(tree, folders);
  return folders;
}
