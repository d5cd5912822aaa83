import type { TestAttempt } from './run-tests';

/** One go of a suite. */
export type Go = (again: boolean) => Promise<TestAttempt>;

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
export const secondsOf = (go: Promise<TestAttempt | undefined>): Promise<number> =>
  go.then(
    (attempt) => attempt?.seconds ?? 0,
    () => 0,
  );
