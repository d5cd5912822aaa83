import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type { Checkout, Job, Capture, Overlay, Shell } from '../../engine/ports';
import type { CheckoutFolder } from './folder';
import { Snapshot } from './snapshot';

interface Parts {
  folder: CheckoutFolder;
  shell: Shell;
  /** The branch that the checkout's own repository is on. */
  branch: string;
  /** Makes the folder from nothing, and runs `setup` in it. */
  create(commit: string): Promise<void>;
}

interface Contents {
  commit: string;
  /** What git does not track, as `setup` left it: its paths from the root, and their content. */
  paths: string[];
  untracked: Snapshot;
  /** The checkout's own `.git`. */
  clone: Snapshot;
}

/** A checkout in which gates run commands. After `reset`, nothing is left of what a command did in it. */
export class GateCheckout implements Checkout {
  private contents: Contents | undefined;
  private isUsed = false;
  /** Files in large folders that commands were seen to change. From then on, a copy is kept of each. */
  private readonly rewritten = new Set<string>();

  constructor(private readonly parts: Parts) {}

  get folder(): string {
    return this.parts.folder.place.folder;
  }

  get commit(): string | undefined {
    return this.contents?.commit;
  }

  async create(commit: string): Promise<void> {
    const { folder } = this.parts;
    this.contents = undefined;
    await this.parts.create(commit);
    const root = await realpath(folder.place.root);
    const paths = [...(await folder.others()), ...(await folder.submodules())].map((path) => path.replace(/\/$/, ''));
    const files = paths.map((path) => join(root, path));
    const untracked = await Snapshot.take(files, `${root}.copies`, this.rewritten);
    this.contents = { commit, paths, untracked, clone: await this.snapshotClone() };
    this.isUsed = false;
  }

  /** Goes to a commit for which `setup` would do the same. */
  async moveTo(commit: string): Promise<void> {
    this.known().commit = commit;
    this.isUsed = true;
    await this.reset();
    await this.renewClone();
  }

  run(job: Job): Promise<Capture> {
    this.isUsed = true;
    return this.parts.shell.run(job, this.parts.folder.place);
  }

  modified(): Promise<string[]> {
    return this.parts.folder.modified();
  }

  async reset(overlay?: Overlay): Promise<void> {
    if (!this.isUsed && !overlay?.size) return;
    if (this.isUsed) await this.restoreUntracked();
    const { commit, paths } = this.known();
    await this.parts.folder.checkOut(commit, overlay);
    await this.parts.folder.removeOthers(paths);
    this.isUsed = Boolean(overlay?.size);
  }

  private async restoreUntracked(): Promise<void> {
    const { commit, untracked, clone } = this.known();
    const lost = await untracked.restore();
    for (const file of lost) this.rewritten.add(file);
    if (lost.length > 0) await this.create(commit);
    else if ((await clone.restore()).length > 0) await this.renewClone();
  }

  private async renewClone(): Promise<void> {
    await this.parts.folder.renewClone(this.known().commit, this.parts.branch);
    this.known().clone = await this.snapshotClone();
  }

  private async snapshotClone(): Promise<Snapshot> {
    const root = await realpath(this.parts.folder.place.root);
    return Snapshot.take([join(root, '.git')], `${root}.git-copies`);
  }

  private known(): Contents {
    if (!this.contents) throw new Error(`${this.folder} has not been checked out.`);
    return this.contents;
  }
}
