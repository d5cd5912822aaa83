import { lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { isWithin, realPath } from '../../system/paths';
import type { Environment } from './boundary';
import { pathsIn, statOptional } from './home';
import { depthOf } from './path-rules';

/** Variables that move a part of the user's home, and where that part lies in a command's. */
const RELOCATING_VARIABLES = {
  npm_config_userconfig: '.npmrc',
  NPM_CONFIG_USERCONFIG: '.npmrc',
  PIP_CONFIG_FILE: '.pip/pip.conf',
  COMPOSER_HOME: '.composer',
  CARGO_HOME: '.cargo',
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
};

/** Makes the folders above a path. False if one is a link, through which the engine would write elsewhere. */
function makeFoldersAbove(path: string, root: string): boolean {
  const folder = dirname(path);
  if (folder === root) return true;
  if (!makeFoldersAbove(folder, root)) return false;
  const found = lstatSync(folder, { throwIfNoEntry: false });
  if (!found) mkdirSync(folder);
  return found?.isDirectory() ?? true;
}

/** Links `target` at `path`, in the folder `root`. Where a folder is there already, its entries are linked instead. */
export function linkInto(root: string, path: string, target: string): void {
  if (!statOptional(target) || (path !== root && !makeFoldersAbove(path, root))) return;
  const present = lstatSync(path, { throwIfNoEntry: false });
  if (!present) symlinkSync(target, path);
  else if (present.isDirectory())
    for (const entry of pathsIn(target)) linkInto(root, join(path, basename(entry)), entry);
}

/** A command's writable home. What it may read of the user's home is linked into it, at the same place. */
export class CommandHome {
  /** Pairs of a folder or file of the user's, and its place here. */
  private readonly places: [theirs: string, own: string][];
  readonly env: Environment;

  constructor(readonly path: string) {
    const moved = Object.entries(RELOCATING_VARIABLES).flatMap(([name, place]) => {
      const theirs = process.env[name];
      return theirs ? [{ name, theirs, own: join(path, place) }] : [];
    });
    this.places = [
      ...moved.map(({ theirs, own }): [string, string] => [theirs, own]),
      [homedir(), path],
      [realPath(homedir()), path],
    ];
    this.env = {
      HOME: path,
      ...Object.fromEntries(moved.map(({ name, own }) => [name, own])),
    };
  }

  /** Gives it a file in place of one of the user's, unless `setup` left one there. */
  write(theirs: string, text: string): void {
    const own = this.placeOf(theirs);
    if (own && makeFoldersAbove(own, this.path) && !lstatSync(own, { throwIfNoEntry: false })) {
      writeFileSync(own, text, { mode: 0o600 });
    }
  }

  link(paths: string[]): void {
    for (const theirs of [...new Set(paths)].sort((a, b) => depthOf(a) - depthOf(b))) {
      const own = this.placeOf(theirs);
      if (own) linkInto(this.path, own, theirs);
    }
  }

  /** The user's path that a command meant by one in this home. */
  meantBy(path: string): string {
    const place = this.places.find(([, own]) => isWithin(path, own));
    return place ? join(place[0], relative(place[1], path)) : path;
  }

  private placeOf(path: string): string | undefined {
    const place = this.places.find(([theirs]) => isWithin(path, theirs));
    return place && join(place[1], relative(place[0], path));
  }
}
