import { posix } from 'node:path';
import type { CheckFile } from '../../engine/check-suite';
import type { CommitTree, Subject } from '../../engine/gate';
import { SetupFailed, type Capture, type Overlay } from '../../engine/ports';
import { CHECK_EXTENSIONS } from '../../languages';
import { CHECKS_FOLDER } from '../../model/layout';
import type { Finding, Verdict } from '../../record/verdict';
import { readText } from '../../repo/tree';
import { isRequestFile } from '../request-files';
import { listOf } from '../wording';
import { MissingInterpreter } from './interpreters';
import { checkOutcomeOf } from './outcome';
import { checkJob } from './runner';
import { stagingOf } from './staging';

const NOT_JUDGED = {
  'red-before': 'already fail on the base',
  flaky: 'failed once, and then passed',
  gone: 'are removed by the change',
  excused: 'were not run, since a person set them aside',
  'no-interpreter': 'could not run, since their interpreter is not installed',
  late: 'were not run, for want of time',
};

/** The paths of the checks that earlier features left on the base. */
export async function earlierChecksOf(subject: Subject): Promise<string[]> {
  return (await subject.base.list()).filter(
    (path) =>
      posix.dirname(posix.dirname(path)) === CHECKS_FOLDER &&
      CHECK_EXTENSIONS.includes(/\/\d+\.(\w+)$/.exec(path.toLowerCase())?.[1] ?? '') &&
      !isRequestFile(subject, path),
  );
}

/** The verdict of the tests, joined with that of the checks which earlier features left in the repository. */
export async function withEarlierChecks(subject: Subject, tests: Verdict): Promise<Verdict> {
  if (tests.outcome === 'failed') return tests;
  const paths = await earlierChecksOf(subject);
  if (paths.length === 0) return tests;

  const deadline = Date.now() + subject.config.budget.stage_seconds * 1000;
  const results = new Map<string, Result>();
  for (const path of paths) results.set(path, Date.now() > deadline ? 'late' : await judge(subject, path));
  const findings = [...results.values()].filter((result) => typeof result === 'object');
  if (findings.length > 0) return { outcome: 'failed', findings, mendedBy: 'implement' };

  const those = (wanted: string): string[] => paths.filter((path) => results.get(path) === wanted);
  const edited = those('passed').filter((path) => subject.changes.some((change) => change.path === path));
  const groups = Object.entries(NOT_JUDGED).map(([cause, what]) => ({ some: those(cause), what }));
  const disclosures = [...groups, { some: edited, what: 'are edited by the change' }]
    .filter(({ some }) => some.length > 0)
    .map(({ some, what }) => `These checks of earlier features ${what}: ${listOf(some)}.`);
  const own = tests.outcome === 'clear' ? tests : { evidence: 'There is no test suite.', disclosures: [] };
  return {
    ...own,
    outcome: 'clear',
    evidence: `${own.evidence} Checks of earlier features: ${those('passed').length} of ${paths.length} pass.`,
    disclosures: [...(own.disclosures ?? []), ...disclosures],
  };
}

type Result = 'passed' | keyof typeof NOT_JUDGED | Finding;

async function judge(subject: Subject, path: string): Promise<Result> {
  if (subject.waived.includes(path) || subject.config.known_failures.includes(path)) return 'excused';
  if (!(await subject.head.read(path))) return 'gone';
  try {
    const capture = await failureOn(subject, 'head', path);
    if (!capture) return 'passed';
    if (await failsOnBase(subject, path)) return 'red-before';
    if (!(await failureOn(subject, 'head', path))) return 'flaky';
    const message = `The change breaks an earlier feature: \`${path}\` passes on the base, and fails on the head. Mend the code. If the new behaviour is meant, a person must update that check, or list it under \`known_failures\`. Its output ends:\n${capture.tail.trimEnd()}`;
    return { file: path, capture: capture.name, message };
  } catch (error) {
    if (error instanceof MissingInterpreter) return 'no-interpreter';
    throw error;
  }
}

function failsOnBase(subject: Subject, path: string): Promise<boolean> {
  return subject.once(`earlier ${subject.base.commit} ${path}`, () =>
    failureOn(subject, 'base', path).then(Boolean, (error: unknown) => {
      if (error instanceof SetupFailed) return true;
      throw error;
    }),
  );
}

/** The check's output, unless it ends with `OK` and prints no failure. */
async function failureOn(subject: Subject, side: 'base' | 'head', path: string): Promise<Capture | undefined> {
  const tree: CommitTree = subject[side];
  const checkout = await subject.checkouts.open(side, tree.commit);
  await checkout.reset(await stagingBeside(subject, path, tree));
  const capture = await checkout.run(checkJob(subject, path, checkout, `earlier-check-${side}`));
  return ['passed', 'bare'].includes(await checkOutcomeOf(capture)) ? undefined : capture;
}

/** What must lie over a checkout of `tree` for the check at `path` to run. */
export async function stagingBeside(subject: Subject, path: string, tree = subject.head): Promise<Overlay> {
  const folder = `${posix.dirname(path)}/`;
  const files: CheckFile[] = [];
  for (const file of await tree.list())
    if (file.startsWith(folder)) files.push({ path: file, text: (await readText(tree, file)) ?? '' });
  return stagingOf({ ...subject, head: tree }, { folder, files });
}
