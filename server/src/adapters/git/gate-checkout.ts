import { join } from 'node:path';
import type { Checkout, Job, Capture, Overlay, Shell } from '../../engine/ports';
import { SavedFolder } from '../exec/saved-folder';
import type { CheckoutFolder } from './folder';
import type { SetupFiles } from './set-up';

interface Parts {
  folder: CheckoutFolder;
  shell: Shell;
  base: string;
  /** The branch that the checkout's own repository is on. */
  branch: string;
  /** Makes the folder from nothing, as `setup` leaves it. */
  create(commit: string): Promise<SetupFiles>;
}

interface Contents {
  commit: string;
  setup: SetupFiles;
  /** The checkout's own `.git`. */
  clone: SavedFolder;
}

/** A checkout in which gates run commands. After `reset`, nothing is left of what a command did in it. */
export class GateCheckout implements Checkout {
  private contents: Contents | undefined;
  private isUsed = false;
  private hasOverlay = false;

  constructor(private readonly parts: Parts) {}

  get folder(): string {
    return this.parts.folder.place.folder;
  }

  get commit(): string | undefined {
    return this.contents?.commit;
  }

  async create(commit: string): Promise<void> {
    this.contents = undefined;
    const setup = await this.parts.create(commit);
    this.contents = { commit, setup, clone: this.saveClone() };
    this.isUsed = this.hasOverlay = false;
  }

  /** Goes to a commit for which `setup` would do the same. */
  async moveTo(commit: string): Promise<void> {
    this.known().commit = commit;
    this.isUsed = true;
    await this.reset();
    await this.parts.folder.renewClone(commit, this.parts.branch);
    this.known().clone = this.saveClone();
  }

  run(job: Job): Promise<Capture> {
    this.isUsed = true;
    const isBase = this.commit === this.parts.base && !this.hasOverlay;
    return this.parts.shell.run({ ...job, isBase }, this.parts.folder.place);
  }

  modified(): Promise<string[]> {
    return this.parts.folder.modified();
  }

  added(): Promise<string[]> {
    return this.parts.folder.added();
  }

  async reset(overlay?: Overlay): Promise<void> {
    if (!this.isUsed && !overlay?.size) return;
    if (this.isUsed) await this.restoreUntracked();
    const { commit, setup } = this.known();
    await this.parts.folder.checkOut(commit, overlay);
    await this.parts.folder.removeOthers(setup.paths);
    this.isUsed = this.hasOverlay = Boolean(overlay?.size);
  }

  private async restoreUntracked(): Promise<void> {
    const { commit, setup, clone } = this.known();
    if (await setup.restore()) clone.restore();
    else await this.create(commit);
  }

  private saveClone(): SavedFolder {
    const { root } = this.parts.folder.place;
    const clone = new SavedFolder(join(root, '.git'), `${root}.git-copies`);
    clone.save();
    return clone;
  }

  private known(): Contents {
    if (!this.contents) throw new Error(`${this.folder} has not been checked out.`);
    return this.contents;
  }
}
