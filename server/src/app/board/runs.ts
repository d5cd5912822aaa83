import { existsSync } from 'node:fs';
import { appendFile, realpath } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { reportDeadClaims, describeStop, reportOutcome, removeClaim, saveClaim } from '../../adapters/boards/claims';
import { notify } from '../../adapters/notices/notify';
import { reserveRunNumber, readPinned } from '../../adapters/records';
import { openBoard } from './open';
import { planRun, type RunInputs } from '../run/start';
import type { Pinned } from '../../engine/pinned';
import { loadConfig } from '../../lint/project';
import { MOVES, UNPICKED, type ListedRequest, type RequestStatus } from '../../model/board';
import type { Config } from '../../model/config';
import { messageOf, UserError } from '../../system/errors';
import { REQUESTS_FOLDER } from '../../model/layout';
import { RECORD_FILES } from '../../record/files';
import type { ReadableRun } from '../../record/runs';
import { shellWord } from '../../system/shell-word';
import { buildsRequest } from '../../workflows';
import { commandName } from '../../system/command-names';

// Keeps a request's state on the board in step with its run.

function alreadyRunning(id: string, { reason }: RequestStatus): UserError {
  return new UserError(
    `"${id}" is already running. ${reason ?? ''} If that run is dead, free it with ${commandName('requeue', shellWord(id), '--force')}.`,
  );
}

/** The name by which the board may know what was given to `run`. Undefined for a file outside the board. */
async function nameOnBoard(given: string, cwd: string, project: string, config: Config): Promise<string | undefined> {
  if (config.board.kind !== 'folder') return /^(#?\d+|https?:\/\/.*)$/.test(given) ? given : undefined;
  const file = resolve(cwd, given);
  if (!extname(given) || !existsSync(file)) return given;
  return (await realpath(dirname(file))) === join(project, REQUESTS_FOLDER) ? basename(file) : undefined;
}

/** Claims a request of the board, and gives its new record. One that is not queued is picked or requeued first. */
export async function startFromBoard(start: RunInputs, given: string, cwd: string): Promise<string | undefined> {
  const { project, config } = start;
  const name = await nameOnBoard(given, cwd, project, config);
  if (name === undefined) return undefined;
  const { board, humanActions } = await openBoard(project, config);
  const known = board.idOf(name);
  if (config.board.kind === 'folder' && (known === undefined || !(await board.read(known)))) return undefined;
  const request = await board.readRunnable(name);
  const { id, url } = request;
  await reserveRunNumber(project, id);
  // What would stop any run is found before the request is moved.
  const { title, record } = await planRun(start, request);

  let standing = (await reportDeadClaims(board, project, id)).get(id) ?? UNPICKED;
  if (standing.state === 'in_progress') throw alreadyRunning(id, standing);
  if (standing.state === 'pr_opened' || standing.state === 'done')
    return record({
      notice: `The board has this request as ${standing.state === 'done' ? 'done' : 'ready for review'}, and that stays.`,
    });
  if (standing.state !== 'queued') {
    const move = standing.state === 'blocked' ? 'requeue' : 'pick';
    standing = await humanActions('Running a request that is not queued').move(id, move, { title, url });
  }
  const claim = await saveClaim(project);
  if (!(await board.claim(id, standing, claim))) {
    await removeClaim(project, claim.claim);
    throw alreadyRunning(id, await board.status(id));
  }
  return record({ ...claim, allowEdits: standing.allowEdits });
}

/** Takes a run's request back from wherever it was left, unless another run has it. */
export async function resumeOnBoard({ record, state }: ReadableRun): Promise<void> {
  const { claim, config } = await readPinned(record);
  if (claim === undefined) return;
  const { project, request } = state.started;
  const { board, humanActions } = await openBoard(project, config);
  let standing = (await reportDeadClaims(board, project, request.id)).get(request.id) ?? UNPICKED;
  if (standing.state === 'in_progress' && standing.claim !== claim) throw alreadyRunning(request.id, standing);
  // It is open again once a later run has been discarded.
  if (standing.state === 'open')
    standing = await humanActions('`resume`').move(request.id, 'pick', { title: request.title });
  const again = await saveClaim(project, claim);
  if (standing.state === 'blocked') await humanActions('`resume`').move(request.id, 'resume', again);
  if (standing.state === 'queued' && !(await board.claim(request.id, standing, again)))
    throw alreadyRunning(request.id, await board.status(request.id));
}

/** Closes the request of a run that a person has declined, unless it has moved on. */
export async function declineOnBoard({ run, record, state }: ReadableRun): Promise<void> {
  const { claim, config } = await readPinned(record);
  if (claim === undefined) return;
  const { project, request } = state.started;
  const { board, humanActions } = await openBoard(project, config);
  const standing = (await reportDeadClaims(board, project, request.id)).get(request.id) ?? UNPICKED;
  if (!MOVES.decline.from.some((from) => from === standing.state)) return;
  const reason = state.stop?.reason || undefined;
  await humanActions('`resume --decline`').move(request.id, 'decline', { title: request.title, reason, run });
}

export interface Revised {
  /** The request as the board has it now, if it can be read. */
  read(): Promise<ListedRequest | undefined>;
  /** Claims it for the new run. Absent when the board waits for no run of it. */
  claim?: () => Promise<string>;
}

/** The board's side of `revise`. A blocked or requeued request goes back to `in_progress`, as on a resume. */
export async function reviseOnBoard(project: string, config: Config, id: string): Promise<Revised | undefined> {
  if (config.board.kind !== 'folder' && !/^\d+$/.test(id)) return undefined;
  const { board, humanActions } = await openBoard(project, config);
  const standing = (await reportDeadClaims(board, project, id)).get(id) ?? UNPICKED;
  if (standing.state === 'in_progress') throw alreadyRunning(id, standing);
  const read = (): Promise<ListedRequest | undefined> =>
    board.read(id).then((found) => (found?.problem ? undefined : found));
  if (standing.state !== 'blocked' && standing.state !== 'queued') return { read };
  return {
    read,
    async claim() {
      const noted = await saveClaim(project);
      if (standing.state === 'blocked') await humanActions('`revise`').move(id, 'resume', noted);
      else if (!(await board.claim(id, standing, noted))) throw alreadyRunning(id, await board.status(id));
      return noted.claim;
    },
  };
}

/** Tells the board, and then a person, that a run has stopped. Neither can change how it ended. */
export async function afterStop(stopped: ReadableRun, { claim, config }: Pinned, isNews: boolean): Promise<void> {
  const { run, record, state } = stopped;
  const { project, request, scripted } = state.started;
  const faults: string[] = [];
  try {
    if (claim !== undefined) await reportOutcome((await openBoard(project, config)).board, project, request.id, claim);
  } catch (error) {
    faults.push(
      `The board was not told how ${run} ended. ${commandName('requests')} will tell it. ${messageOf(error)}`,
    );
    console.error(`lineclear: ${faults[0]}`);
  }
  if (isNews && buildsRequest(state) && state.status !== 'cancelled' && state.status !== 'declined') {
    // A webhook's address is a secret, so it is never pinned.
    const current = (await loadConfig(project).catch(() => undefined))?.config ?? config;
    const outcome = `${state.status === 'pr_opened' ? 'ready for review. ' : ''}${describeStop(stopped)}`;
    const message = `${run} (${request.title})${scripted ? ', by a scripted agent' : ''}: ${outcome}`;
    faults.push(...(await notify(current, project, { event: state.status, message, request: request.id, run })));
  }
  // A detached run has no terminal.
  for (const fault of faults)
    await appendFile(join(record, RECORD_FILES.activity), `${fault}\n`).catch(() => undefined);
}
