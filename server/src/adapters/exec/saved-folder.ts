import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { join } from 'node:path';
import { removeSync } from '../../system/remove';
import { copyLargeFolder } from './large-folders';
import { relocate, type Relocation } from './relocation';

/** No program can change a file, or the entries of a folder, and keep its `ctime`. */
const isSame = (now: Stats, then: Stamp): boolean =>
  now.ctimeMs === then.ctimeMs && now.ino === then.ino && now.size === then.size && now.mtimeMs === then.mtimeMs;

interface Stamp extends Pick<Stats, 'ctimeMs' | 'mtimeMs' | 'ino' | 'size'> {
  /** Of a folder. */
  entries?: string[];
}

const statOf = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });
const below = (name: string, entry: string): string => (name ? `${name}/${entry}` : entry);

/** Go, and tests of permissions, leave entries that even their owner cannot read or remove. */
function opened(path: string, found: Stats | undefined): Stats | undefined {
  const needed = found?.isDirectory() ? 0o700 : 0o400;
  if (found && !found.isSymbolicLink() && (found.mode & needed) !== needed) chmodSync(path, found.mode | needed);
  return found;
}

/** Makes each folder above `name` a real one, so that nothing is written through a link. */
function makeFoldersAbove(root: string, name: string): void {
  for (const { index } of name.matchAll(/\//g)) {
    const folder = join(root, name.slice(0, index));
    const found = opened(folder, statOf(folder));
    if (found?.isDirectory()) continue;
    removeSync(folder, found);
    mkdirSync(folder);
  }
}

/**
 * A folder that commands write in, and that each of them finds as it was last saved. Only what differs is copied.
 * Finding out that nothing has changed costs one `lstat` a file, and reads none.
 */
export class SavedFolder {
  /** For each file and folder that equals its saved copy, by relative path. */
  private readonly stamps = new Map<string, Stamp>();
  private users = 0;
  /** All that share its saved state, with itself. */
  private twins: SavedFolder[] = [this];

  /** `relocation` is for a copy that was saved from another place. */
  constructor(
    readonly path: string,
    readonly copy: string,
    private readonly relocation?: Relocation,
  ) {}

  /** A folder with the same saved state, in which no command is at work. That is this one, if it can be. */
  idleTwin(): SavedFolder {
    const idle = this.twins.find((twin) => twin.users === 0);
    if (idle) return idle;
    const twin = new SavedFolder(`${this.path}-twin-${this.twins.length}`, this.copy);
    twin.twins = this.twins;
    this.twins.push(twin);
    return twin;
  }

  /** Puts the saved state back, unless another command is still at work in it, or it is wanted `asItIs`. */
  enter(asItIs = false): void {
    if (this.users++ === 0 && !asItIs) this.restore();
  }

  leave(): void {
    this.users--;
  }

  /** All of it, or only these paths in it. */
  restore(names = ['']): void {
    for (const name of names) {
      makeFoldersAbove(this.path, name);
      this.mirror(this.copy, this.path, name);
    }
  }

  save(names = ['']): void {
    for (const twin of this.twins) if (twin !== this) twin.stamps.clear();
    for (const name of names) {
      makeFoldersAbove(this.copy, name);
      this.mirror(this.path, this.copy, name);
    }
  }

  /** Does most of a first `restore` of these paths, in less time. */
  async preload(names: string[]): Promise<void> {
    const staysAsCopied = (name: string, found: Stats): boolean =>
      !found.isSymbolicLink() && !this.relocation?.texts.has(name);
    for (const name of names) {
      makeFoldersAbove(this.path, name);
      if (await copyLargeFolder(join(this.copy, name), join(this.path, name))) this.mark(name, staysAsCopied);
    }
  }

  /** A first `save` of these paths, in less time. It leaves no stamps. */
  async saveOnce(names: string[]): Promise<void> {
    for (const name of names) {
      makeFoldersAbove(this.copy, name);
      if (!(await copyLargeFolder(join(this.path, name), join(this.copy, name)))) this.save([name]);
    }
  }

  /** For paths that were just copied by other means. */
  markSaved(names: string[]): void {
    for (const name of names) this.mark(name, () => true);
  }

  /** Takes another folder's content as its saved state. */
  load(source: string, relocation: Relocation): void {
    for (const twin of this.twins) twin.stamps.clear();
    new SavedFolder(this.copy, source, relocation).restore();
  }

  isEmpty(): boolean {
    return readdirSync(this.copy).length === 0;
  }

  /** Empties it, and its saved state. */
  empty(): void {
    removeSync(this.copy);
    mkdirSync(this.copy);
    for (const twin of this.twins) twin.stamps.clear();
    this.restore();
  }

  /** Follows no link: a command may have made one that leads to the user's files. */
  private mirror(from: string, to: string, name: string): void {
    const live = name ? `${this.path}/${name}` : this.path;
    const [now, stamp] = [statOf(live), this.stamps.get(name)];
    if (now && stamp && isSame(now, stamp)) {
      for (const entry of stamp.entries ?? []) this.mirror(from, to, below(name, entry));
      return;
    }
    this.stamps.delete(name);
    const [source, target] = [join(from, name), join(to, name)];
    const wanted = opened(source, from === this.path ? now : statOf(source));
    let present = opened(target, to === this.path ? now : statOf(target));
    if (present && !(present.isDirectory() && wanted?.isDirectory())) {
      removeSync(target, present);
      present = undefined;
    }
    let entries: string[] | undefined;
    if (wanted?.isDirectory()) {
      if (!present) mkdirSync(target);
      if (present?.mode !== wanted.mode) chmodSync(target, wanted.mode | 0o700);
      entries = readdirSync(source);
      const all = present ? new Set([...entries, ...readdirSync(target)]) : entries;
      for (const entry of all) this.mirror(from, to, below(name, entry));
    } else if (wanted?.isSymbolicLink()) {
      symlinkSync(relocate(readlinkSync(source), this.relocation?.moves ?? []), target);
    } else if (wanted?.isFile()) this.copyFile(source, target, name, wanted);
    else return;
    this.stamp(name, statOf(live), entries);
  }

  private mark(name: string, isSaved: (name: string, found: Stats) => boolean): void {
    const path = name ? `${this.path}/${name}` : this.path;
    const found = opened(path, statOf(path));
    const entries = found?.isDirectory() ? readdirSync(path) : undefined;
    for (const entry of entries ?? []) this.mark(below(name, entry), isSaved);
    if (found && isSaved(name, found)) this.stamp(name, found, entries);
  }

  private stamp(name: string, found: Stats | undefined, entries: string[] | undefined): void {
    if (!found) return;
    const { ctimeMs, mtimeMs, ino, size } = found;
    this.stamps.set(name, { ctimeMs, mtimeMs, ino, size, entries });
  }

  private copyFile(source: string, target: string, name: string, { mode, atimeMs, mtimeMs }: Stats): void {
    if (this.relocation?.texts.has(name)) {
      writeFileSync(target, relocate(readFileSync(source, 'utf8'), this.relocation.moves), { mode });
      return;
    }
    // Without EXCL the new file is first truncated, and ext4 then writes each one to the disk at once.
    copyFileSync(source, target, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
    // `make` and its like compare these times.
    utimesSync(target, atimeMs / 1000, mtimeMs / 1000);
  }
}
