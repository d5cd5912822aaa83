import type { Answer } from '../../record/events';
import type { Change, Entry } from '../../repo/changes';
import type { Run } from '../run';

/** What the engine takes from an agent's turn. */
export interface TurnResult {
  answer: Answer;
  /** To write into the work, or remove from it. */
  files?: [path: string, content: string | Buffer | Entry | undefined][];
  /** What it changed and its role may not. */
  forbiddenChanges: Change[];
}

/** Reads one role's turn: its answer, and what changed in its checkout. */
export type ReadTurn = (run: Run, text: string, changes: Change[]) => TurnResult | Promise<TurnResult>;

export const NO_ANSWER: Answer = { kind: 'unusable', reason: 'The agent gave an empty answer, and did no work.' };
