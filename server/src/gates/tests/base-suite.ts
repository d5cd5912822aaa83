import type { Subject } from '../../engine/gate';
import { SetupFailed } from '../../engine/ports';
import { knownAmong } from './old-failures';
import { assessTests } from './reports/assess';
import { runWithRetry, type Retried } from './reports/retry';
import { runTests, type TestAttempt } from './run-tests';
import { bails } from './stops-early';

/** One go of a suite. */
export type Go = (again: boolean) => Promise<TestAttempt>;
export type Result = Retried<TestAttempt> & { isEarlier?: boolean };

export function onBase(subject: Subject, go: Go = (again) => runTests(subject, subject.base, again)): Promise<Result> {
  return subject.once(`tests-base-${subject.base.commit}`, () => recallOrRun(subject, go));
}

/** Later runs get only a result that was green at the first go of the user's own command. */
async function recallOrRun(subject: Subject, go: Go): Promise<Result> {
  const earlier = await subject.baseResults.recall<Result>('tests');
  if (earlier)
    return { ...earlier.value, attempt: { ...earlier.value.attempt, capture: earlier.capture }, isEarlier: true };
  const mayExcuse = subject.config.known_failures.length > 0 && !(await bails({ ...subject, head: subject.base }));
  const excuse = (failures: string[]): string[] => (mayExcuse ? knownAmong(subject, failures) : []);
  const result = await runWithRetry(go, (attempt) => assessTests(attempt, excuse));
  const { attempt, assessment, flake } = result;
  if (assessment.problems.length === 0 && (!flake || attempt.inPlaceOf) && !attempt.modified)
    await subject.baseResults.keep('tests', result, attempt.capture);
  return result;
}

/** A change may be the very fix for a base that cannot be set up. */
export function baseIfItRuns(subject: Subject, go?: Go): Promise<Result | undefined> {
  return onBase(subject, go).catch((error: unknown) => {
    if (error instanceof SetupFailed) return undefined;
    throw error;
  });
}
