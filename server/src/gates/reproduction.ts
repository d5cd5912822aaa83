import { suiteOf, type Check } from '../engine/check-suite';
import type { Gate, Subject } from '../engine/gate';
import type { Finding, Verdict } from '../record/verdict';
import { findingOn, headFiles, runnerFor, timeOutOn, type Runner } from './checks/runner';
import { withChecks } from './tests/named/items';
import { namedTestsOnBase } from './tests/named/on-base';

/** What a shell reports for a command that it cannot start. */
const CANNOT_START = [126, 127];

/** On the base, each ordinary item's test or check fails, and each `(unchanged)` item's passes. Any fix is left out. */
export const reproductionGate: Gate = async (subject) => {
  const verdict = await withChecks(subject, await namedTestsOnBase(subject), () => checksOnBase(subject));
  if (verdict.outcome !== 'failed') return verdict;
  const message = 'The bug has not been reproduced as the spec asks. This is what was tried on the base.';
  return { ...verdict, findings: [{ message }, ...verdict.findings] };
};

async function checksOnBase(subject: Subject): Promise<Verdict> {
  const { request } = subject;
  if (!request) return { outcome: 'not-applicable', cause: 'no-spec' };
  const suite = await suiteOf(subject, request);
  if (suite.findings.length > 0) return { outcome: 'failed', findings: suite.findings, mendedBy: 'verify' };
  const runner = await runnerFor(subject, suite);
  const findings: Finding[] = [];
  for (const check of suite.checks) {
    const finding = await faultOnBase(subject, check, suite.folder, runner);
    if (finding) findings.push(finding);
  }
  if (findings.length > 0) return { outcome: 'failed', findings, mendedBy: 'verify', checks: runner.runs };
  const count = request.spec.acceptance.filter(({ kind }) => kind === 'ordinary').length;
  return {
    outcome: 'clear',
    evidence: `The bug is reproduced. Items: ${count} failing on the base.`,
    checks: runner.runs,
  };
}

async function faultOnBase(
  subject: Subject,
  check: Check,
  folder: string,
  runner: Runner,
): Promise<Finding | undefined> {
  const checkout = await subject.checkouts.open('base', subject.base.commit);
  const overlay = headFiles(subject, (path) => path.startsWith(folder));
  const result = await runner.run(check, { variant: 'base', checkout, overlay });
  const fault = (what: string): Finding => findingOn(check, result, what);
  if (result.outcome === 'timed-out') return timeOutOn(check, result, 'on the base');
  if (check.item.kind !== 'ordinary')
    return result.saidOk ? undefined : fault('fails on the base, but the item is `(unchanged)`: its check must pass.');
  if (result.outcome === 'contradicted')
    return fault('prints a failure and then says `OK`. Make every assertion end the check.');
  if (result.outcome !== 'failed')
    return fault(
      "passes on the base, so the bug is not reproduced. Assert the item's result for the report's own input.",
    );
  if (CANNOT_START.includes(result.capture.exit ?? 0)) return fault('cannot start a command, which is not the bug.');
  return (await runner.parses(check, checkout)) ? undefined : fault('has a syntax error.');
}
