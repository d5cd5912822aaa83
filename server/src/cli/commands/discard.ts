import { UserError } from '../../system/errors';
import { discardRun } from '../../app/run/discard';
import { findRun, refuseInsideStage } from '../../app/run/find';

export async function discard(name: string): Promise<void> {
  refuseInsideStage('`discard`');
  const found = await findRun(name, 'change');
  const { run, state } = found;
  if (run !== name) throw new UserError(`Name the run in full, since this cannot be undone. The latest is ${run}.`);
  if (!found.state && found.newer) throw new UserError(`${run} is kept, since it may be running. ${found.unreadable}`);
  if (state?.status === 'running') throw new UserError(`${run} is running. Cancel it first.`);
  const notes = await discardRun(found);
  if (state?.branch) notes.unshift(`The branch ${state.branch} stays.`);
  console.log([`Removed the record and checkouts of ${run}.`, ...notes].join(' '));
}
