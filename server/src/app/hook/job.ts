import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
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
  const program = join(dirname(realpathSync(process.argv[1] ?? '')), 'lineclear.js');
  const child = spawn(process.execPath, [program, 'hook-job'], {
    cwd: job.place.project,
    env: environmentFor(job.place),
    stdio: ['pipe', 'pipe', 'pipe'],
    windowsHide: true,
  });
  const stop = (): void => void child.kill();
  const timers = [setTimeout(stop, seconds * 1000), setTimeout(() => child.kill(9), (seconds + GRACE_SECONDS) * 1000)];
  signal?.addEventListener('abort', stop);
  child.stdin.on('error', stop).end(JSON.stringify(job));
  try {
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    if (child.exitCode === 0) return JSON.parse(output) as Reply;
    throw new Error(child.killed ? `The time limit of ${seconds} seconds came.` : errors.replace(/^lineclear: /, ''));
  } finally {
    timers.forEach(clearTimeout);
  }
}
