import { blobReader, streamBlobs } from './blobs';
import { gitList } from './git';
import type { Repository } from './location';
import { listEntries, resolvePath, type Tree, type TreeEntry } from './tree';

export function commitTree({ root, prefix }: Repository, commit: string): Tree {
  const readBlob = blobReader(root);
  const objects = new Map<string, string>();

  async function load(): Promise<Map<string, TreeEntry>> {
    const only = prefix ? [prefix] : [];
    const rows = await gitList(['ls-tree', '-r', '-z', '-l', '--full-tree', '--end-of-options', commit, ...only], {
      cwd: root,
    });
    const found = rows.map(async (row): Promise<[string, TreeEntry]> => {
      const tab = row.indexOf('\t');
      const [mode, , object = '', size] = row.slice(0, tab).split(/ +/);
      const path = row.slice(tab + 1 + prefix.length);
      if (mode === '160000') return [path, { kind: 'nested' }];
      if (mode === '120000') return [path, { kind: 'link', target: String(await readBlob(object)) }];
      objects.set(path, object);
      return [path, { kind: 'file', size: Number(size) }];
    });
    return new Map(await Promise.all(found));
  }

  let loaded: Promise<Map<string, TreeEntry>> | undefined;
  let paths: Promise<string[]> | undefined;
  const entries = (): Promise<Map<string, TreeEntry>> => (loaded ??= load());
  return {
    commit,
    entries,
    list: () => (paths ??= entries().then(listEntries)),
    async *readEach(files) {
      await entries();
      yield* streamBlobs(
        root,
        files.map((path) => objects.get(path) ?? ''),
      );
    },
    async read(path) {
      const all = await entries();
      const object = objects.get(path) ?? objects.get(resolvePath(all, path) ?? '');
      return object === undefined ? undefined : readBlob(object);
    },
  };
}
