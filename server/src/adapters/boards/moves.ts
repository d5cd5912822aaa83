import {
  statusAfterMove,
  requestStatusSchema,
  UNPICKED,
  type MoveDetails,
  type Move,
  type RequestStatus,
} from '../../model/board';
import { messageOf } from '../../system/errors';
import type { BoardBackend } from './backend';

export async function requestStatuses({ ledger }: BoardBackend, id?: string): Promise<Map<string, RequestStatus>> {
  return new Map(
    [...(await ledger.read('requests', id))].map(([key, entry]) => [key, requestStatusSchema.parse(entry)]),
  );
}

export async function requestStatusOf(backend: BoardBackend, id: string): Promise<RequestStatus> {
  return (await requestStatuses(backend, id)).get(id) ?? UNPICKED;
}

/**
 * Each status has a number, one above the last, and the ledger takes each number once. So this gives undefined when somebody
 * else has moved the request since `current` was read.
 */
export async function tryMove(
  { ledger, source }: BoardBackend,
  id: string,
  current: RequestStatus,
  move: Move,
  details: MoveDetails = {},
): Promise<RequestStatus | undefined> {
  const next = statusAfterMove(id, current, move, details);
  if (!(await ledger.append('requests', id, next))) return undefined;
  // The state is read from the ledger alone, so a label that cannot be set does not undo the move.
  await source.show?.(id, current.state, next.state).catch((error: unknown) => {
    console.error(`lineclear: "${id}" is ${next.state}, but its label could not be set. ${messageOf(error)}`);
  });
  return next;
}
