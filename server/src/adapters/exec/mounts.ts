import { lstatSync, readdirSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin } from '../../model/within';
import { realPaths } from '../../system/real-path';
import type { Boundary } from './boundary';
import { readOptional } from './home';

type Kind = 'writable' | 'readable' | 'hidden';

/** A command gets its own of these, so the sockets that live there, such as Docker's or an SSH agent's, are gone. */
const REPLACED = /^\/(tmp|run|dev|proc)(\/|$)/;

/** A read-only mount does not stop a connection, so every socket of the machine is covered by name. */
function machineSockets(): string[] {
  const paths = readOptional('/proc/net/unix').match(/(?<=\d )\/.*/g) ?? [];
  return realPaths([...new Set(paths)]).filter((path) => statSync(path, { throwIfNoEntry: false })?.isSocket());
}

/** What must come along from /tmp or /run for a path to work: a program needs the files around it. */
function surroundings(path: string): string[] {
  const needed = /^\/tmp\/[^/]+|^\/run\/(wrappers|user\/\d+\/fnm_multishells)(?=\/)/.exec(path)?.[0];
  const found = needed ? lstatSync(needed, { throwIfNoEntry: false }) : undefined;
  return needed && (found?.isFile() || found?.isDirectory()) ? [needed] : [];
}

/** Copies the links at the top of /tmp and /run that these paths go through. Gives the mounts for those in /run. */
function links(paths: string[], temp: string): string[] {
  const tops = new Set(paths.flatMap((path) => /^\/(?:tmp|run)\/[^/]+/.exec(path) ?? []));
  return [...tops].flatMap((top) => {
    if (!lstatSync(top, { throwIfNoEntry: false })?.isSymbolicLink()) return [];
    if (top.startsWith('/run/')) return ['--symlink', readlinkSync(top), top];
    const copy = join(temp, basename(top));
    if (!lstatSync(copy, { throwIfNoEntry: false })) symlinkSync(readlinkSync(top), copy);
    return [];
  });
}

/** Makes a folder take new entries that vanish afterwards, while all that is in it stays read-only. */
function porous(folder: string): string[] {
  const entries = readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const link = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return link ? ['--symlink', readlinkSync(path), path] : ['--ro-bind-try', path, path];
  });
  return ['--tmpfs', folder, ...entries];
}

/** The boundary as bubblewrap's mounts. `named` are paths that the command mentions; `empty` covers a hidden file. */
export function mounts(
  boundary: Boundary,
  named: string[],
  { empty, temp }: { empty: string; temp: string },
): string[] {
  const brought = [...new Set([...named, ...realPaths(named)].flatMap(surroundings))];
  const rules = new Map<string, Kind>();
  const set = (paths: string[], kind: Kind): void => {
    for (const path of paths) rules.set(path, kind);
  };
  set(brought, 'readable');
  set(realPaths(boundary.readable), 'readable');
  const writable = realPaths(boundary.writable);
  const visible = [...rules.keys(), ...writable];
  const inSight = (path: string): boolean => !REPLACED.test(path) || visible.some((folder) => isWithin(path, folder));
  const theirs = (path: string): boolean => !writable.some((folder) => isWithin(path, folder));
  set([...realPaths(boundary.hidden), ...machineSockets().filter(theirs)].filter(inSight), 'hidden');
  set(writable, 'writable');
  set(realPaths(boundary.sockets), 'readable');

  const steps = [...rules].map(([path, kind]): [string, string[]] => {
    if (kind !== 'hidden') return [path, [kind === 'writable' ? '--bind' : '--ro-bind-try', path, path]];
    const folder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    return [path, folder ? ['--tmpfs', path] : ['--ro-bind', empty, path]];
  });
  for (const folder of new Set(realPaths(boundary.locks.map(dirname)))) {
    if (folder !== '/' && folder !== '/tmp') steps.push([folder, porous(folder)]);
  }
  // A later mount covers an earlier one, so the deepest goes last.
  steps.sort(([a], [b]) => a.split('/').length - b.split('/').length);
  return [...links([...named, ...boundary.sockets], temp), ...steps.flatMap(([, args]) => args)];
}
