import { blobReader, streamBlobs } from './blobs';
import { filtersOf, readSmudged } from './filters';
import { gitList } from './git';
import type { Repository } from './location';
import { resolvePath, type Tree, type TreeEntry, lazyListing } from './tree';

/** The project's files as they are at a commit, read from git on demand. */
export function commitTree({ root, prefix, hasFilters }: Repository, commit: string): Tree {
  const readBlob = blobReader(root);
  const objects = new Map<string, string>();
  let filters = new Map<string, string>();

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
    const all = new Map(await Promise.all(found));
    if (hasFilters)
      filters = await filtersOf(
        root,
        [...objects.keys()].map((path) => prefix + path),
      );
    return all;
  }

  const { entries, list } = lazyListing(load);
  return {
    commit,
    entries,
    list,
    async *readEach(files) {
      await entries();
      const wanted = files.map((path) => objects.get(path) ?? '');
      let index = 0;
      for await (const blob of streamBlobs(root, wanted)) {
        const [path, object = ''] = [prefix + files[index], wanted[index++]];
        // A search reads every file, so it leaves what Git LFS holds where it is.
        yield (filters.get(path) ?? 'lfs') === 'lfs' ? blob : readSmudged(root, path, object);
      }
    },
    async read(path) {
      const all = await entries();
      const file = objects.has(path) ? path : (resolvePath(all, path) ?? '');
      const object = objects.get(file);
      if (object === undefined) return undefined;
      return filters.has(prefix + file) ? readSmudged(root, prefix + file, object) : readBlob(object);
    },
  };
}
