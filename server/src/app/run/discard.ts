import { rm } from 'node:fs/promises';
import { reportDeadClaims } from '../../adapters/boards/claims';
import { readPinned } from '../../adapters/records';
import { messageOf } from '../../system/errors';
import { checkoutsFolder } from '../../record/home';
import type { ReadableRun, RunOnDisk } from '../../record/runs';
import { markSupersededBy } from '../../record/superseded';
import { openBoard } from '../board/open';

/** A request that was blocked by this run is open again. It is not queued, since only a person's pick starts a run. */
async function reopenRequest({ run, record, state }: ReadableRun): Promise<string[]> {
  const { claim, config } = await readPinned(record);
  if (claim === undefined) return [];
  const { project, request } = state.started;
  const { board, humanActions } = await openBoard(project, config);
  const standing = (await reportDeadClaims(board, project, request.id)).get(request.id);
  if (standing?.state !== 'blocked' || standing.claim !== claim || standing.run !== run) return [];
  await humanActions('`discard`').move(request.id, 'discard', { run: undefined, claim: undefined });
  return [`The request ${request.id} is open again.`];
}

/** Removes a stopped run, whether or not its board can be reached. Gives what became of its request, if anything. */
export async function discardRun(found: RunOnDisk): Promise<string[]> {
  const notes = found.state
    ? await reopenRequest(found).catch((error: unknown) => [`The board was not told. ${messageOf(error)}`])
    : [];
  await markSupersededBy(found.record);
  for (const folder of [checkoutsFolder(found.record), found.record])
    await rm(folder, { recursive: true, force: true });
  return notes;
}
