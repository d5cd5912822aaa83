import { setTimeout as sleep } from 'node:timers/promises';
import { removeCheckouts } from '../../adapters/records';
import { findReadableRun } from './find';
import { UserError } from '../../system/errors';
import type { ProcessId } from '../../record/events';
import { apply } from '../../record/fold';
import { writeEvent } from '../../record/log';
import { endProcess, isAlive, isReplaced } from '../../record/process';
import type { ReadableRun } from '../../record/runs';

const END_WITHIN_MS = 10_000;

export async function cancelRun(name: string): Promise<ReadableRun> {
  const before = (await findReadableRun(name, 'change')).state;
  const isGone = before.status === 'running' && isReplaced(before.process);
  if (
    before.status === 'running' &&
    !isGone &&
    !(await end(before.process, 'SIGTERM')) &&
    !(await end(before.process, 'SIGKILL'))
  ) {
    throw new UserError(`The run's process, ${before.process.pid}, does not end.`);
  }

  const found = await findReadableRun(name);
  const { record, state } = found;
  // A live engine has logged its own stop by now.
  if (isGone || ['interrupted', 'waiting', 'escalated'].includes(state.status)) {
    apply(
      state,
      await writeEvent(record, state.length, {
        type: 'stopped',
        status: 'cancelled',
        reason: 'A person cancelled the run.',
      }),
    );
    await removeCheckouts(record, state);
  }
  return found;
}

async function end(engine: ProcessId, signal: NodeJS.Signals): Promise<boolean> {
  if (isAlive(engine)) endProcess(engine.pid, signal);
  for (let waited = 0; waited < END_WITHIN_MS && isAlive(engine); waited += 50) await sleep(50);
  return !isAlive(engine);
}
