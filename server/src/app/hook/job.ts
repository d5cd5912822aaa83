import { fork } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { environmentFor, type DiskState } from './disk-state';
import type { HookEvent, Plan } from './event';
import type { Place } from './place';

const USUAL_SECONDS = 180;
/** With `GRACE_SECONDS`, under the time-outs in the plugin's hooks.json. */
const MOST_SECONDS = { proof: 560, other: 40 };
const GRACE_SECONDS = 15;

/** Work that needs the engine. `folder` is the conversation's. */
export type Job = { place: Place; folder: string } & (
  | { do: 'keep-baseline' }
  | { do: 'check-plans'; plans: Plan[]; canSendBack: boolean }
  | { do: 'judge-stop'; event: Extract<HookEvent, { kind: 'stop' }>; disk: DiskState }
  | { do: 'report-plan'; plan: Plan }
  | { do: 'report-changes'; disk: DiskState }
);

export interface Reply {
  /** What the agent must mend. */
  forAgent?: string;
  /** One line. */
  forPerson?: string;
}

export function timeLimitOf(job: Job): number {
  const wanted = Number(process.env.LINECLEAR_HOOK_SECONDS);
  const isProof = job.do === 'judge-stop' || job.do === 'report-changes';
  return isProof ? Math.min(wanted > 0 ? wanted : USUAL_SECONDS, MOST_SECONDS.proof) : MOST_SECONDS.other;
}

/** Does a job in a process of its own, which can be ended at the time limit, and whose git has the project's environment. */
export async function startJob(job: Job, signal?: AbortSignal): Promise<Reply> {
  const seconds = timeLimitOf(job);
  const program = join(dirname(realpathSync.native(process.argv[1] ?? '')), 'lineclear.js');
  const child = fork(program, ['hook-job'], {
    cwd: job.place.project,
    env: environmentFor(job.place),
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let reply = undefined as Reply | undefined;
  let errors = '';
  child.on('message', (message: Reply) => (reply = message));
  child.stderr?.on('data', (text) => (errors += text));
  const stop = (): void => void child.kill();
  const timers = [setTimeout(stop, seconds * 1000), setTimeout(() => child.kill(9), (seconds + GRACE_SECONDS) * 1000)];
  signal?.addEventListener('abort', stop);
  child.send(job);
  await once(child, 'close').finally(() => timers.forEach(clearTimeout));
  if (reply) return reply;
  throw new Error(child.killed ? `The time limit of ${seconds} seconds came.` : errors.replace(/^lineclear: /, ''));
}
