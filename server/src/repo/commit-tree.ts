import { gitBytes, gitList } from './git';
import type { Repository } from './location';
import { listEntries, resolvePath, type Tree, type TreeEntry } from './tree';

async function readBlobs(root: string, objects: string[]): Promise<Map<string, Buffer>> {
  const output = await gitBytes(['cat-file', '--batch'], { cwd: root, input: `${objects.join('\n')}\n` });
  const blobs = new Map<string, Buffer>();
  let at = 0;
  for (const object of objects) {
    const start = output.indexOf('\n', at) + 1;
    const size = output.toString('latin1', at, start - 1).split(' ')[2];
    if (size === undefined) throw new Error(`Git cannot read the object ${object}. Fetch the whole repository.`);
    blobs.set(object, output.subarray(start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return blobs;
}

/** Blobs that are asked for together, or while git is busy, share one process. */
function blobReader(root: string): (object: string) => Promise<Buffer | undefined> {
  let busy: Promise<unknown> = Promise.resolve();
  let next: { objects: Set<string>; blobs: Promise<Map<string, Buffer>> } | undefined;
  return async (object) => {
    if (!next) {
      const objects = new Set<string>();
      const blobs = busy.then(async () => {
        await new Promise(setImmediate);
        next = undefined;
        return readBlobs(root, [...objects]);
      });
      const forget = (): void => {};
      busy = blobs.then(forget, forget);
      next = { objects, blobs };
    }
    next.objects.add(object);
    return (await next.blobs).get(object);
  };
}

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
    async read(path) {
      const all = await entries();
      const object = objects.get(path) ?? objects.get(resolvePath(all, path) ?? '');
      return object === undefined ? undefined : readBlob(object);
    },
  };
}
