import { randomUUID } from 'node:crypto';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { LOCAL_CONFIG_FILE } from '../../model/layout';
import { git, gitList, NULL_FILE } from '../../repo/git';
import { resolveCommit, type Repository } from '../../repo/location';
import { UserError } from '../../system/errors';
import { ISOLATED_GIT_ENV, readGitSettings } from './settings';
import { IDENTITY, openStore, TOOL_OUTPUT } from './store';

/** The working tree at one moment, as a commit in a store of its own. */
export interface WorkingTreeCommit {
  /** The store, which also reads every object of the user's repository. */
  repository: Repository;
  commit: string;
}

/** The user's settings that decide what a file on disk is stored as. */
const FILE_SETTINGS = ['autocrlf', 'eol', 'filemode', 'symlinks', 'ignorecase'].map((name) => `core.${name}`);
/** So that the same files on the same parent are the same commit. */
const NO_DATE = { GIT_AUTHOR_DATE: '@1000000000 +0000', GIT_COMMITTER_DATE: '@1000000000 +0000' };

/** The paths where the disk may differ from `HEAD`, and those that git was told to forget. */
async function uncommittedPaths({ root, prefix }: Repository): Promise<{ changed: string[]; forgotten: string[] }> {
  // Git LFS installs its hooks whenever git asks it about a file.
  const list = (...args: string[]): Promise<string[]> =>
    gitList(['-c', `core.hooksPath=${NULL_FILE}`, ...args], { cwd: root });
  const excluded = [...TOOL_OUTPUT, `/${prefix}${LOCAL_CONFIG_FILE}`].map((pattern) => `--exclude=${pattern}`);
  const [tracked, untracked] = await Promise.all([
    list('status', '--porcelain', '-z', '--no-renames', '--untracked-files=no', '--ignore-submodules=dirty'),
    list('ls-files', '-z', '--others', '--exclude-standard', ...excluded),
  ]);
  const pathsOf = (entries: string[]): string[] => entries.map((entry) => entry.slice(3));
  const isGone = (entry: string): boolean => /^(D | D|[AMT]D)/.test(entry);
  return {
    // A repository inside this one is listed as a folder, and is no part of it.
    changed: [
      ...pathsOf(tracked.filter((entry) => !isGone(entry))),
      ...untracked.filter((path) => !path.endsWith('/')),
    ],
    forgotten: pathsOf(tracked.filter(isGone)),
  };
}

/**
 * Stores what `git add --all` and `git commit` would, in a new store in `folder`. The user's files, index and objects are
 * only read. The commit's parent is `HEAD`, or `earlier`. With nothing uncommitted and no `earlier`, it is `HEAD` itself.
 */
export async function commitWorkingTree(
  user: Repository,
  folder: string,
  earlier?: WorkingTreeCommit,
): Promise<WorkingTreeCommit> {
  const head = await resolveCommit(user, 'HEAD');
  if (!head)
    throw new UserError('This branch has no commit yet, so there is nothing to compare the working tree with.');
  const [{ repository }, settings, { changed, forgotten }] = await Promise.all([
    openStore(folder, user, { base: head }),
    readGitSettings(user.root),
    uncommittedPaths(user),
  ]);
  if (earlier)
    await cp(join(earlier.repository.root, 'objects'), join(folder, 'objects'), { recursive: true, force: false });
  else if (changed.length + forgotten.length === 0) return { repository, commit: head };

  const index = join(folder, `index-${randomUUID()}`);
  const place = { GIT_DIR: folder, GIT_WORK_TREE: user.root, GIT_INDEX_FILE: index };
  const env = { ...ISOLATED_GIT_ENV, ...IDENTITY, ...NO_DATE, ...place };
  const flags = FILE_SETTINGS.flatMap((key) => (settings.has(key) ? ['-c', `${key}=${settings.get(key)}`] : []));
  const run = (args: string[], paths?: string[]): Promise<string> =>
    git([...flags, ...args], { cwd: user.root, env, input: paths?.map((path) => `${path}\0`).join('') });
  await run(['read-tree', head]);
  await run(['update-index', '--force-remove', '-z', '--stdin'], forgotten);
  await run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], changed);
  const tree = await run(['write-tree']);
  await rm(index);
  return {
    repository,
    commit: await run(['commit-tree', '-p', earlier?.commit ?? head, '-m', 'Uncommitted work', tree]),
  };
}
