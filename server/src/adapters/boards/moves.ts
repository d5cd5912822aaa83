import { after, MOVES, standingSchema, UNPICKED, type Details, type Move, type Standing } from '../../model/board';
import { messageOf } from '../../model/errors';
import type { BoardBackend } from './backend';

export async function standings({ ledger }: BoardBackend, id?: string): Promise<Map<string, Standing>> {
  return new Map([...(await ledger.read('requests', id))].map(([key, entry]) => [key, standingSchema.parse(entry)]));
}

export async function standingOf(backend: BoardBackend, id: string): Promise<Standing> {
  return (await standings(backend, id)).get(id) ?? UNPICKED;
}

/** Undefined when somebody else has moved the request since `standing` was read. */
export async function tryMove(
  { ledger, source }: BoardBackend,
  id: string,
  standing: Standing,
  move: Move,
  details: Details = {},
): Promise<Standing | undefined> {
  const next = after(id, standing, move, details);
  if (!(await ledger.append('requests', id, next))) return undefined;
  // The state is read from the ledger alone, so a label that cannot be set does not undo the move.
  await source.show?.(id, MOVES[move].from, next.state).catch((error: unknown) => {
    console.error(`lineclear: "${id}" is ${next.state}, but its label could not be set. ${messageOf(error)}`);
  });
  return next;
}
