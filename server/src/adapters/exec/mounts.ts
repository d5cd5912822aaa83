import { lstatSync, readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isWithin, realPath, realPaths } from '../../system/paths';
import type { Boundary } from './boundary';
import { pathsIn, readOptional, statOptional } from './home';
import { linkInto } from './own-home';
import { accessTo, depthOf, foldersAbove, pathRules, type PathRules } from './path-rules';

type MountStep = [path: string, args: string[]];

const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

/** A read-only mount does not stop a connection, so every socket of the machine is covered by name. */
function machineSockets(): string[] {
  const paths = readOptional('/proc/net/unix').match(/(?<=\d )\/.*/g) ?? [];
  return realPaths([...new Set(paths)]).filter((path) => statOptional(path)?.isSocket());
}

/** Each link on the way to these paths, by its real place, with where it leads. */
function linksTo(paths: string[], links = new Map<string, string>()): Map<string, string> {
  const indirect = paths.filter((path) => realPaths([path]).some((real) => real !== path));
  for (const step of new Set(indirect.flatMap((path) => [path, ...foldersAbove(path)]))) {
    const place = join(realPath(dirname(step)), basename(step));
    if (links.has(place) || !isLink(place)) continue;
    const target = resolve(dirname(place), readlinkSync(place));
    linksTo([target], links.set(place, target));
  }
  return links;
}

/** Makes a folder take new entries that vanish afterwards, while all that is in it stays read-only. */
function tmpfsOverReadOnlyEntries(folder: string): string[] {
  const entries = pathsIn(folder).flatMap((path) =>
    isLink(path) ? ['--symlink', readlinkSync(path), path] : ['--ro-bind-try', path, path],
  );
  return ['--tmpfs', folder, ...entries];
}

/** The folders that take new entries: those of locks, and the user's home for programs that do not ask HOME for it. */
function scratchFolders(locks: string[], rules: PathRules): MountStep[] {
  const folders = [...new Set(realPaths([homedir(), ...locks.map(dirname)]))];
  return folders.flatMap((folder): MountStep[] => {
    const access = accessTo(folder, rules);
    if (['/', '/tmp'].includes(folder) || access === 'writable') return [];
    return [[folder, access === 'readable' ? tmpfsOverReadOnlyEntries(folder) : ['--tmpfs', folder]]];
  });
}

/** The boundary as bubblewrap's mounts, on an empty root. `empty` covers a file that is hidden in an open folder. */
export function mounts(boundary: Boundary, { empty, temp }: { empty: string; temp: string }): string[] {
  const writable = realPaths(boundary.writable);
  const sockets = machineSockets().filter((path) => !writable.some((folder) => isWithin(path, folder)));
  const rules = pathRules({ ...boundary, hidden: [...boundary.hidden, ...sockets] });

  const steps = [...rules].map(([path, access]): MountStep => {
    if (access !== 'hidden') return [path, [access === 'writable' ? '--bind-try' : '--ro-bind-try', path, path]];
    return [path, statOptional(path)?.isDirectory() ? ['--tmpfs', path] : ['--ro-bind', empty, path]];
  });
  const scratch = scratchFolders(boundary.locks, rules);
  steps.push(...scratch);
  for (const [place, target] of linksTo([...boundary.readable, ...boundary.writable, ...boundary.sockets])) {
    if (place === '/var/run' || accessTo(place, rules) !== 'hidden') continue;
    // The command's /tmp outlasts it, and bubblewrap fails on a link that is there already.
    const lasts = isWithin(place, '/tmp') && ![...rules, ...scratch].some(([folder]) => isWithin(place, folder));
    if (lasts) linkInto(temp, join(temp, relative('/tmp', place)), target);
    else steps.push([place, ['--symlink', target, place]]);
  }
  // A later mount covers an earlier one, so the deepest goes last.
  return steps.sort(([a], [b]) => depthOf(a) - depthOf(b)).flatMap(([, args]) => args);
}
