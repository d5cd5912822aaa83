import type { Subject } from '../../../engine/gate';
import type { AcceptanceItem } from '../../../model/acceptance';
import { hasSuite } from '..';
import { testsOnBaseSource } from '../on-base-source';
import { testsOnHead } from '../on-head';
import { total } from '../reports/results';
import type { TestAttempt } from '../run-tests';
import { emptyOutcome, findingFor, foundFor, itemsWithTests, runOf, type TestsOutcome } from './items';
import { MISSING, namedTestsOnBase } from './on-base';

/** Each named test passes on the head, and does on the base what its item's kind asks. */
export async function namedTestsEvidence(subject: Subject): Promise<TestsOutcome> {
  const items = itemsWithTests(subject);
  if (items.length === 0 || !hasSuite(subject)) return namedTestsOnBase(subject);
  const head = await testsOnHead(subject);
  const findings = items.flatMap((item) => {
    const found = foundFor(item, head);
    if (found.includes('failed')) return findingFor(item, head, 'fails on the head.');
    return found.includes('skipped') || found.includes('absent') ? findingFor(item, head, MISSING) : [];
  });
  if (findings.length > 0) return { ...emptyOutcome(), findings, mendedBy: 'implement' };

  const outcome = await namedTestsOnBase(subject);
  for (const item of items.filter(({ number }) => outcome.runs.some((run) => run.item === number))) {
    if (await hasPassed(subject, item, head)) outcome.runs.unshift(runOf(item, 'head', head, 'passed'));
    else outcome.findings.push(findingFor(item, head, UNNAMED));
  }
  return outcome;
}

const UNNAMED =
  "may not have run: the suite's output does not name the tests that pass. Name a JUnit or TAP file with `test_report` in the config, or have the test fail an assertion on the base.";

/** An unnamed test has passed if it failed by name on the base, and the same files now run with no more skips. */
async function hasPassed(subject: Subject, item: AcceptanceItem, head: TestAttempt): Promise<boolean> {
  if (!foundFor(item, head).includes('unnamed')) return true;
  const { attempt } = await testsOnBaseSource(subject);
  const [before, now] = [attempt.report.runs, head.report.runs];
  return (
    foundFor(item, attempt).every((found) => found === 'failed') &&
    total(now, 'skipped') <= total(before, 'skipped') &&
    total(now, 'passed') + total(now, 'failed') >= total(before, 'passed') + total(before, 'failed')
  );
}
