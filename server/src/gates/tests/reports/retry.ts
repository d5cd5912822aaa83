import type { Attempt, Judgement } from './assess';
import { listOf } from './wording';
import { without } from './results';

export interface Settled<Go extends Attempt> {
  attempt: Go;
  judgement: Judgement;
  /** What to disclose, when the first go failed and the second did not. */
  flake?: string;
}

/** Runs the tests, and once more if they fail. */
export async function settle<Go extends Attempt>(
  go: (again: boolean) => Promise<Go>,
  assess: (attempt: Go) => Judgement | Promise<Judgement>,
): Promise<Settled<Go>> {
  const firstAttempt = await go(false);
  const first = await assess(firstAttempt);
  if (!first.worthRepeating) return { attempt: firstAttempt, judgement: first };

  const attempt = await go(true);
  const judgement = await assess(attempt);
  if (judgement.problems.length > 0) return { attempt, judgement };
  const names = without(first.failures ?? [], first.setAside);
  const flake =
    names.length > 0
      ? `Flaky: ${listOf(names)} failed, then passed when run once more.`
      : `Flaky: the tests failed, then passed when run once more. The first time: ${first.problems.join(' ')}`;
  return { attempt, judgement, flake };
}
