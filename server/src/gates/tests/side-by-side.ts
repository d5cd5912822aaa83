import type { Subject } from '../../engine/gate';
import { once } from '../../system/once';
import { listedOnBase } from './base-listing';
import { baseIfItRuns, type Go, type Result } from './base-suite';
import type { RunnerResult } from './reports/results';
import { runTests, type TestAttempt } from './run-tests';

/** Below this share of a time limit, another suite is not why the limit was reached. */
const CROWDING_SHARE = 0.1;

/**
 * The goes of a suite whose first one shares the machine with another suite. `other` settles when that has ended, with
 * its time. A second go waits for it, and a first that the other may have pushed over the time limit is made again.
 */
export function beside(other: () => Promise<number>, go: Go): Go {
  return async (again) => {
    if (again) return other().then(() => go(true));
    const attempt = await go(false);
    const wasCrowded = attempt.timedOut && (await other()) > (attempt.seconds ?? 0) * CROWDING_SHARE;
    return wasCrowded ? go(true) : attempt;
  };
}

/** Also for a go that could not start. */
const secondsOf = (go: Promise<TestAttempt | undefined>): Promise<number> =>
  go.then(
    (attempt) => attempt?.seconds ?? 0,
    () => 0,
  );

/** Work that may go on beside the suites, in the checkout `spare`. It is stopped before a suite runs again. */
export interface Companion {
  start(onHead: Promise<TestAttempt>): void;
  /** Gives the seconds for which it was at work. */
  stop(): Promise<number>;
}

interface Suites {
  head: Go;
  base: () => Promise<Result | undefined>;
  listed: () => Promise<RunnerResult[] | undefined>;
}

/** The base's suite runs only when its result is needed. */
function inTurn(subject: Subject): Suites {
  return {
    head: (again) => runTests(subject, subject.head, again),
    base: once(() => baseIfItRuns(subject)),
    listed: once(() => listedOnBase(subject)),
  };
}

/** The first go of the head's suite runs beside the list of the base's tests, or else beside their first go. */
async function atOnce(subject: Subject, companion?: Companion): Promise<Suites> {
  // This may run the base's `setup`, in the base's checkout.
  await subject.checkouts.open('head', subject.head.commit);
  const first = runTests(subject, subject.head, false);
  const headSeconds = secondsOf(first);
  const alone = async (other: Promise<number> | number): Promise<number> =>
    ((await companion?.stop()) ?? 0) + (await other);
  let hasRun = false as boolean;
  const base = once(() =>
    baseIfItRuns(
      subject,
      beside(
        () => alone(headSeconds),
        (again) => ((hasRun = true), runTests(subject, subject.base, again)),
      ),
    ),
  );
  const listed = listedOnBase(subject, companion && 'spare');
  void Promise.allSettled([listed]).then(() => companion?.start(first));
  const onBase = listed.then(async (runs) => (runs ? undefined : (await base())?.attempt));
  const [baseSeconds] = await Promise.all([secondsOf(onBase), headSeconds]);
  const head: Go = (again) => (again ? runTests(subject, subject.head, true) : first);
  return { head: beside(() => alone(hasRun ? baseSeconds : 0), head), base, listed: () => listed };
}

export async function suitesOf(subject: Subject, companion?: Companion): Promise<Suites> {
  return subject.checkouts.canRunAtOnce() ? atOnce(subject, companion) : inTurn(subject);
}
