import { once } from 'node:events';
import { reportDeadClaims, describeStop, reportOutcome, forgetClaim, noteClaim } from '../../adapters/boards/claims';
import { notify } from '../../adapters/notices/notify';
import { runtimeObstacle } from '../../adapters/runtimes/probe';
import { branchFor } from '../../engine/run';
import { BadRequest } from '../../model/board';
import { runtimeFor } from '../../model/config';
import { messageOf, UserError } from '../../model/errors';
import { describeCost, spentUsd } from '../../record/cost';
import { writeEvent } from '../../record/log';
import { RUN_ROLES } from '../../workflows/names';
import { readRun, summarise, type ReadableRun } from '../../record/runs';
import { openBoard, type BoardContext } from '../../app/board/open';
import { notifyOnError } from '../../app/board/unattended';
import { SharedBudget } from '../../app/board/shared-budget';
import { refuseInsideStage } from '../../app/run/find';
import { handOver } from '../../app/run/hand-over';
import { exitCodeOf } from '../run/outcome';
import { pinRun } from '../../app/run/pin';
import { SIGNALS } from '../../app/run/signals';
import { prepareStart, recordRun, type Start } from '../../app/run/start';
import { plain } from '../run/terminal';
import { endChild } from '../../record/process';
import { commandName } from '../../system/command-names';

interface Options {
  jobs: number;
  max?: number;
  budget?: number;
  json?: boolean;
}

/** A fault that would meet every request alike. Going on would only block the whole queue. */
export function stopsAll({ state }: ReadableRun): boolean {
  const { status, stage, stop, started } = state;
  // One pull request's CI or reviewer may be slow. A forge that is gone fails the next preflight.
  if (status === 'waiting') return stop?.gate !== 'ci';
  return stage === 'preflight' && !stop?.reason.includes(branchFor(started.request.id));
}

/** Each run has a process of its own, as a detached one has. */
async function build(record: string, signal: AbortSignal): Promise<ReadableRun> {
  const child = await handOver(record, (event) => writeEvent(record, 1, event));
  const cancel = (): void => endChild(child);
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  await once(child, 'exit');
  signal.removeEventListener('abort', cancel);
  const found = await readRun(record);
  if (!found.state) throw new Error(`The record of ${found.run} cannot be read: ${found.unreadable}`);
  return found;
}

async function drain({ board, project }: BoardContext, start: Start, options: Options): Promise<void> {
  const { budget } = start.config;
  const sharedBudget = new SharedBudget(options.budget ?? budget.work_usd, budget.usd);
  const say = (line: string): void => console[options.json ? 'error' : 'log'](plain(line));
  const cancel = new AbortController();
  for (const name of SIGNALS) process.on(name, () => cancel.abort());
  const runs: ReadableRun[] = [];
  const ends: string[] = [];
  let [taken, unstarted, halted] = [0, 0, false];

  /** Gives what it cost, or undefined when the queue is empty. */
  async function next(): Promise<number | undefined> {
    const details = await noteClaim(project);
    const { claim } = details;
    const id = await board.claimNext(details);
    if (id === undefined) return void (await forgetClaim(project, claim));
    let record: string;
    try {
      record = await recordRun(start, await board.readWhole(id), { claim, usd: sharedBudget.share });
    } catch (error) {
      await reportOutcome(board, project, id, claim, messageOf(error));
      if (!(error instanceof BadRequest)) throw error;
      say(`${id}: blocked. ${error.message}`);
      await notify(start.config, project, { event: 'blocked', message: `${id}: ${error.message}`, request: id });
      unstarted++;
      return 0;
    }
    say(`${id}: started.`);
    const found = await build(record, cancel.signal);
    runs.push(found);
    // Any other stop is told by the run's own process.
    if (found.state.status === 'interrupted') {
      const message = `${found.run} (${found.state.started.request.title}): ${describeStop(found)}`;
      await notify(start.config, project, { event: 'interrupted', message, request: id, run: found.run });
    }
    say(`${found.run}: ${found.state.status === 'pr_opened' ? 'ready for review. ' : ''}${describeStop(found)}`);
    if (stopsAll(found)) {
      halted = true;
      ends.push(`No more were started, since what stopped ${found.run} would stop them too.`);
    }
    await reportOutcome(board, project, id, claim);
    return spentUsd(found.state.turns);
  }

  async function job(): Promise<void> {
    while (await sharedBudget.reserve()) {
      let cost: number | undefined;
      try {
        if (!halted && !cancel.signal.aborted && taken++ < (options.max ?? Infinity)) cost = await next();
      } catch (error) {
        halted = true;
        throw error;
      } finally {
        sharedBudget.release(cost ?? 0);
      }
      if (cost === undefined) return;
    }
  }

  const results = await Promise.allSettled(Array.from({ length: options.jobs }, job));
  if (options.json) console.log(JSON.stringify(runs.map(summarise), null, 2));
  for (const result of results) if (result.status === 'rejected') throw result.reason;

  const left = [...(await board.standings()).values()].filter(({ state }) => state === 'queued').length;
  const opened = runs.filter(({ state }) => state.status === 'pr_opened').length;
  const cost = describeCost(runs.flatMap(({ state }) => state.turns));
  if (left > 0 && sharedBudget.isSpent)
    ends.push(`What is left of $${sharedBudget.total} would not cover another run's $${sharedBudget.share}.`);
  const count = runs.length + unstarted;
  const scripted = runs.some(({ state }) => state.started.scripted) ? ' The agent is scripted.' : '';
  say(
    count + left === 0
      ? `The queue is empty. ${commandName('pick', 'ID')} adds to it.`
      : `${opened} of ${count} ready for review (${cost}), and ${left} still queued.${scripted}`,
  );
  if (opened < runs.length) say(`${commandName('runs', 'RUN')} shows why one stopped, and how to go on.`);
  for (const line of ends) say(line);
  const codes = [...runs.map(({ state }) => exitCodeOf(state)), unstarted > 0 ? 1 : 0];
  process.exitCode = [2, 3, 1].find((code) => codes.includes(code)) ?? 0;
}

export async function work(options: Options): Promise<void> {
  refuseInsideStage('`work`');
  await notifyOnError('work', async () => {
    const context = await openBoard();
    const start = await prepareStart(context.project);
    const { config } = start;
    const standings = await reportDeadClaims(context.board, context.project);
    // Found before the first claim, so that no request is blocked for it.
    await pinRun({ ...start, request: { id: '', title: '', body: '' } });
    const roles = RUN_ROLES.filter((role) => role !== 'document' || config.docs.target !== 'none');
    const isDue = [...standings.values()].some(({ state }) => state === 'queued');
    for (const runtime of new Set(isDue ? roles.map((role) => runtimeFor(config, role)) : [])) {
      const obstacle = await runtimeObstacle(runtime, config.sandbox);
      if (obstacle) throw new UserError(obstacle);
    }
    await drain(context, start, options);
  });
}
