import { findReadableRun, refuseInsideStage } from './find';
import { declineOnBoard } from '../board/runs';
import { withRun } from './with-run';
import type { ReadableRun } from '../../record/runs';
import { commandName } from '../../system/command-names';
import { UserError } from '../../system/errors';

/** Ends an escalated run for good, and closes its request. `reason` is for the requester. */
export async function declineRun(name: string, reason = ''): Promise<ReadableRun> {
  refuseInsideStage('`resume --decline`');
  const found = await findReadableRun(name, 'change');
  const { run, record } = found;
  const { status, length } = found.state;
  if (status !== 'escalated' && status !== 'declined') {
    throw new UserError(
      `${run} is ${status}, and only an escalation can be declined. ${commandName('runs', run)} shows where it stands.`,
    );
  }
  const { state } = await withRun(record, undefined, async ({ state: now, journal }) => {
    if (now.length !== length) throw new UserError(`Another process has just resumed ${run}.`);
    if (status === 'escalated') await journal.log({ type: 'stopped', status: 'declined', reason: reason.trim() });
  });
  // A second decline tells a board that the first could not reach.
  await declineOnBoard({ run, record, state });
  return { run, record, state };
}
