import { constants, lstatSync, readdirSync, type Stats } from 'node:fs';
import { chmod, copyFile, mkdir, readlink, realpath, symlink, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { remove } from './remove';

/** A file or folder within both limits is copied at once. A larger one, such as `node_modules`, is only listed. */
const MOST_FILES_COPIED = 500;
const MOST_BYTES_COPIED = 50_000_000;

interface Item {
  path: string;
  /** Changes with the item's kind, mode or content. */
  stamp: string;
  mode: number;
  size: number;
  modified: Date;
  kind: 'file' | 'link' | 'folder';
  children: Item[];
  /** Where its content is kept, if it is. */
  copy?: string;
}

/** The change time is left out: pnpm and uv change it in every checkout when they link a package into another. */
const stampOf = (stats: Stats): string =>
  stats.isDirectory() ? `${stats.mode}` : `${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.ino}`;

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    // A file has taken the place of a folder above it.
    return undefined;
  }
}

/** Sockets and pipes are not listed, so they are removed like any file that came later. */
function list(path: string): Item[] {
  const stats = statOf(path);
  const kind = stats?.isDirectory() ? 'folder' : stats?.isSymbolicLink() ? 'link' : stats?.isFile() && 'file';
  if (!stats || !kind) return [];
  const children = kind === 'folder' ? readdirSync(path).flatMap((name) => list(join(path, name))) : [];
  return [{ path, kind, children, stamp: stampOf(stats), mode: stats.mode, size: stats.size, modified: stats.mtime }];
}

const filesIn = (item: Item): Item[] => (item.kind === 'folder' ? item.children.flatMap(filesIn) : [item]);

async function copyItem({ kind, mode, modified }: Item, from: string, to: string): Promise<void> {
  if (kind === 'link') return symlink(await readlink(from), to);
  await copyFile(from, to, constants.COPYFILE_FICLONE);
  await chmod(to, mode);
  // `make` and its like compare these times.
  await utimes(to, modified, modified);
}

/**
 * Files and folders as they were at one moment, such as what `setup` left in a checkout.
 * Finding out that nothing has changed costs one `lstat` a file, and reads none.
 */
export class Snapshot {
  private constructor(private readonly items: Item[]) {}

  /** Copies go to the folder `copies`: those of small paths, and those of the files in `alsoCopy`. */
  static async take(paths: string[], copies: string, alsoCopy: ReadonlySet<string> = new Set()): Promise<Snapshot> {
    await remove(copies);
    await mkdir(copies, { recursive: true });
    const items = paths.flatMap(list);
    let count = 0;
    for (const files of items.map(filesIn)) {
      const bytes = files.reduce((sum, { size }) => sum + size, 0);
      const isSmall = files.length <= MOST_FILES_COPIED && bytes <= MOST_BYTES_COPIED;
      for (const file of files.filter(({ path }) => isSmall || alsoCopy.has(path))) {
        file.copy = join(copies, String(count++));
        await copyItem(file, file.path, file.copy);
      }
    }
    return new Snapshot(items);
  }

  /** Removes what was added, and puts back what was changed or removed. Gives the files that it has no copy of. */
  async restore(): Promise<string[]> {
    const lost: string[] = [];
    for (const item of this.items) {
      // Nothing is written through a link that a command has put in the place of a folder above.
      const above = dirname(item.path);
      if ((await realpath(above).catch(() => undefined)) === above) await restoreItem(item, lost);
      else lost.push(item.path);
    }
    return lost;
  }
}

const isUnchanged = ({ path, stamp }: Item, stats = statOf(path)): boolean => !!stats && stampOf(stats) === stamp;

async function restoreItem(item: Item, lost: string[]): Promise<void> {
  const { path, kind, children, copy } = item;
  if (kind !== 'folder') {
    if (isUnchanged(item)) return;
    if (copy === undefined) return void lost.push(path);
    await remove(path);
    await copyItem(item, copy, path);
    item.stamp = stampOf(lstatSync(path));
    return;
  }
  const stats = statOf(path);
  if (!stats?.isDirectory()) await remove(path).then(() => mkdir(path));
  if (!isUnchanged(item, stats)) await chmod(path, item.mode);
  const known = new Set(children.map((child) => child.path));
  for (const name of readdirSync(path)) if (!known.has(join(path, name))) await remove(join(path, name));
  for (const child of children) if (child.kind === 'folder' || !isUnchanged(child)) await restoreItem(child, lost);
}
