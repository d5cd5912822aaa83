import * as z from 'zod';
import { BOARD_STATES, type BoardState } from '../record/board';
import { UserError } from '../system/errors';
import { commandName } from '../system/command-names';

/** Every move that there is. A person makes the first six, and a runner the others. */
export const MOVES = {
  pick: { from: ['open', 'declined'], to: 'queued' },
  requeue: { from: ['blocked'], to: 'queued' },
  resume: { from: ['blocked'], to: 'in_progress' },
  discard: { from: ['blocked'], to: 'open' },
  done: { from: ['pr_opened', 'open', 'queued', 'blocked'], to: 'done' },
  decline: { from: ['blocked', 'open', 'queued'], to: 'declined' },
  claim: { from: ['queued'], to: 'in_progress' },
  block: { from: ['in_progress'], to: 'blocked' },
  deliver: { from: ['in_progress'], to: 'pr_opened' },
} as const satisfies Record<string, { from: readonly BoardState[]; to: BoardState }>;
export type Move = keyof typeof MOVES;

/** Where a request stands. Each move adds one, with the next `step`. */
export const requestStatusSchema = z.object({
  step: z.number(),
  state: z.enum(BOARD_STATES),
  at: z.string(),
  /** Kept here, so that a request that was closed or deleted can still be shown. */
  title: z.string(),
  url: z.string().optional(),
  /** Its rank when it was picked. */
  rank: z.number().optional(),
  /** It was picked with an approval in advance, which the next run takes. */
  allowEdits: z.boolean().optional(),
  reason: z.string().optional(),
  /** Names the claim that holds it, or held it last. */
  claim: z.string().optional(),
  run: z.string().optional(),
  /** What its requesters are told. */
  version: z.string().optional(),
  docs: z.string().optional(),
});
export type RequestStatus = z.infer<typeof requestStatusSchema>;
export type MoveDetails = Partial<Omit<RequestStatus, 'step' | 'state' | 'at'>>;

export const UNPICKED: RequestStatus = { step: 0, state: 'open', at: '', title: '' };

/** A request, as a board lists it. No text here holds an address. */
export interface ListedRequest {
  id: string;
  title: string;
  body: string;
  votes: number;
  url?: string;
  file?: string;
  /** Why it cannot be run. */
  problem?: string;
}

/** A fault of one request, and not of its board. */
export class BadRequest extends UserError {}

const NEXT_STEP_ADVICE: Record<BoardState, (id: string) => string> = {
  open: (id) => `Queue it with ${commandName('pick', id)}.`,
  queued: () => `${commandName('work')} builds it.`,
  in_progress: () => 'Wait for its run to stop.',
  blocked: (id) => `Resume its run, or start afresh with ${commandName('requeue', id)}.`,
  pr_opened: (id) => `Once it is released, say ${commandName('done', id)}.`,
  done: () => 'File a new request for more.',
  declined: (id) => `To build it after all, queue it with ${commandName('pick', id)}.`,
};

/** Throws unless `MOVES` allows the move from the request's state. */
export function statusAfterMove(id: string, standing: RequestStatus, move: Move, details: MoveDetails): RequestStatus {
  const { from, to } = MOVES[move];
  const { state, step } = standing;
  if (!from.some((allowed) => allowed === state))
    throw new UserError(
      `"${id}" is ${state}, and \`${move}\` is for a request that is ${from.join(' or ')}. ${NEXT_STEP_ADVICE[state](id)}`,
    );
  const allowEdits = move === 'claim' ? standing.allowEdits : undefined;
  return {
    ...standing,
    reason: undefined,
    allowEdits,
    ...details,
    step: step + 1,
    state: to,
    at: new Date().toISOString(),
  };
}

/** The order of the queue: by rank, the unranked last, and then as they were queued. */
export function byQueueOrder(
  one: Pick<RequestStatus, 'rank' | 'at'>,
  other: Pick<RequestStatus, 'rank' | 'at'>,
): number {
  return (
    (one.rank ?? Number.MAX_SAFE_INTEGER) - (other.rank ?? Number.MAX_SAFE_INTEGER) || one.at.localeCompare(other.at)
  );
}
