import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { streamBlobs } from '../../repo/blobs';
import { changesBetween } from '../../repo/changes';
import { filtersOf, lfsObjectOf } from '../../repo/filters';
import { git, NULL_FILE } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { renameWhenFree } from '../../system/rename';
import type { UserRepository } from './settings';
import { singleQuoted } from '../../system/shell-word';

/** What `git lfs install --skip-smudge` adds to the filter. With it, git-lfs leaves a pointer even for an object that it has. */
export const SKIP_DOWNLOADS = ' --skip';

/**
 * How git-lfs runs for the store. It reads the user's objects and remote, and writes to the store, so that no rejected
 * attempt enters their repository. Its working tree is empty: given a smaller file at the same path, it cuts a new one short.
 */
export async function lfsEnvironment(
  store: string,
  user: UserRepository,
): Promise<{ cwd: string; env: Record<string, string> }> {
  const cwd = join(store, 'lfs-tree');
  await mkdir(cwd, { recursive: true });
  const gitDir = await git(['rev-parse', '--absolute-git-dir'], { cwd: user.root });
  await writeFile(join(cwd, '.git'), `gitdir: ${gitDir}\n`);
  // git-lfs installs its hooks whenever it runs.
  const settings = [`core.hookspath=${NULL_FILE}`];
  // It finds no objects to borrow in a storage that the user has moved. A remote on this disk must keep its own storage.
  if (!user.settings.has('lfs.storage')) {
    const file = join(store, 'lfs.config');
    await writeFile(file, `[lfs]\nstorage = ${JSON.stringify(join(store, 'lfs'))}\n`);
    settings.push(`includeIf.gitdir:${gitDir.replace(/[*?[=]/g, '?')}.path=${file}`);
  }
  // A user who skips downloads has pulled the objects that they need. The others stay pointers, as in their own tree.
  if (user.settings.get('filter.lfs.smudge')?.includes(SKIP_DOWNLOADS))
    settings.push(`lfs.url=${pathToFileURL(cwd).href}`, 'lfs.skipdownloaderrors=true');
  const env = {
    GIT_WORK_TREE: cwd,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: join(user.gitDir, 'objects'),
    GIT_CONFIG_PARAMETERS: [process.env.GIT_CONFIG_PARAMETERS ?? [], settings.map(singleQuoted)].flat().join(' '),
  };
  return { cwd, env };
}

/** The LFS objects that a commit adds to its first parent. */
export async function newLfsObjects({ root, hasFilters }: Repository, commit: string): Promise<string[]> {
  if (!hasFilters) return [];
  const changes = await changesBetween({ root, prefix: '' }, `${commit}^`, commit);
  const written = changes.filter(({ after }) => after?.mode.startsWith('100'));
  const filters = await filtersOf(
    root,
    written.map(({ path }) => path),
  );
  const pointers = written.flatMap(({ path, after }) => (after && filters.get(path) === 'lfs' ? after.object : []));
  const objects = new Set<string>();
  for await (const blob of streamBlobs(root, pointers)) objects.add(lfsObjectOf(blob) ?? '');
  return [...objects].filter(Boolean);
}

/** Copies LFS objects from one git directory to another. */
export async function copyLfsObjects(objects: string[], from: string, to: string): Promise<void> {
  for (const object of objects) {
    const path = join('lfs/objects', object.slice(0, 2), object.slice(2, 4), object);
    const [source, target] = [join(from, path), join(to, path)];
    if (!existsSync(source) || existsSync(target)) continue;
    await mkdir(dirname(target), { recursive: true });
    await copyFile(source, `${target}.tmp`, constants.COPYFILE_FICLONE);
    await renameWhenFree(`${target}.tmp`, target);
  }
}
