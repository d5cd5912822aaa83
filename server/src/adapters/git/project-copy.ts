import { lstatSync, readdirSync, statSync, writeFileSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../system/attempt';
import { realPath } from '../../system/paths';
import { removeSync } from '../../system/remove';
import { statOptional } from '../exec/home';
import { copyIgnored } from './copy-ignored';

/** No program can change or move a file, or the entries of a folder, and keep its `ctime`. */
function isUntouched(path: string, since: number): boolean {
  const found = lstatSync(path);
  if (found.ctimeMs >= since) return false;
  return !found.isDirectory() || readdirSync(path).every((name) => isUntouched(`${path}/${name}`, since));
}

/** A file or folder that was just copied from the user's project, and is put back from there. It takes no third copy. */
export class ProjectCopy {
  private readonly made: Stats;
  private readonly place: string;
  private since: number;

  /** `marker` is a file of the engine's on the checkout's disk, whose clock may differ from this machine's. */
  constructor(
    private readonly source: string,
    private readonly target: string,
    private readonly marker: string,
  ) {
    this.made = lstatSync(target);
    this.place = realPath(dirname(target));
    this.since = this.now();
  }

  /** Copies anew each entry in which anything was touched. False if a command has replaced or closed the whole. */
  async restore(): Promise<boolean> {
    const { source, target, made } = this;
    const found = realPath(dirname(target)) === this.place && attempt(() => lstatSync(target));
    if (!found || found.ino !== made.ino || found.mode !== made.mode) return false;
    if (!found.isDirectory()) return isUntouched(target, this.since);
    if (!statOptional(source)?.isDirectory()) return false;
    const present = readdirSync(target);
    const kept = new Set(present.filter((name) => attempt(() => isUntouched(join(target, name), this.since))));
    for (const name of present) if (!kept.has(name)) removeSync(join(target, name));
    const lost = readdirSync(source).filter((name) => !kept.has(name));
    await copyIgnored(source, target, lost);
    if (lost.length > 0) this.since = this.now();
    return true;
  }

  private now(): number {
    writeFileSync(this.marker, 'Its time is that of the last copy.');
    return statSync(this.marker).ctimeMs;
  }
}
