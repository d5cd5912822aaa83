import { once } from 'node:events';
import { doJob } from '../../app/hook/do-job';
import type { Job } from '../../app/hook/job';
import { UserError } from '../../system/errors';

export async function hookJob(): Promise<void> {
  if (!process.connected) throw new UserError('Only the hook starts this command.');
  const [job] = (await once(process, 'message')) as [Job];
  // The agent ends the hook when the person interrupts it.
  const abandoned = new AbortController();
  process.once('disconnect', () => abandoned.abort()).channel?.unref();
  const reply = await doJob(job, abandoned.signal);
  abandoned.signal.throwIfAborted();
  process.send?.(reply);
}
