import type { Attempt, Assessment } from './assess';
import { listOf } from '../../wording';
import { without } from './results';

export interface Retried<Go extends Attempt> {
  attempt: Go;
  assessment: Assessment;
  /** What to disclose, when the first go failed and the second did not. */
  flake?: string;
}

/** Runs the tests, and once more if they fail. */
export async function runWithRetry<Go extends Attempt>(
  runTests: (again: boolean) => Promise<Go>,
  assess: (attempt: Go) => Assessment | Promise<Assessment>,
): Promise<Retried<Go>> {
  const firstAttempt = await runTests(false);
  const first = await assess(firstAttempt);
  if (!first.worthRepeating) return { attempt: firstAttempt, assessment: first };

  const attempt = await runTests(true);
  const assessment = await assess(attempt);
  if (assessment.problems.length > 0) return { attempt, assessment };
  const names = without(first.failures ?? [], first.setAside);
  if (attempt.inPlaceOf !== undefined) {
    const what = names.length > 0 ? listOf(names) : 'The tests';
    const flake = `${what} failed under \`${attempt.inPlaceOf}\`, by the added flag or by chance, and passed under the command as it is given.`;
    return { attempt, assessment, flake };
  }
  const flake =
    names.length > 0
      ? `Flaky: ${listOf(names)} failed, then passed when run once more.`
      : `Flaky: the tests failed, then passed when run once more. The first time: ${first.problems.join(' ')}`;
  return { attempt, assessment, flake };
}
