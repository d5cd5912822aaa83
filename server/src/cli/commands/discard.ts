import { rm } from 'node:fs/promises';
import { UserError } from '../../model/errors';
import { checkoutsFolder } from '../../record/home';
import { findRun, refuseInsideStage } from '../../app/run/find';

export async function discard(name: string): Promise<void> {
  refuseInsideStage('`discard`');
  const found = await findRun(name, 'change');
  const { run, record, state } = found;
  if (run !== name) throw new UserError(`Name the run in full, since this cannot be undone. The latest is ${run}.`);
  if (!found.state && found.newer) throw new UserError(`${run} is kept, since it may be running. ${found.unreadable}`);
  if (state?.status === 'running') throw new UserError(`${run} is running. Cancel it first.`);
  for (const folder of [checkoutsFolder(record), record]) await rm(folder, { recursive: true, force: true });
  console.log(
    `Removed the record and checkouts of ${run}.${state?.branch ? ` The branch ${state.branch} stays.` : ''}`,
  );
}
