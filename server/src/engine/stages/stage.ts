import type { Run } from '../run';
import type { Answer } from '../../record/events';
import type { Change } from '../../repo/changes';

/** What the engine takes from an agent's turn. */
export interface TurnResult {
  answer: Answer;
  /** Files made from the answer, to write into the work. Undefined removes one. */
  files?: [path: string, content: string | Buffer | undefined][];
  /** What has changed in the clone, where `build` ran there after the agent. */
  changesAfterBuild?: Change[];
}

/** Reads one role's turn: its answer, and what changed in its checkout. */
export type ReadTurn = (run: Run, text: string, changes: Change[]) => TurnResult | Promise<TurnResult>;

export const NO_ANSWER: Answer = { kind: 'unusable', reason: 'The agent gave an empty answer, and did no work.' };
