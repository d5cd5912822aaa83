import { once } from 'node:events';
import { reportDeadClaims, describeStop, reportOutcome, removeClaim, saveClaim } from '../../adapters/boards/claims';
import { isBranchTaken } from '../../adapters/forges/connection';
import { notify } from '../../adapters/notices/notify';
import { requireAgents } from '../doctor/session';
import { openBoard, type BoardContext } from './open';
import { SharedBudget } from './shared-budget';
import { spawnRunProcess } from '../run/hand-over';
import { pinRun } from '../run/pin';
import { withCancel } from '../run/signals';
import { prepareStart, recordRun, type RunInputs } from '../run/start';
import { branchFor } from '../../engine/run';
import { BadRequest } from '../../model/board';
import { messageOf } from '../../system/errors';
import { spentUsd } from '../../record/cost';
import { writeEvent } from '../../record/log';
import { endChild } from '../../record/process';
import { readRun, type ReadableRun } from '../../record/runs';

export interface WorkOptions {
  jobs: number;
  max?: number;
  budget?: number;
}

/** What one `work` command did. */
export interface QueueWork {
  runs: ReadableRun[];
  /** How many requests were blocked before a run could start. */
  unstarted: number;
  budget: SharedBudget;
  /** The run whose stop would have met every later request too. */
  haltedBy?: string;
}

interface Listener {
  say: Say;
  /** Called before an error is thrown too, so that the runs that did end are never left out. */
  onEnd: (runs: ReadableRun[]) => void;
}
type Say = (line: string) => void;

/** Builds the queued requests, `jobs` at a time. `left` is how many are still queued. */
export async function workQueue(options: WorkOptions, { say, onEnd }: Listener): Promise<QueueWork & { left: number }> {
  const context = await openBoard();
  const start = await prepareStart(context.project);
  const { config } = start;
  const standings = await reportDeadClaims(context.board, context.project);
  // Found before the first claim, so that no request is blocked for it.
  await pinRun({ ...start, request: { id: '', title: '', body: '' } });
  if ([...standings.values()].some(({ state }) => state === 'queued')) await requireAgents(start, start.base.commit);

  const budget = new SharedBudget(options.budget ?? config.budget.work_usd, config.budget.usd);
  const queue: QueueWork = { runs: [], unstarted: 0, budget };
  let [taken, hasFailed] = [0, false];
  const worker = async (signal: AbortSignal): Promise<void> => {
    while (await budget.reserve()) {
      let cost: number | undefined;
      try {
        const mayGoOn = !hasFailed && !queue.haltedBy && !signal.aborted && taken++ < (options.max ?? Infinity);
        if (mayGoOn) cost = await buildNext(context, start, queue, signal, say);
      } catch (error) {
        hasFailed = true;
        throw error;
      } finally {
        budget.release(cost ?? 0);
      }
      if (cost === undefined) return;
    }
  };
  const results = await withCancel((signal) =>
    Promise.allSettled(Array.from({ length: options.jobs }, () => worker(signal))),
  );
  onEnd(queue.runs);
  for (const result of results) if (result.status === 'rejected') throw result.reason;
  const left = [...(await context.board.statuses()).values()].filter(({ state }) => state === 'queued').length;
  return { ...queue, left };
}

/** Builds the next queued request. Gives what it cost, or undefined when the queue is empty. */
async function buildNext(
  { board, project }: BoardContext,
  start: RunInputs,
  queue: QueueWork,
  signal: AbortSignal,
  say: Say,
): Promise<number | undefined> {
  const details = await saveClaim(project);
  const { claim } = details;
  const id = await board.claimNext(details);
  if (id === undefined) return void (await removeClaim(project, claim));
  let record: string;
  try {
    const { allowEdits } = await board.status(id);
    record = await recordRun(start, await board.readRunnable(id), { claim, usd: queue.budget.share, allowEdits });
  } catch (error) {
    await reportOutcome(board, project, id, claim, messageOf(error));
    if (!(error instanceof BadRequest)) throw error;
    say(`${id}: blocked. ${error.message}`);
    await notify(start.config, project, { event: 'blocked', message: `${id}: ${error.message}`, request: id });
    queue.unstarted++;
    return 0;
  }
  say(`${id}: started.`);
  const found = await runInOwnProcess(record, signal);
  queue.runs.push(found);
  // Any other stop is told by the run's own process.
  if (found.state.status === 'interrupted') {
    const message = `${found.run} (${found.state.started.request.title}): ${describeStop(found)}`;
    await notify(start.config, project, { event: 'interrupted', message, request: id, run: found.run });
  }
  say(`${found.run}: ${found.state.status === 'pr_opened' ? 'ready for review. ' : ''}${describeStop(found)}`);
  // A branch left from an earlier run fails preflight for this request alone.
  const hasOldBranch =
    found.state.stage === 'preflight' &&
    (await isBranchTaken(start.config.forge, start.repository, branchFor(id)).catch(() => false));
  if (!hasOldBranch && wouldStopEveryRun(found)) queue.haltedBy ??= found.run;
  await reportOutcome(board, project, id, claim);
  return spentUsd(found.state.turns);
}

/** Whether the run stopped for a cause that every request would meet. Going on would only block the whole queue. */
export function wouldStopEveryRun({ state }: ReadableRun): boolean {
  const { status, stage, stop } = state;
  // One pull request's CI or reviewer may be slow. A forge that is gone fails the next preflight.
  if (status === 'waiting') return stop?.gate !== 'ci';
  return stage === 'preflight';
}

/** Each run has a process of its own, as a detached one has. */
async function runInOwnProcess(record: string, signal: AbortSignal): Promise<ReadableRun> {
  const child = await spawnRunProcess(record, (event) => writeEvent(record, 1, event));
  const cancel = (): void => endChild(child);
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  await once(child, 'exit');
  signal.removeEventListener('abort', cancel);
  const found = await readRun(record);
  if (!found.state) throw new Error(`The record of ${found.run} cannot be read: ${found.unreadable}`);
  return found;
}
