import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { git } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { ISOLATED_GIT_ENV } from './settings';

/** A repository with one commit and its ancestors. It borrows nothing, so no later object can be reached from it. */
export async function copyUpToCommit(origin: Repository, commit: string, folder: string): Promise<Repository> {
  const format = await git(['rev-parse', '--show-object-format'], { cwd: origin.root });
  await mkdir(folder, { recursive: true });
  const options = { cwd: folder, env: ISOLATED_GIT_ENV };
  await git(['init', '-q', '--template=', '--initial-branch=base', `--object-format=${format}`], options);
  await git(['-c', 'protocol.version=2', 'fetch', '-q', '--no-tags', '--update-shallow', origin.root, commit], options);
  await git(['update-ref', 'HEAD', commit], options);
  await rm(join(folder, '.git/FETCH_HEAD'));
  return { root: folder, prefix: origin.prefix };
}
