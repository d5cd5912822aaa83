import { constants, watch, type FSWatcher } from 'node:fs';
import { chmod, copyFile, lstat, mkdir, readdir, realpath, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Where an entry of a mirror comes from: a link's target, a file to copy, a text, or a function that lists a folder. */
export type MirrorSource = { link: string } | { copy: string } | { text: () => Promise<string> } | Listing;
export type Listing = () => Promise<Map<string, MirrorSource>>;

const BARRIER = '.lineclear-barrier';
const BARRIER_MS = 3000;
/** Only Linux reports every change, and in order. macOS drops some whenever a watch is added. */
const WATCHES = process.platform === 'linux';
const NEVER_COPIED = /^(\.git|node_modules)$/;

/** A real folder as a listing, with its files copied or linked one by one. */
export function listingOf(folder: string, files: 'copy' | 'link', leftOut: readonly string[] = []): Listing {
  return async () => {
    const entries = new Map<string, MirrorSource>();
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (leftOut.includes(path)) continue;
      const found = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
      if (found?.isFile()) entries.set(entry.name, files === 'copy' ? { copy: path } : { link: path });
      if (!found?.isDirectory() || NEVER_COPIED.test(entry.name)) continue;
      const loops = entry.isSymbolicLink() && `${await realpath(folder)}/`.startsWith(`${await realpath(path)}/`);
      if (!loops) entries.set(entry.name, listingOf(path, files, leftOut));
    }
    return entries;
  };
}

async function signature(path: string): Promise<string> {
  const found = await lstat(path, { bigint: true });
  return [found.ino, found.mode, found.isDirectory() ? found.birthtimeNs : found.ctimeNs].join();
}

interface WatchedFolder {
  list: Listing;
  /** Each entry as it was made, and where it points if it is a link. */
  made: Map<string, { signature: string; link?: string }>;
  /** Absent when the system has run out of watchers. Such a folder is compared at every reset. */
  watcher?: FSWatcher;
}

/** A folder that can be put back as it was, by looking only at those of its folders in which something happened. */
export class Mirror {
  private readonly folders = new Map<string, WatchedFolder>();
  private readonly dirty = new Set<string>();
  private passed?: () => void;

  constructor(private readonly root: string) {}

  async create(list: Listing): Promise<void> {
    await this.make(this.root, list);
  }

  /** `relisted` are folders whose listing may have changed. */
  async reset(relisted: string[] = []): Promise<void> {
    // Events come in order, so once this one is here, all earlier ones are.
    const barrier = new Promise<boolean>((resolve) => (this.passed = () => resolve(true)));
    // A command may have left a link of that name.
    await rm(join(this.root, BARRIER), { recursive: true, force: true });
    await writeFile(join(this.root, BARRIER), '', { flag: 'wx' });
    const heard = WATCHES && (await Promise.race([barrier, sleep(BARRIER_MS, false, { ref: false })]));
    const suspect = ([path, { watcher }]: [string, WatchedFolder]): boolean =>
      !heard || !watcher || this.dirty.has(path) || relisted.includes(path);
    const paths = [...this.folders].filter(suspect).map(([path]) => path);
    this.dirty.clear();
    // From the top, so that no step goes through a link that a check has put in a folder's place.
    for (const path of [this.root, ...paths.sort()]) {
      const watched = this.folders.get(path);
      if (watched) await this.fill(path, watched);
    }
  }

  close(under = this.root): void {
    for (const [path, { watcher }] of this.folders) {
      if (!`${path}/`.startsWith(`${under}/`)) continue;
      watcher?.close();
      this.folders.delete(path);
    }
  }

  private async fill(folder: string, { list, made }: WatchedFolder): Promise<void> {
    const wanted = await list();
    const linkOf = (source?: MirrorSource): string | undefined =>
      source && 'link' in source ? source.link : undefined;
    const present = new Set(await readdir(folder));
    for (const name of new Set([...present, ...made.keys()])) {
      const [path, was] = [join(folder, name), made.get(name)];
      if (
        was &&
        present.has(name) &&
        was.link === linkOf(wanted.get(name)) &&
        was.signature === (await signature(path))
      )
        continue;
      this.close(path);
      made.delete(name);
      await rm(path, { recursive: true, force: true });
    }
    for (const [name, source] of wanted) {
      if (made.has(name)) continue;
      await this.make(join(folder, name), source);
      made.set(name, { signature: await signature(join(folder, name)), link: linkOf(source) });
    }
  }

  private async make(path: string, source: MirrorSource): Promise<void> {
    if ('link' in source) return symlink(source.link, path);
    if ('text' in source) return writeFile(path, await source.text());
    if ('copy' in source) {
      await copyFile(source.copy, path, constants.COPYFILE_FICLONE);
      return chmod(path, 0o644);
    }
    await mkdir(path, { recursive: true });
    const watched: WatchedFolder = { list: source, made: new Map() };
    this.folders.set(path, watched);
    await this.fill(path, watched);
    if (!WATCHES) return;
    try {
      watched.watcher = watch(path, { persistent: false }, (_event, name) => {
        if (path !== this.root) this.dirty.add(path);
        else if (name === BARRIER) this.passed?.();
      }).on('error', () => (watched.watcher = undefined));
    } catch {
      watched.watcher = undefined;
    }
  }
}
