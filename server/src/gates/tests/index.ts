import { failed, type Finding, type Verdict } from '../../record/verdict';
import { readText } from '../../repo/tree';
import type { Subject } from '../../engine/gate';
import { assessTests, type Assessment } from './reports/assess';
import { lostTests, silencedFiles } from './reports/lost-tests';
import { namesOf, without } from './reports/results';
import { runWithRetry } from './reports/retry';
import { listOf, tests } from '../wording';
import { showsNoneLost } from './base-listing';
import { baseIfItRuns, onBase, type Result } from './base-suite';
import { changedExpectations } from './changed-tests';
import { BAILS, excusedAmong, inBoth, knownAmong, knownFailuresText } from './old-failures';
import { rememberHeadTests, testsOnHead } from './on-head';
import { suitesOf, type Companion } from './side-by-side';
import { bails } from './stops-early';

export const hasSuite = ({ config }: Subject): boolean => config.tests.trim().toLowerCase() !== 'none';

function verdictOf(
  subject: Subject,
  { attempt, assessment, flake }: Result,
  evidence: string,
  notes: string[] = [],
): Verdict {
  const { capture, tail, modified } = attempt;
  const findings: Finding[] = assessment.problems.map((message) => ({ message, capture }));
  if (findings.length > 0 && tail.trim() !== '')
    findings.push({ message: `The output ends:\n${tail.trimEnd()}`, capture });
  if (modified) findings.unshift(modified);
  if (findings.length > 0) return failed(findings);

  const { setAside } = assessment;
  const by = subject.hasNoConfig ? '' : ' by `known_failures`';
  const known = setAside.map((name) => `Set aside${by}: \`${name}\` fails, and did on the base.`);
  const disclosures = [...(flake ? [flake] : []), ...known, ...notes];
  return { outcome: 'clear', evidence, capture, ...(disclosures.length > 0 && { disclosures }) };
}

function howToSetAside({ failures, setAside }: Assessment): string[] {
  if (!failures) {
    return [
      'To set failing tests aside with `known_failures`, they must be named: give `test_report` a JUnit or TAP file.',
    ];
  }
  const names = without(failures, setAside);
  if (names.length === 0) return [];
  return [`These fail on the base. Fix them, or set them aside in the config:\n${knownFailuresText(names)}`];
}

async function baseVerdict(subject: Subject): Promise<Verdict> {
  const result = await onBase(subject);
  const { assessment } = result;
  const isCutShort = Boolean(assessment.failures?.length) && (await bails(subject));
  const problems = [...assessment.problems, ...(isCutShort ? [BAILS] : howToSetAside(assessment))];
  const evidence = `${assessment.summary}${result.isEarlier ? ', in an earlier run' : ''}.`;
  return verdictOf(subject, { ...result, assessment: { ...assessment, problems } }, evidence);
}

async function headVerdict(subject: Subject, companion?: Companion): Promise<Verdict> {
  const { head, base, listed } = await suitesOf(subject, companion);
  let byName = false;
  let isListed = false as boolean;
  let differsFromBase = false as boolean;
  const changedSource = async (path: string): Promise<string | undefined> =>
    subject.changes.some((change) => change.path === path) ? readText(subject.head, path) : undefined;

  const result = await runWithRetry(head, async (attempt) => {
    const failures = namesOf(attempt.report.runs, 'failed') ?? [];
    // However loosely an entry is written, it covers only what was already red.
    const old = failures.length > 0 ? inBoth(failures, (await base())?.assessment.failures ?? []) : [];
    const { excused, why } = await excusedAmong(subject, old, attempt.report);
    const assessment = assessTests(attempt, () => excused);
    const unlisted = without(old, excused);
    if (why === 'bails') assessment.problems.push(BAILS);
    else if (unlisted.length > 0) {
      const also = why ? ', and the command may have stopped before its later steps' : '';
      assessment.problems.push(
        `These fail on the base too${also}. Fix them, or set them aside in the config:\n${knownFailuresText(unlisted)}`,
      );
    }
    const broken = knownAmong(subject, without(assessment.failures ?? [], old));
    if (broken.length > 0) {
      differsFromBase = true;
      assessment.problems.push(`\`known_failures\` does not cover ${listOf(broken)}, which did not fail on the base.`);
    }
    if (assessment.problems.length > 0) return assessment;
    const { runs } = attempt.report;
    // Only the base's real results can block.
    const all = await listed();
    isListed = all !== undefined && (await showsNoneLost(subject, all, runs));
    const lost = lostTests((isListed ? all : (await base())?.attempt.report.runs) ?? [], runs);
    byName = lost.byName;
    differsFromBase ||= lost.problems.length > 0;
    const problems = [...lost.problems, ...(await silencedFiles(attempt.report, changedSource))];
    return { ...assessment, problems };
  });
  rememberHeadTests(subject, result.attempt);
  if (result.assessment.problems.length > 0) {
    // The base's result may have been luck, and must not block the next run too.
    if (differsFromBase) await subject.baseResults.forget('tests');
    return verdictOf(subject, result, '');
  }

  const before = isListed ? undefined : await base();
  const compared = isListed || before?.attempt.report.runs.some((run) => run.passed > 0);
  const comparison = compared ? `; none that passed on the base is lost, by ${byName ? 'name' : 'count'}` : '';
  const notes = await changedExpectations(subject);
  const { setAside, summary } = result.assessment;
  const aside =
    subject.hasNoConfig && setAside.length > 0
      ? `; set aside: ${tests(setAside.length)} that failed on the base too`
      : '';
  if (!before && !isListed) notes.push('`setup` failed on the base, so the tests could not be compared with it.');
  else if (before?.assessment.problems.length && aside === '')
    notes.push(`The tests were not green on the base: ${before.assessment.problems[0]}`);
  else if (before?.flake) notes.push(`On the base: ${before.flake}`);
  return verdictOf(subject, result, `${summary}${comparison}${aside}.`, notes);
}

/** With no config, the subject as if one listed the tests that fail on both the base and the head. */
export async function withOldFailures(subject: Subject): Promise<Subject> {
  if (!subject.hasNoConfig || !hasSuite(subject)) return subject;
  const failures = namesOf((await testsOnHead(subject)).report.runs, 'failed') ?? [];
  if (failures.length === 0) return subject;
  const known_failures = inBoth(failures, (await baseIfItRuns(subject))?.assessment.failures ?? []);
  return { ...subject, config: { ...subject.config, known_failures } };
}

export async function testsGate(subject: Subject, companion?: Companion): Promise<Verdict> {
  if (!hasSuite(subject)) return { outcome: 'not-applicable', cause: 'no-tests' };
  return subject.head.commit === subject.base.commit ? baseVerdict(subject) : headVerdict(subject, companion);
}
