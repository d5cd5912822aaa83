import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readOptional } from '../../adapters/exec/home';
import { installInputs, type ReadFiles } from '../../adapters/kept/installers';
import { readText, type Tree } from '../../repo/tree';

export const PACKAGES_FOLDER = 'node_modules';
const INSTALLS_THE_LOCK = /^npm (ci|install( --[\w-]+)* --no-save)( --[\w-]+)*$/;

const lockedPackage = z.object({
  version: z.string().optional(),
  integrity: z.string().optional(),
  resolved: z.string().optional(),
  optional: z.boolean().optional(),
  link: z.boolean().optional(),
});
const lockSchema = z.object({ packages: z.record(z.string(), lockedPackage) });
type Packages = z.infer<typeof lockSchema>['packages'];

const filesOf =
  (tree: Tree): ReadFiles =>
  async (pattern) => {
    const paths = (await tree.list()).filter((path) => pattern.test(path));
    return new Map(await Promise.all(paths.map(async (path) => [path, (await readText(tree, path)) ?? ''] as const)));
  };

const packagesIn = (lock: string): Packages => lockSchema.parse(JSON.parse(lock)).packages;

/** An optional package is installed only on its own platform. */
function areSame(locked: Packages, installed: Packages): boolean {
  return [...new Set([...Object.keys(locked), ...Object.keys(installed)])].every((path) => {
    const [wanted, found] = [locked[path], installed[path]];
    if (path === '' || (!found && wanted?.optional)) return true;
    if (!wanted || !found || found.link) return false;
    const source = wanted.integrity === undefined ? 'resolved' : 'integrity';
    return wanted.version === found.version && wanted[source] === found[source];
  });
}

function isOlder(path: string, time: number): boolean {
  const found = lstatSync(path);
  if (found.mtimeMs > time) return false;
  return !found.isDirectory() || readdirSync(path).every((name) => isOlder(`${path}/${name}`, time));
}

/** npm writes its note of what it installed last. Tools keep their caches in hidden folders beside the packages. */
function holdsLock(root: string, lock: string): boolean {
  const folder = join(root, PACKAGES_FOLDER);
  const note = join(folder, '.package-lock.json');
  try {
    const [installed, time] = [packagesIn(readOptional(note)), lstatSync(note).mtimeMs];
    const names = readdirSync(folder).filter((name) => !name.startsWith('.'));
    return (
      areSame(packagesIn(lock), installed) &&
      Object.keys(installed).every((path) => lstatSync(join(root, path)).isDirectory()) &&
      names.every((name) => isOlder(join(folder, name), time))
    );
  } catch {
    return false;
  }
}

/** Whether `setup` would do no more, on the base and on the head, than install what the user's folder of packages holds. */
export async function isInstalledAlready(root: string, setup: string, base: Tree, head: Tree): Promise<boolean> {
  if (!INSTALLS_THE_LOCK.test(setup)) return false;
  const [inputs] = (await installInputs(setup, filesOf(head))) ?? [];
  if (!inputs || (await head.list()).some((path) => path.startsWith(`${PACKAGES_FOLDER}/`))) return false;
  const [before, after] = await Promise.all([filesOf(base)(inputs), filesOf(head)(inputs)]);
  const isUnchanged = JSON.stringify([...before]) === JSON.stringify([...after]);
  return isUnchanged && !after.has('npm-shrinkwrap.json') && holdsLock(root, after.get('package-lock.json') ?? '');
}
