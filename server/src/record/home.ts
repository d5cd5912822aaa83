import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { realPath } from '../system/paths';
import { sha256 } from '../system/text';

/**
 * Where records and checkouts live, by the real path, which is how the tools in a checkout print it.
 * On Linux, env-paths keeps `log` in the state folder.
 */
export function stateFolder(): string {
  const paths = envPaths('lineclear', { suffix: '' });
  return realPath(resolve(process.env.LINECLEAR_HOME || (process.platform === 'linux' ? paths.log : paths.data)));
}

/** Holds one folder for each project. */
export function allRunsFolder(): string {
  return join(stateFolder(), 'runs');
}

function usualName(project: string): string {
  // An editor spells a Windows drive in lower case, and a terminal in upper case.
  const path = project.replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
  const name = basename(path).replace(/[^\w-]+/g, '_');
  return `${name}-${sha256(path).slice(0, 10)}`;
}

/** Where a project was moved to or from, this file holds the name of the folder with its runs. */
export const redirectFile = (project: string): string => join(allRunsFolder(), `${usualName(project)}.folder`);

/** Beside the records of a project that was moved: its path today. */
export const MOVED_TO_FILE = '.moved-to';

/** Holds one record for each run of a project, which is given by its real path. */
export function runsFolder(project: string): string {
  const redirect = redirectFile(project);
  return join(allRunsFolder(), (existsSync(redirect) && readFileSync(redirect, 'utf8')) || usualName(project));
}

/**
 * Holds the checkouts of every project. Linux's usual state folder lies in a hidden one, and a server that refuses
 * hidden files then refuses every file of a checkout. The temporary folders are shared, and are emptied in time.
 */
export function allCheckoutsFolder(): string {
  const inState = join(stateFolder(), 'checkouts');
  if (stateFolder() !== realPath(join(homedir(), '.local/state/lineclear'))) return inState;
  const visible = join(homedir(), 'lineclear-checkouts');
  try {
    mkdirSync(visible, { recursive: true, mode: 0o700 });
    return realPath(visible);
  } catch {
    // The home is read-only, or a file has that name.
    return inState;
  }
}

/** Apart from the record, because checkouts hold `copy` files and unredacted work, and a record must be safe to hand on. */
export function checkoutsFolder(record: string): string {
  const name = join(basename(dirname(record)), basename(record));
  const inState = join(stateFolder(), 'checkouts', name);
  // A run keeps the folder that it started with.
  return existsSync(inState) ? inState : join(allCheckoutsFolder(), name);
}

/** The exact text of what the record holds redacted, where a resumed run needs it. */
export const unredactedFolder = (record: string): string => join(checkoutsFolder(record), 'unredacted');

/** The run's own bare repository. */
export const storeFolder = (record: string): string => join(checkoutsFolder(record), 'work.git');
