import { dirname } from 'node:path';
import { realPath, realPaths } from '../../system/paths';
import type { Boundary } from './boundary';

export type PathAccess = 'writable' | 'readable' | 'hidden';

/** By real path. A rule comes after every rule for a folder above it. */
export type PathRules = ReadonlyMap<string, PathAccess>;

export const depthOf = (path: string): number => path.split('/').length;

/** The folders above a path, from the nearest to the root. */
export function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

/** The deepest rule decides. What no rule covers is hidden. */
export function accessTo(path: string, rules: PathRules): PathAccess {
  const decisive = [path, ...foldersAbove(path)].find((folder) => rules.has(folder));
  return rules.get(decisive ?? '') ?? 'hidden';
}

/** A boundary's paths, without those that change nothing. Both sandboxes are built from these. */
export function pathRules({ readable, hidden, writable, sockets }: Boundary): PathRules {
  // Where two name the same path, the later one wins.
  const named = new Map<string, PathAccess>();
  for (const path of realPaths(readable)) named.set(path, 'readable');
  for (const path of realPaths(hidden)) named.set(path, 'hidden');
  for (const path of writable) named.set(realPath(path), 'writable');
  for (const path of realPaths(sockets)) named.set(path, 'readable');

  const rules = new Map<string, PathAccess>();
  for (const [path, access] of [...named].sort(([a], [b]) => depthOf(a) - depthOf(b))) {
    if (accessTo(path, rules) !== access) rules.set(path, access);
  }
  return rules;
}
