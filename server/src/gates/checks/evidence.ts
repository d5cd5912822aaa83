import type { Finding } from '../../record/verdict';
import { findingOn, headFiles, runnerFor, timeOutOn, type CheckResult, type Runner } from './runner';
import { suiteOf, type Check } from '../../engine/check-suite';
import type { Gate, Subject } from '../../engine/gate';
import type { Checkout } from '../../engine/ports';

/** What a shell reports for a command that SIGPIPE ended. */
const BROKEN_PIPE = 141;

interface CheckFault {
  mendedBy: 'implement' | 'verify';
  finding: Finding;
}

/** Each item's check passes on the head, and fails on the base unless the item is `(unchanged)`. */
export const evidenceGate: Gate = async (subject) => {
  const { request } = subject;
  if (!request) return { outcome: 'not-applicable', cause: 'no-spec' };
  const count = (kind: string): number => request.spec.acceptance.filter((item) => item.kind === kind).length;
  if (count('ordinary') === 0) {
    const message =
      'The spec has no acceptance item that a check could prove. Add one that is neither `(unchanged)` nor `(manual)`.';
    return { outcome: 'failed', findings: [{ message }], mendedBy: 'scope' };
  }
  const suite = await suiteOf(subject, request);
  if (suite.findings.length > 0) return { outcome: 'failed', findings: suite.findings, mendedBy: 'verify' };

  const runner = await runnerFor(subject, suite);
  const faults: CheckFault[] = [];
  for (const check of suite.checks) {
    const fault = await faultOf(check, suite.folder, subject, runner);
    if (fault) faults.push(fault);
  }
  // The code comes first, and alone: a verifier who is shown an honest failure may loosen the check.
  for (const mendedBy of ['implement', 'verify'] as const) {
    const findings = faults.filter((fault) => fault.mendedBy === mendedBy).map(({ finding }) => finding);
    if (findings.length > 0) return { outcome: 'failed', findings, mendedBy, checks: runner.runs };
  }
  const others = [
    count('unchanged') > 0 && `; ${count('unchanged')} unchanged, passing on both`,
    count('manual') > 0 && `; ${count('manual')} left to a person`,
  ];
  const evidence = `Items: ${count('ordinary')} passing on the head and failing on the base${others.filter(Boolean).join('')}.`;
  return { outcome: 'clear', evidence, checks: runner.runs };
};

async function faultOf(
  check: Check,
  folder: string,
  subject: Subject,
  runner: Runner,
): Promise<CheckFault | undefined> {
  const verify = (result: CheckResult, what: string): CheckFault => ({
    mendedBy: 'verify',
    finding: findingOn(check, result, what),
  });
  const implement = (result: CheckResult, what: string): CheckFault => ({
    mendedBy: 'implement',
    finding: findingOn(check, result, what),
  });
  const tampering = async (checkout: Checkout, result: CheckResult): Promise<CheckFault | undefined> => {
    const paths = await checkout.modified();
    if (paths.length === 0) return undefined;
    return verify(result, `changed tracked files (${paths.slice(0, 5).join(', ')}). Work in a temporary folder.`);
  };

  const headCheckout = await subject.checkouts.open('head', subject.head.commit);
  const head = await runner.run(check, { variant: 'head', checkout: headCheckout });
  const tampered = await tampering(headCheckout, head);
  if (tampered) return tampered;
  if (head.outcome === 'bare')
    return verify(head, 'says `OK` and gives no evidence. Print what it observed, on lines before the `OK`.');
  if (head.outcome === 'contradicted')
    return verify(
      head,
      'prints a failure and then says `OK`. Make every assertion end the check. If that line is what the product should print, put a label before it.',
    );
  if (head.outcome === 'silent')
    return verify(head, 'exits with 0, but the last line of its standard output does not start with `OK`.');
  if (head.outcome === 'failed' && !(await runner.parses(check, headCheckout)))
    return verify(head, 'has a syntax error.');
  if (head.capture.exit === BROKEN_PIPE)
    return verify(
      head,
      'ends with a broken pipe: `head` or `grep -q` stopped reading, and every command of a pipe must succeed. Keep the output in a variable or a file first.',
    );
  const failure = head.outcome === 'timed-out' ? 'runs out of time' : 'fails';
  if (!head.saidOk && check.item.kind === 'ordinary')
    return implement(
      head,
      `${failure} on the head, in a clean checkout that holds only committed files. Mend the feature.`,
    );

  const checkout = await subject.checkouts.open('base', subject.base.commit);
  const overlay = headFiles(subject, (path) => path.startsWith(folder));
  const base = await runner.run(check, { variant: 'base', checkout, overlay });
  if (base.outcome === 'timed-out') return { mendedBy: 'verify', finding: timeOutOn(check, base, 'on the base') };
  if (check.item.kind === 'ordinary')
    return base.saidOk
      ? verify(
          base,
          'passes on the base, without the feature, so it proves nothing. Assert what only the feature does.',
        )
      : tampering(checkout, base);
  if (!base.saidOk)
    return verify(
      base,
      'fails on the base, but the item is `(unchanged)`: its check must pass without the feature too.',
    );
  if (!head.saidOk)
    return implement(head, `passes on the base and ${failure} on the head: the change broke what must stay as it was.`);
  return tampering(checkout, base);
}
