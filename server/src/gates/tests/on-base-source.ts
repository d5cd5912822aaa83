import { posix } from 'node:path';
import type { Subject } from '../../engine/gate';
import { SetupFailed, type Checkout, type Job } from '../../engine/ports';
import type { Change } from '../../repo/changes';
import { onBase } from './base-suite';
import { changedTests } from './changed-tests';
import { isScriptPath, total } from './reports/results';
import { runTestsIn, type TestAttempt } from './run-tests';

/** What became of the change's tests on the base's source. Plain JSON, since it is kept for the whole run. */
export interface BaseSourceResult {
  attempt: TestAttempt;
  /** The tests that ran and failed, as far as the output names them. */
  failures: string[];
  /** Set where something could not be loaded, built or set up. `files` are the changed tests that the output blames. */
  unloaded?: { files: string[]; why: string };
}

/** A job that runs just the change's test files, straight from the source. */
export type OwnTests = (checkout: Checkout) => Job;

/** Runs the suite with the change's test files over the base. The result holds for as long as those files stay the same. */
export async function testsOnBaseSource(subject: Subject, only?: OwnTests): Promise<BaseSourceResult> {
  const tests = await changedTests(subject);
  return subject.once(
    `tests-base-source-${only ? 'own-' : ''}${subject.base.commit}-${JSON.stringify(tests)}`,
    async () => {
      try {
        if (tests.length === 0) return resultOf((await onBase(subject)).attempt, tests);
        const first = await runOverBase(subject, tests, only);
        // Some runners run nothing once a file fails to load, which hides what the other files show.
        const others = tests.filter(({ path }) => !first.unloaded?.files.includes(path));
        const isHidden = total(first.attempt.report.runs, 'passed') + first.failures.length === 0;
        if (!isHidden || others.length === 0 || others.length === tests.length) return first;
        return { ...(await runOverBase(subject, others)), unloaded: first.unloaded };
      } catch (error) {
        if (!(error instanceof SetupFailed)) throw error;
        const { name: capture, tail, exit, timedOut } = error.capture;
        const report = { runs: [], faults: ['`setup` failed.'] };
        return resultOf({ report, capture, tail, exit, timedOut }, tests);
      }
    },
  );
}

async function runOverBase(subject: Subject, tests: Change[], only?: OwnTests): Promise<BaseSourceResult> {
  const { checkouts, store, base, config } = subject;
  const overlay = new Map(tests.map(({ path, after }) => [path, after]));
  // What `setup` built in this checkout is from the base's source.
  const checkout = await checkouts.open('base', base.commit);
  await checkout.reset(overlay);
  const result = resultOf(
    await runTestsIn(subject, checkout, base, 'base-source', config.build, only?.(checkout)),
    tests,
  );
  if (only || config.setup === undefined || !(await mayHaveRunOldTests(subject, result))) return result;

  const commit = await store.amend(base.commit, overlay, "The change's tests on the base");
  if (await checkouts.shareSetup(base.commit, commit)) return result;
  const rebuilt = await checkouts.open('base-variant', commit);
  await rebuilt.reset();
  return resultOf(await runTestsIn(subject, rebuilt, base, 'base-source-rebuilt', config.build), tests);
}

/** `setup` may compile the tests too. The outcome is then just that of the base's own. */
async function mayHaveRunOldTests(subject: Subject, { attempt, unloaded }: BaseSourceResult): Promise<boolean> {
  if (unloaded || attempt.timedOut) return false;
  const old = (await onBase(subject)).attempt.report.runs;
  const outcomes = ['passed', 'failed', 'skipped'] as const;
  return outcomes.every((outcome) => total(old, outcome) === total(attempt.report.runs, outcome));
}

function resultOf(attempt: TestAttempt, tests: Change[]): BaseSourceResult {
  const { report, tail, exit, timedOut } = attempt;
  const paths = tests.flatMap(({ path, after }) => (after ? path : []));
  const failed = report.runs.flatMap(({ names }) => names.failed);
  const files = failed.filter((name) => standsForFile(name, paths));
  const failures = failed.filter((name) => !files.includes(name));
  const faults = [...report.faults, ...report.runs.flatMap((run) => run.faults)];
  const isUnexplained = exit !== 0 && !timedOut && total(report.runs, 'failed') === 0;
  if (files.length + faults.length === 0 && !isUnexplained) return { attempt, failures };

  const namedIn = (text: string): string[] => {
    const words = new Set(text.split(/[\s/\\:'"`(),]+/));
    return paths.filter((path) => words.has(posix.basename(path)));
  };
  const named = namedIn([...files, ...faults].join('\n'));
  const blamed = paths.filter(
    (path) => named.includes(path) || files.some((name) => `.${name}`.endsWith(`.${posix.parse(path).name}`)),
  );
  const why = faults[0] ?? (files.length > 0 ? 'It failed outside any test.' : 'The command failed outside any test.');
  return { attempt, failures, unloaded: { files: blamed.length > 0 ? blamed : namedIn(tail), why } };
}

/** Several runners report a file that they could not load as one failed test, named for the file or its module. */
function standsForFile(name: string, paths: string[]): boolean {
  const title = name.replace(/^test › /, '');
  const isModule = paths.some((path) => [path, path.replace(/\.\w+$/, '').replaceAll('/', '.')].includes(title));
  return isModule || isScriptPath(title) || name.includes('._FailedTest.');
}
