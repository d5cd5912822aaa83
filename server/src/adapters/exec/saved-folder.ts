import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  utimesSync,
  type Stats,
} from 'node:fs';
import { join } from 'node:path';

/** No program can change a file and keep its `ctime`. */
const stampOf = ({ ino, size, ctimeMs }: Stats): string => `${ino} ${size} ${ctimeMs}`;

/** Go, and tests of permissions, leave entries that even their owner cannot read or remove. */
function inspect(path: string): Stats | undefined {
  const found = lstatSync(path, { throwIfNoEntry: false });
  const needed = found?.isDirectory() ? 0o700 : 0o400;
  if (found && !found.isSymbolicLink() && (found.mode & needed) !== needed) chmodSync(path, found.mode | needed);
  return found;
}

/** A folder that commands write in, and that each of them finds as it was last saved. Only what differs is copied. */
export class SavedFolder {
  /** For each file that equals its saved copy, by relative path. */
  private readonly stamps = new Map<string, string>();
  private users = 0;

  constructor(
    readonly path: string,
    private readonly copy: string,
  ) {
    mkdirSync(copy, { recursive: true });
    mkdirSync(path, { recursive: true });
  }

  /** Puts the saved state back, unless another command is still at work in it. */
  enter(): void {
    if (this.users++ === 0) this.mirror(this.copy, this.path, '');
  }

  leave(): void {
    this.users--;
  }

  save(): void {
    this.mirror(this.path, this.copy, '');
  }

  /** Empties it, and its saved state. */
  empty(): void {
    rmSync(this.copy, { recursive: true, force: true });
    mkdirSync(this.copy);
    this.stamps.clear();
    this.mirror(this.copy, this.path, '');
  }

  /** Follows no link: a command may have made one that leads to the user's files. */
  private mirror(from: string, to: string, name: string, isGone = false): void {
    const live = join(this.path, name);
    const now = isGone ? undefined : lstatSync(live, { throwIfNoEntry: false });
    if (now && this.stamps.get(name) === stampOf(now)) return;
    this.stamps.delete(name);
    const [source, target] = [join(from, name), join(to, name)];
    const [wanted, present] = [isGone ? undefined : inspect(source), inspect(target)];
    const isFolder = wanted?.isDirectory() ?? false;
    if (present && !isFolder) {
      if (present.isDirectory())
        for (const entry of readdirSync(target)) this.mirror(from, to, join(name, entry), true);
      rmSync(target, { recursive: true, force: true });
    }
    if (!wanted) return;
    if (isFolder) {
      if (!present?.isDirectory()) {
        rmSync(target, { force: true });
        mkdirSync(target);
      }
      if (present?.mode !== wanted.mode) chmodSync(target, wanted.mode | 0o700);
      const entries = new Set([...readdirSync(source), ...readdirSync(target)]);
      for (const entry of entries) this.mirror(from, to, join(name, entry));
      return;
    }
    if (wanted.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else if (wanted.isFile()) {
      copyFileSync(source, target, constants.COPYFILE_FICLONE);
      utimesSync(target, wanted.atime, wanted.mtime);
    } else return;
    this.stamps.set(name, stampOf(lstatSync(live)));
  }
}
