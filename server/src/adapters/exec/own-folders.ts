import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder } from './process';
import { startReaper, type Reaper } from './reaper';
import { SavedFolder } from './saved-folder';
import { sha256 } from '../../system/text';

export interface CheckoutFolders {
  home: SavedFolder;
  temp: SavedFolder;
  /** Shared with other checkouts of the run. */
  cache: SavedFolder;
}

/** The home and temporary folder of each checkout, so tests find what `setup` left and nothing that an agent did. */
export class CommandFolders {
  /** Only the base's `setup` adds to it, so other runs may have it. */
  private readonly baseCache: SavedFolder;
  /** Starts as a copy of the base's. */
  private workCache: SavedFolder | undefined;
  private readonly byCheckout = new Map<string, CheckoutFolders>();
  private short: { box: string; reaper: Reaper } | undefined;

  constructor(
    private readonly scratch: string,
    private readonly mountsTemp: boolean,
  ) {
    this.baseCache = this.saved('cache');
  }

  of(root: string): CheckoutFolders {
    const id = sha256(root).slice(0, 8);
    const folders = this.byCheckout.get(id) ?? {
      home: this.saved(`home/${id}`),
      temp: this.saved(`tmp/${id}`, this.mountsTemp ? undefined : join(this.shortFolder(), id)),
      cache: this.baseCache,
    };
    this.byCheckout.set(id, folders);
    return folders;
  }

  /** Gives a checkout the cache that goes with its `setup`: the base's, or that of other code. */
  assign(root: string, isBase: boolean): CheckoutFolders {
    return Object.assign(this.of(root), { cache: isBase ? this.baseCache : this.openWorkCache() });
  }

  /** Go's build cache is never put back, so the base's own code has one that no other code writes. */
  buildCache(isBase: boolean): string {
    const [base, work] = [join(this.scratch, 'go-build-base'), join(this.scratch, 'go-build')];
    mkdirSync(base, { recursive: true });
    if (!isBase && !existsSync(work)) new SavedFolder(work, base).restore();
    return isBase ? base : work;
  }

  async close(): Promise<void> {
    await this.short?.reaper.reap();
  }

  private openWorkCache(): SavedFolder {
    const { path, copy } = this.baseCache;
    const cache = (this.workCache ??= this.saved('cache-work'));
    if (cache.isEmpty()) cache.load(copy, { moves: [[path, cache.path]], texts: new Set() });
    return cache;
  }

  private saved(name: string, path = join(this.scratch, name)): SavedFolder {
    const copy = join(this.scratch, 'saved', name);
    for (const folder of [path, copy]) mkdirSync(folder, { recursive: true });
    return new SavedFolder(path, copy);
  }

  /** A socket's path has at most 104 bytes, so a temporary folder that is not mounted at /tmp needs a short name. */
  private shortFolder(): string {
    if (this.short) return this.short.box;
    const box = makePrivateFolder();
    this.short = { box, reaper: startReaper(box, false) };
    return box;
  }
}
