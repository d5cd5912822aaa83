import { join } from 'node:path';
import { makePrivateFolder } from './process';
import { startReaper, type Reaper } from './reaper';
import { SavedFolder } from './saved-folder';
import { sha256 } from '../../system/text';

export interface CheckoutFolders {
  home: SavedFolder;
  temp: SavedFolder;
}

/** The home and temporary folder of each checkout, so tests find what `setup` left and nothing that an agent did. */
export class CommandFolders {
  readonly cache: SavedFolder;
  private readonly byCheckout = new Map<string, CheckoutFolders>();
  private short: { box: string; reaper: Reaper } | undefined;

  constructor(
    private readonly scratch: string,
    private readonly mountsTemp: boolean,
  ) {
    this.cache = this.saved('cache');
  }

  of(root: string): CheckoutFolders {
    const id = sha256(root).slice(0, 8);
    const folders = this.byCheckout.get(id) ?? {
      home: this.saved(`home/${id}`),
      temp: this.saved(`tmp/${id}`, this.mountsTemp ? undefined : join(this.shortFolder(), id)),
    };
    this.byCheckout.set(id, folders);
    return folders;
  }

  async close(): Promise<void> {
    await this.short?.reaper.reap();
  }

  private saved(name: string, path = join(this.scratch, name)): SavedFolder {
    return new SavedFolder(path, join(this.scratch, 'saved', name));
  }

  /** A socket's path has at most 104 bytes, so a temporary folder that is not mounted at /tmp needs a short name. */
  private shortFolder(): string {
    if (this.short) return this.short.box;
    const box = makePrivateFolder();
    this.short = { box, reaper: startReaper(box, false) };
    return box;
  }
}
