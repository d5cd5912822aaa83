import { suiteOf } from '../../../engine/check-suite';
import type { Subject } from '../../../engine/gate';
import type { AcceptanceItem } from '../../../model/acceptance';
import { hasSuite } from '..';
import { onBase } from '../base-suite';
import { describeUnloaded } from '../fails-before';
import { testsOnBaseSource, type BaseSourceResult } from '../on-base-source';
import { total } from '../reports/results';
import type { TestAttempt } from '../run-tests';
import { emptyOutcome, endOf, findingFor, foundFor, itemsWithTests, runOf, type TestsOutcome } from './items';

export const MISSING =
  "is missing, skipped or never collected. Give a test exactly that title, in a file that the project's test command runs.";

/** What an item's tests did on the base's source. */
type Before = 'failed' | 'passed' | 'skipped' | 'did not load' | 'was not reached' | 'did not run' | 'unnamed';

/** With the change's test files over the base, an ordinary item's tests do not pass, and an `(unchanged)` item's do. */
export async function namedTestsOnBase(subject: Subject): Promise<TestsOutcome> {
  const outcome = emptyOutcome();
  const items = itemsWithTests(subject);
  if (items.length === 0) return outcome;
  if (!hasSuite(subject)) return leaveToChecks(subject, items, 'the config says `tests: none`', outcome);

  const result = await testsOnBaseSource(subject);
  const { attempt } = result;
  if (attempt.timedOut) {
    const message = "The suite ran out of time on the base's source, and a time-out proves nothing. Limit each wait.";
    return { ...outcome, findings: [{ message, capture: attempt.capture }] };
  }
  const unnamed: AcceptanceItem[] = [];
  for (const item of items) {
    const [before, shownBy] = await beforeOf(subject, item, result);
    const fault = faultOf(subject, item, before, result);
    if (before === 'unnamed') unnamed.push(item);
    else if (fault) outcome.findings.push(findingFor(item, attempt, fault));
    else if (before === 'was not reached')
      outcome.disclosures.push(`On the base, the suite stopped at a failure before the test of item ${item.number}.`);
    else outcome.runs.push(runOf(item, 'base', shownBy, before));
    if (before === 'did not load' && (await passesOnPlainBase(subject, item)))
      outcome.disclosures.push(
        `Item ${item.number} names an old test, which passes on the base. Its changed file does not load there, so nothing shows that it needs the change.`,
      );
  }
  if (outcome.findings.length > 0) return { ...outcome, findings: [...outcome.findings, endOf(attempt)] };
  const why = "the suite's output does not name the tests that pass, and the config has no `test_report` that does";
  return leaveToChecks(subject, unnamed, why, outcome);
}

async function beforeOf(
  subject: Subject,
  item: AcceptanceItem,
  result: BaseSourceResult,
): Promise<[Before, TestAttempt]> {
  const { attempt, failures, unloaded } = result;
  const found = foundFor(item, attempt);
  if (found.includes('failed') && failures.length > 0) return ['failed', attempt];
  if (found.every((one) => one === 'passed')) return ['passed', attempt];
  if (found.includes('skipped')) return ['skipped', attempt];
  if (found.includes('unnamed')) return ['unnamed', attempt];
  if (!unloaded && failures.length === 0) return ['did not run', attempt];

  const old = (await onBase(subject)).attempt;
  // An old test that the change's files kept from running has passed on the base all the same.
  if (item.kind === 'unchanged' && (await passesOnPlainBase(subject, item))) return ['passed', old];
  if (unloaded) return ['did not load', attempt];
  const isItemsFailure = itemsWithTests(subject).some((other) => foundFor(other, attempt).includes('failed'));
  const ran = total(attempt.report.runs, 'passed') + failures.length;
  const hasStopped = isItemsFailure && failures.length === 1 && ran < total(old.report.runs, 'passed');
  return [hasStopped ? 'was not reached' : 'did not run', attempt];
}

/** With none of the change's test files. */
async function passesOnPlainBase(subject: Subject, item: AcceptanceItem): Promise<boolean> {
  return foundFor(item, (await onBase(subject)).attempt).every((found) => found === 'passed');
}

function faultOf(
  { request }: Subject,
  { kind }: AcceptanceItem,
  before: Before,
  { unloaded }: BaseSourceResult,
): string | undefined {
  const isFix = request?.spec.isFix;
  if (before === 'was not reached') return undefined;
  if (before === 'skipped') return 'is skipped on the base, so it proves nothing there.';
  if (before === 'failed')
    return kind === 'ordinary'
      ? undefined
      : 'fails on the base, but the item is `(unchanged)`: its test must pass without the change too.';
  if (before === 'passed') {
    if (kind !== 'ordinary') return undefined;
    return isFix
      ? "passes on the base, so the bug is not reproduced. Assert the item's result for the report's own input."
      : 'passes on the base, without the change, so it proves nothing. Assert what only the change does.';
  }
  // A test of new code has nothing to load on the base. A bug is in code that is there.
  if (kind === 'ordinary' && !isFix) return undefined;
  return unloaded ? `did not run. ${describeUnloaded(unloaded)} Have it use only what the base has.` : MISSING;
}

/** Where the suite cannot show what an item's tests did, the item needs a check. */
async function leaveToChecks(
  subject: Subject,
  items: AcceptanceItem[],
  why: string,
  outcome: TestsOutcome,
): Promise<TestsOutcome> {
  if (items.length === 0 || !subject.request) return outcome;
  const { folder, checks } = await suiteOf(subject, subject.request);
  for (const { number } of items) {
    const cannot = `Item ${number} cannot be proved by the test that it names: ${why}.`;
    if (checks.some(({ item }) => item.number === number))
      outcome.disclosures.push(`${cannot} Its check stands alone.`);
    else outcome.findings.push({ message: `${cannot} Write a check for it, as \`${folder}${number}.<ext>\`.` });
  }
  return { ...outcome, mendedBy: 'verify' };
}
