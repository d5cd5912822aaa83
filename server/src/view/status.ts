import type { RunState } from '../record/state';
import { buildsRequest } from '../workflows';

/** The status `pr_opened` stands for both. Only a hosted forge has a pull request. */
export const describeFinished = (hasPullRequest: boolean): string =>
  hasPullRequest ? 'Pull request opened' : 'Branch ready';

/** Whether the run was asked to stop after scope, and has. */
export const isSpecReady = (state: RunState): boolean => state.status === 'clear' && buildsRequest(state);

/** A run's status as people read it, in lower case: "branch ready", "blocked". */
export function statusInWords(state: RunState): string {
  if (state.status === 'pr_opened') return describeFinished(state.pull !== undefined).toLowerCase();
  return isSpecReady(state) ? 'spec ready' : state.status;
}
