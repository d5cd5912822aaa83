import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { CONFIG_FILE } from '../model/layout';
import { tryGit } from './git';

/** A git repository, bare or not, and the project's place in it. */
export interface Repository {
  root: string;
  /** From the repository's root to the project: empty, or ending with a slash. */
  prefix: string;
  /** Whether its files are read through filters such as Git LFS. Only a run's store says so. */
  hasFilters?: boolean;
}

export interface Location {
  /** The nearest folder with a config; else the repository's root; else where the search began. */
  project: string;
  repository?: Repository;
}

async function rootAbove(folder: string): Promise<string | undefined> {
  const top = await tryGit(['rev-parse', '--show-toplevel'], { cwd: folder });
  return top === undefined ? undefined : realpath(top);
}

export async function locateProject(folder: string): Promise<Location> {
  const start = await realpath(folder);
  const root = await rootAbove(start);
  let project = start;
  while (!existsSync(join(project, CONFIG_FILE))) {
    if (project === root) break;
    if (project === dirname(project)) return { project: start };
    project = dirname(project);
  }
  return locationIn(root, project);
}

/** For a folder, given by its real path, that is known to be the project. */
export async function locationOf(project: string): Promise<Location> {
  return locationIn(await rootAbove(project), project);
}

function locationIn(root: string | undefined, project: string): Location {
  if (root === undefined) return { project };
  const inside = relative(root, project).replaceAll(sep, '/');
  return { project, repository: { root, prefix: inside && `${inside}/` } };
}

export function resolveCommit({ root }: Repository, ref: string): Promise<string | undefined> {
  return tryGit(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`], { cwd: root });
}

/** The branch that work starts from when the config names none. */
export async function defaultBranch(repository: Repository): Promise<string | undefined> {
  const symbolic = (ref: string): Promise<string | undefined> =>
    tryGit(['symbolic-ref', '--quiet', '--short', ref], { cwd: repository.root });
  const remote = (await symbolic('refs/remotes/origin/HEAD'))?.replace(/^origin\//, '');
  for (const name of [remote, 'main', 'master', 'trunk']) {
    if (name !== undefined && (await resolveCommit(repository, `refs/heads/${name}`))) return name;
  }
  return symbolic('HEAD');
}
