import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { RequestStatus } from '../../model/board';
import type { ProcessId } from '../../record/events';
import { isNewerRecord } from '../../record/log';
import { identify, isAlive } from '../../record/process';
import { listRecords, readRun, type ReadableRun, type RunOnDisk } from '../../record/runs';
import { workflowRunId } from '../forges/actions-runner';
import { readPinned } from '../records';
import type { Board } from './board';
import { boardFolder } from './backend';
import { renameWhenFree } from '../../system/rename';
import { requestKeyOf } from '../../record/superseded';

// A claim is written to a file on this machine before it is made on the board, and its run records it. So if a process
// dies, the next command here can find the claim's run, and report how it ended.

const MAX_REASON_LENGTH = 2000;

export interface BoardClaim {
  claim: string;
  reason: string;
}

const claimFile = (project: string, claim: string): string =>
  join(boardFolder(project), 'claims', `${encodeURIComponent(claim)}.json`);

/** Records on this machine that this process is about to hold a claim. */
export async function saveClaim(project: string, claim: string = randomUUID()): Promise<BoardClaim> {
  const note = claimFile(project, claim);
  await mkdir(dirname(note), { recursive: true });
  await writeFile(`${note}.${process.pid}`, JSON.stringify(identify()), { flush: true });
  await renameWhenFree(`${note}.${process.pid}`, note);
  const job = workflowRunId();
  // The machine's name is left out: it is often a person's, and a hosted board may be public.
  return { claim, reason: `Claimed ${job ? `by workflow run ${job} ` : ''}at ${new Date().toISOString()}.` };
}

export function removeClaim(project: string, claim: string): Promise<void> {
  return rm(claimFile(project, claim), { force: true });
}

/** Undefined for another machine's claim. */
export async function claimHolder(project: string, claim = ''): Promise<ProcessId | undefined> {
  const note = await readFile(claimFile(project, claim), 'utf8').catch(() => undefined);
  return note === undefined ? undefined : (JSON.parse(note) as ProcessId);
}

/** The claim's run; failing that, a newer release's run of the request, which may be it. */
async function runOf(project: string, id: string, claim: string): Promise<RunOnDisk | undefined> {
  let newer: string | undefined;
  for (const record of await listRecords(project)) {
    if (requestKeyOf(basename(record)) !== id) continue;
    if ((await readPinned(record).catch(() => undefined))?.claim === claim) {
      const found = await readRun(record);
      if (found.state || found.newer) return found;
    } else if (await isNewerRecord(record).catch(() => false)) newer = record;
  }
  return newer === undefined ? undefined : readRun(newer);
}

/** One line on where a stopped run stands. */
export function describeStop({ state }: ReadableRun): string {
  const { status, stage, stop, branch, pull } = state;
  if (status === 'pr_opened') return pull ? `Its pull request is ${pull.url}` : `Its branch is ${branch}.`;
  if (status === 'clear') return 'Its spec waits for a person to read it.';
  const why = stop?.reason ?? 'Its process died.';
  return `${status} at ${stage}${stop?.gate ? `, by the gate ${stop.gate}` : ''}: ${why}`.slice(0, MAX_REASON_LENGTH);
}

/** Reports to the board how a claim's run ended, unless it is still running. `otherwise` is for a claim with no run. */
export async function reportOutcome(
  board: Board,
  project: string,
  id: string,
  claim: string,
  otherwise = 'The process that claimed it died, and left no run.',
): Promise<void> {
  const found = await runOf(project, id, claim);
  if (found && (!found.state || found.state.status === 'running')) return;
  const move = found?.state.status === 'pr_opened' ? 'deliver' : 'block';
  const reason = found ? describeStop(found) : otherwise.slice(0, MAX_REASON_LENGTH);
  await board.release(id, claim, move, { reason, run: found?.run });
  await removeClaim(project, claim);
}

/** Reports the outcome of each claim whose process on this machine has died. Nothing is requeued. Gives the statuses afterwards. */
export async function reportDeadClaims(
  board: Board,
  project: string,
  id?: string,
): Promise<Map<string, RequestStatus>> {
  const standings = await board.statuses(id);
  for (const [each, { state, claim }] of standings) {
    const holder = state === 'in_progress' && (await claimHolder(project, claim));
    if (!claim || !holder || isAlive(holder)) continue;
    await reportOutcome(board, project, each, claim);
    standings.set(each, await board.status(each));
  }
  return standings;
}
