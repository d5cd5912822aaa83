import { blobReader, streamBlobs } from './blobs';
import { filtersOf, readSmudged } from './filters';
import { git, gitList } from './git';
import type { Repository } from './location';
import { resolvePath, type Tree, type TreeEntry, lazyListing } from './tree';

type Listed = TreeEntry & { path: string; object: string };

type ListedFile = Extract<Listed, { kind: 'file' }>;

/** Commits mostly hold the same files, so each listing shares what it can with the one before. */
let lastListing: { root: string; files: WeakRef<Map<string, Listed>> } | undefined;

async function addSizes(root: string, files: ListedFile[]): Promise<void> {
  if (files.length === 0) return;
  const input = files.map(({ object }) => `${object}\n`).join('');
  const sizes = (await git(['cat-file', '--batch-check=%(objectsize)', '--buffer'], { cwd: root, input })).split('\n');
  for (const [index, file] of files.entries()) file.size = Number(sizes[index]);
}

/** The project's files as they are at a commit, read from git on demand. */
export function commitTree({ root, prefix, hasFilters }: Repository, commit: string): Tree {
  const readBlob = blobReader(root);
  const listing = new Map<string, Listed>();
  let filters = new Map<string, string>();

  function objectAt(path: string): string | undefined {
    const entry = listing.get(path);
    return entry?.kind === 'file' ? entry.object : undefined;
  }

  async function load(): Promise<Map<string, TreeEntry>> {
    const only = prefix ? [prefix] : [];
    const last = lastListing?.files.deref();
    // Git opens each object for its size, and the last listing of this repository has most of them.
    const knowsSizes = last !== undefined && lastListing?.root === root;
    const flags = ['-r', '-z', ...(knowsSizes ? [] : ['-l']), '--full-tree', '--end-of-options'];
    const rows = await gitList(['ls-tree', ...flags, commit, ...only], { cwd: root });
    const unsized: ListedFile[] = [];
    const links: Promise<void>[] = [];
    for (const row of rows) {
      const tab = row.indexOf('	');
      const [mode, , object = '', size] = row.slice(0, tab).split(/ +/);
      const path = row.slice(tab + 1 + prefix.length);
      const same = last?.get(path);
      if (mode === '160000') listing.set(path, { kind: 'nested', path, object });
      else if (mode === '120000') {
        const link = { kind: 'link' as const, target: '', path, object };
        listing.set(path, link);
        links.push(readBlob(object).then((target) => void (link.target = String(target))));
      } else if (same?.kind === 'file' && same.object === object) listing.set(same.path, same);
      else {
        const file = { kind: 'file' as const, size: Number(size), path, object };
        listing.set(path, file);
        if (knowsSizes) unsized.push(file);
      }
    }
    await Promise.all([...links, addSizes(root, unsized)]);
    lastListing = { root, files: new WeakRef(listing) };
    if (hasFilters)
      filters = await filtersOf(
        root,
        [...listing.keys()].filter(objectAt).map((path) => prefix + path),
      );
    return listing;
  }

  const { entries, list } = lazyListing(load);
  return {
    commit,
    entries,
    list,
    async *readEach(files) {
      await entries();
      const wanted = files.map((path) => objectAt(path) ?? '');
      let index = 0;
      for await (const blob of streamBlobs(root, wanted)) {
        const [path, object = ''] = [prefix + files[index], wanted[index++]];
        // A search reads every file, so it takes a Git LFS pointer as it is, like a file with no filter, and downloads nothing.
        yield (filters.get(path) ?? 'lfs') === 'lfs' ? blob : readSmudged(root, path, object);
      }
    },
    async read(path) {
      const all = await entries();
      const file = objectAt(path) ? path : (resolvePath(all, path) ?? '');
      const object = objectAt(file);
      if (object === undefined) return undefined;
      return filters.has(prefix + file) ? readSmudged(root, prefix + file, object) : readBlob(object);
    },
  };
}
