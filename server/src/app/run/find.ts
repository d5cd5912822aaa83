import { basename } from 'node:path';
import { locateWithRuns } from '../../adapters/moved-project';
import { UserError } from '../../system/errors';
import { isWithin } from '../../system/paths';
import { stateFolder } from '../../record/home';
import { listRecords, readRun, type ReadableRun, type RunOnDisk } from '../../record/runs';
import { commandName } from '../../system/command-names';
import { requestKeyOf } from '../../record/superseded';

type Purpose = 'read' | 'change';

/** By its own name, or by its request's id for the latest. This project's runs come before any other's. */
export async function findRun(name: string, purpose: Purpose = 'read'): Promise<RunOnDisk> {
  const { project, repository } = await locateWithRuns(process.cwd());
  const own = await listRecords(project);
  const named = (records: string[]): string[] => records.filter((record) => basename(record) === name);
  const ofRequest = own
    .filter((record) => requestKeyOf(basename(record)) === name)
    .sort((one, other) => other.localeCompare(one, 'en', { numeric: true }));
  const local = named(own)[0] ?? ofRequest[0];
  if (local !== undefined) return readRun(local);

  const [elsewhere, another] = named(await listRecords());
  if (elsewhere === undefined) throw new UserError(`There is no run "${name}". ${commandName('runs')} lists them.`);
  if (another !== undefined)
    throw new UserError(`Several projects have a run "${name}". Run this in the one that you mean.`);
  const found = await readRun(elsewhere);
  const theirs = found.state?.started.project;
  // Names repeat across projects. The samples of `demo` and `smoke` live in the state folder, and belong to none.
  if (purpose === 'change' && repository && !(theirs && isWithin(theirs, stateFolder()))) {
    throw new UserError(
      `This project has no run "${name}". ${theirs ?? 'Another project'} has one: to change it, run this there, or outside any repository.`,
    );
  }
  return found;
}

export async function findReadableRun(name: string, purpose?: Purpose): Promise<ReadableRun> {
  const found = await findRun(name, purpose);
  if (!found.state)
    throw new UserError(`The record of ${found.run} cannot be read: ${found.unreadable} It is in ${found.record}.`);
  return found;
}

/** Everything that the engine starts has `LINECLEAR_STAGE` set. */
export function refuseInsideStage(what: string): void {
  if (process.env.LINECLEAR_STAGE)
    throw new UserError(`${what} is a person's decision, and is refused inside a stage.`);
}
