import type { Subject } from '../../engine/gate';
import { withEarlierChecks } from '../../gates/checks/earlier';
import { hasSuite, testsGate } from '../../gates/tests';
import { onBase } from '../../gates/tests/base-suite';
import { testsOnHead } from '../../gates/tests/on-head';
import { namesOf, without } from '../../gates/tests/reports/results';
import { describeFinding, describeVerdict, type Finding, type Verdict } from '../../record/verdict';
import { keyOf } from './key';
import type { HookFinding } from './findings';

export interface TestsOutcome {
  findings: HookFinding[];
  /** A sentence for the person. */
  summary?: string;
  /** Set when the tests pass: the subject, with those that failed before the change set aside. */
  green?: Subject;
}

const findingsFor = (keys: string[], text: string): HookFinding[] =>
  keys.map((key) => ({ kind: 'test', key: keyOf('test', key), text }));

async function withChecks(subject: Subject, tests: Verdict, note = ''): Promise<TestsOutcome> {
  const verdict = await withEarlierChecks(subject, tests);
  if (verdict.outcome === 'failed')
    return { findings: verdict.findings.flatMap((one) => findingsFor([one.file ?? ''], describeFinding(one))) };
  const summary = verdict.outcome === 'clear' ? verdict.evidence + note : 'The config names no tests.';
  return { findings: [], summary, green: subject };
}

/** The gate `tests`, less all that was wrong before the change. Nobody has checked that a conversation starts from green. */
export async function judgeTests(given: Subject): Promise<TestsOutcome> {
  if (!hasSuite(given)) return withChecks(given, await testsGate(given));
  const { attempt: old, assessment } = await onBase(given);
  const { failures: wasRed = [], problems } = assessment;
  const known_failures = [...given.config.known_failures, ...wasRed];
  const subject = { ...given, config: { ...given.config, known_failures } };
  const verdict = await testsGate(subject);
  if (verdict.outcome !== 'failed')
    return withChecks(subject, verdict, wasRed.length > 0 ? ` ${wasRed.length} failed before the change.` : '');

  const attempt = await testsOnHead(subject);
  const wasUnnamed = problems.length > 0 && assessment.failures === undefined;
  const broken = without(namesOf(attempt.report.runs, 'failed') ?? [], wasRed);
  const isNew = ({ message }: Finding): boolean => ![...problems, old.modified?.message].includes(message);
  // The gate's last finding is the end of the output, if there was any.
  const faults = verdict.findings.slice(0, attempt.tail.trim() === '' ? undefined : -1).filter(isNew);
  const keys = broken.length > 0 ? broken : faults.map(({ message }) => message);
  if (keys.length > 0 && !wasUnnamed) return { findings: findingsFor(keys, describeVerdict(verdict)) };
  const why = problems[0] ?? old.modified?.message ?? '';
  return { findings: [], summary: `The tests prove nothing, since they were not green before the change: ${why}` };
}
