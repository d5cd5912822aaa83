import type { Subject } from '../../engine/gate';
import type { Checkouts } from '../../engine/ports';
import { isRequestFile } from '../request-files';
import { runTests, type TestAttempt } from './run-tests';

const attempts = new WeakMap<Checkouts, Map<string, TestAttempt>>();

const keyOf = (subject: Subject): string =>
  JSON.stringify(subject.changes.filter(({ path }) => !isRequestFile(subject, path)));

export function rememberHeadTests(subject: Subject, attempt: TestAttempt): void {
  const known = attempts.get(subject.checkouts) ?? new Map<string, TestAttempt>();
  attempts.set(subject.checkouts, known.set(keyOf(subject), attempt));
}

/** Whether this process has run the suite on this code, so that its checkout is ready. */
export const wasTestedHere = (subject: Subject): boolean =>
  Boolean(attempts.get(subject.checkouts)?.has(keyOf(subject)));

/** What the gate `tests` saw of this code. The suite runs again only in a process where that gate has not. */
export async function testsOnHead(subject: Subject): Promise<TestAttempt> {
  const known = attempts.get(subject.checkouts)?.get(keyOf(subject));
  if (known) return known;
  const first = await runTests(subject, subject.head, false);
  const attempt = first.failedWithFlag === undefined ? first : await runTests(subject, subject.head, true);
  rememberHeadTests(subject, attempt);
  return attempt;
}
