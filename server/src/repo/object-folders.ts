import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Git follows no more links between object folders than this. */
const MOST_DEPTH = 5;

/** A repository's `objects` folder, and those that it borrows from, as a clone made with `--reference` does. */
export function objectFolders(objects: string, depth = 0): string[] {
  const list = join(objects, 'info/alternates');
  const borrowed =
    depth < MOST_DEPTH && existsSync(list) ? (readFileSync(list, 'utf8').match(/^[^#\n].*/gm) ?? []) : [];
  return [objects, ...borrowed.flatMap((path) => objectFolders(resolve(objects, path), depth + 1))];
}
