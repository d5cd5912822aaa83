import type { Subject } from '../../../engine/gate';
import type { AcceptanceItem } from '../../../model/acceptance';
import type { CheckRun, Finding, Verdict } from '../../../record/verdict';
import { findTest, type Found } from '../reports/find-test';
import type { TestAttempt } from '../run-tests';
import { listOf } from '../../wording';

export const itemsWithTests = ({ request }: Subject): AcceptanceItem[] =>
  request?.spec.acceptance.filter(({ tests }) => tests.length > 0) ?? [];

/** What became of each test that an item names. */
export const foundFor = ({ tests }: AcceptanceItem, { report }: TestAttempt): Found[] =>
  tests.map((name) => findTest(report, name));

export function findingFor({ number, tests }: AcceptanceItem, { capture }: { capture: string }, what: string): Finding {
  return { capture, message: `The test of item ${number}, ${listOf(tests)}, ${what}` };
}

export const endOf = ({ tail, capture }: TestAttempt): Finding => ({
  capture,
  message: tail.trim() ? `The suite's output ends:\n${tail.trimEnd()}` : 'The suite printed nothing.',
});

/** `what` says in a word or two what the item's tests did. */
export function runOf(
  item: AcceptanceItem,
  variant: CheckRun['variant'],
  attempt: TestAttempt,
  what: string,
): CheckRun {
  const evidence = `In the project's suite, ${listOf(item.tests)} ${what}.`;
  return { item: item.number, variant, passed: what === 'passed', capture: attempt.capture, evidence };
}

/** What a gate found of the named tests, to add to what it finds of the checks. */
export interface TestsOutcome {
  findings: Finding[];
  /** Set where the findings are not about how the tests are written. */
  mendedBy?: 'implement' | 'verify';
  runs: CheckRun[];
  disclosures: string[];
}

export const emptyOutcome = (): TestsOutcome => ({ findings: [], runs: [], disclosures: [] });

/** One verdict on the named tests and the checks. The checks are judged only once the tests hold. */
export async function withChecks(
  { request }: Subject,
  { findings, mendedBy, runs, disclosures }: TestsOutcome,
  judgeChecks: () => Promise<Verdict>,
): Promise<Verdict> {
  const writer = request?.spec.isFix ? 'verify' : 'implement';
  if (findings.length > 0) return { outcome: 'failed', findings, mendedBy: mendedBy ?? writer, checks: runs };
  const verdict = await judgeChecks();
  if (verdict.outcome === 'not-applicable' || runs.length + disclosures.length === 0) return verdict;
  const checks = [...runs, ...(verdict.checks ?? [])];
  if (verdict.outcome === 'failed') return { ...verdict, checks };
  const told = [...disclosures, ...(verdict.disclosures ?? [])];
  return { ...verdict, checks, ...(told.length > 0 && { disclosures: told }) };
}
