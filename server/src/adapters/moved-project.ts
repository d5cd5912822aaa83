import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { MOVED_TO_FILE, redirectFile, runsFolder, storeFolder } from '../record/home';
import { readEvents } from '../record/log';
import { listRecords } from '../record/runs';
import { tryGit } from '../repo/git';
import { locateProject, type Location } from '../repo/location';
import { borrowObjects, gitDirOf } from './git/store';

/** Finds the project at a folder, and with it the runs that it had in another place. */
export async function locateWithRuns(folder: string): Promise<Location> {
  const location = await locateProject(folder);
  await adoptMovedRuns(location);
  return location;
}

/** Whether the repository at this folder has any of the commits. */
async function hasAny(cwd: string, commits: string[]): Promise<boolean> {
  const args = ['rev-list', '--no-walk', '--ignore-missing', '--missing=allow-any', '--stdin'];
  return Boolean(await tryGit(args, { cwd, input: `${commits.join('\n')}\n` }));
}

/**
 * Gives a project with no runs those that it had before it was moved or renamed: the runs of a folder that is gone,
 * which started from a commit of this repository. They stay where they are, since a checkout knows its own path.
 */
async function adoptMovedRuns({ project, repository }: Location): Promise<void> {
  if (!repository || existsSync(runsFolder(project))) return;
  const records = await listRecords();
  for (const folder of new Set(records.map((record) => dirname(record)))) {
    const own = records.filter((record) => dirname(record) === folder);
    const [first] = await startsOf(own.slice(0, 1));
    if (
      !first ||
      existsSync(first.project) ||
      !`${first.project.replaceAll(sep, '/')}/`.endsWith(`/${repository.prefix}`)
    )
      continue;
    if (
      !(await hasAny(
        repository.root,
        (await startsOf(own)).map(({ base }) => base.commit),
      ))
    )
      continue;

    // A project that comes to lie in the old place gets a folder of its own.
    await writeFile(redirectFile(first.project), `${basename(folder)}-${randomBytes(3).toString('hex')}`);
    await writeFile(join(folder, MOVED_TO_FILE), project);
    await writeFile(redirectFile(project), basename(folder));
    const gitDir = await gitDirOf(repository);
    for (const store of own.map(storeFolder).filter(existsSync)) await borrowObjects(store, gitDir);
    return;
  }
}

async function startsOf(records: string[]): Promise<{ project: string; base: { commit: string } }[]> {
  const firsts = await Promise.all(records.map((record) => readEvents(record, 0, 1).catch(() => [])));
  return firsts.flat().filter((event) => event.type === 'started');
}
