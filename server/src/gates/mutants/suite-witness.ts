import { createReadStream } from 'node:fs';
import { posix } from 'node:path';
import type { Subject } from '../../engine/gate';
import type { Capture, Checkout, Job } from '../../engine/ports';
import { isTest, languageOf } from '../../languages';
import { readText } from '../../repo/tree';
import { testFileOf } from '../tests/changed-tests';
import { directly } from '../tests/direct';
import { isKnownAs } from '../tests/reports/known-failures';
import { commandListingTests, variablesForWorkspaces } from '../tests/reports/naming';
import { readOutput } from '../tests/reports/read-output';
import { namesOf, total, type Report } from '../tests/reports/results';
import { isolationOf } from './isolation';
import { callsRunner, leanStep, narrowedStep } from '../tests/runners';
import type { Steps } from './steps';
import type { Ending } from './trust';
import { warmStep } from './warm/command';
import type { Ground, Witness } from './witness';
import { inPackages, packageOf } from './workspaces';

/** A file that a runner takes, and no helper or fixture. */
const IS_COLLECTED =
  /[._-](test|spec)\.\w+$|(^|\/)test[_-]?[^/]*$|Test\.\w+$|^tests?\/(.+\/class-)?[^/]+$|__tests__\/[^/]+$/;
const IS_HELPER = /(^|\/)(_[^/]*|conftest|bootstrap|setup|(test-?)?(helper|util|function)s?)\.\w+$/i;

/** `age` of `src/age.js`, `test_age.py` and `AgeTest.php`. */
const topicOf = (path: string): string =>
  posix
    .parse(path)
    .name.replace(/^test[_-]|[._-]?(test|spec)$/i, '')
    .toLowerCase();

/** An entry of `known_failures` may also fit a test that passes on the head, whose failure does count. */
function knownFailuresOn({ config }: Subject, runs: Report['runs'] = []): (name: string) => boolean {
  const passed = new Set(runs.flatMap(({ names }) => names.passed));
  for (const name of runs.flatMap(({ names }) => names.failed)) passed.delete(name);
  return (name) => !passed.has(name) && config.known_failures.some((entry) => isKnownAs(name, entry));
}

async function endingOf(capture: Capture, isKnown: (name: string) => boolean): Promise<Ending> {
  const { runs, faults, unexplained } = await readOutput(createReadStream(capture.outputFile));
  const named = namesOf(runs, 'failed') ?? [];
  const failures = named.filter((name) => !isKnown(name));
  const isExcused = named.length > 0 && failures.length === 0 && faults.length === 0 && !unexplained;
  return { passed: isExcused || (capture.exit === 0 && total(runs, 'failed') === 0), failures };
}

/** The test files that these names start with. None unless each name has one. */
function filesOf(names: string[], all: string[]): string[] {
  const files = names.map((name) => /^\S+?(?=::| |$)/.exec(name)?.[0] ?? '');
  return files.every((file) => all.includes(file)) ? [...new Set(files)] : [];
}

/** The change's own test files; or, with none, those that are named for a changed file. */
function likeliestOf({ changes }: Subject, collected: string[]): string[] {
  const changed = new Set(changes.map(({ path }) => testFileOf(path)));
  const own = collected.filter((path) => changed.has(path));
  const topics = new Set([...changed].map(topicOf));
  return own.length > 0 ? own : collected.filter((path) => topics.has(topicOf(path)));
}

/** The project's tests, as these steps run them. */
export async function suiteWitness(
  { subject, onHead }: Pick<Ground, 'subject' | 'onHead'>,
  { builds, tests, workspaces }: Steps,
): Promise<Witness> {
  const { config, head, site } = subject;
  const all = (await head.list()).filter((path) => isTest(path));
  const folderOf = (path: string): string => (workspaces && packageOf(workspaces, path)?.folder) ?? '.';
  const collected = all.filter(
    (path) =>
      IS_COLLECTED.test(posix.relative(`/${folderOf(path)}`, `/${path}`)) &&
      !IS_HELPER.test(path) &&
      languageOf(path).mutation,
  );
  const variables = variablesForWorkspaces(config.allow.env, await head.list());
  // A known failure in one package must not keep the others from running.
  const whole =
    workspaces && config.known_failures.length > 0
      ? await Promise.all(tests.map((step) => commandListingTests(step, (path) => readText(head, path))))
      : tests;
  const isAsGiven = builds.length === 0 && tests.join(' && ') === config.tests;
  // Of several runners, the last is given the files that are run alone.
  const main = tests.findLast(callsRunner) ?? '';
  const narrowed = (files: readonly string[], lean = (step: string): string => step): string | undefined =>
    workspaces
      ? inPackages(workspaces, files, all, (step, ...paths) => narrowedStep(lean(step), ...paths))
      : narrowedStep(lean(main), files, all);
  const takes = (files: readonly string[]): boolean => narrowed(files) !== undefined;
  const jobOf = (checkout: Checkout, step: string, label: string): Job => {
    const { command, env } = directly(subject, checkout, step, isAsGiven);
    return { command, label, purpose: 'test', exercise: {}, env: { ...variables, ...env } };
  };
  const tellsFiles = await isolationOf(main, head);
  const isKnown = knownFailuresOn(subject, config.known_failures.length > 0 ? (await onHead())?.report.runs : []);
  const warm = workspaces || site || config.build !== undefined ? undefined : warmStep(main, tellsFiles);
  const warmCall = warm && {
    job: (checkout: Checkout) => jobOf(checkout, warm.command, 'mutant-warm'),
    isolates: warm.isolates,
    knownFailures: config.known_failures,
  };
  return {
    job(checkout, { bails = false, files, isPlain } = {}) {
      // A known failure would stop the runner before the others.
      const lean = (step: string): string =>
        isPlain ? step : leanStep(step, bails && config.known_failures.length === 0);
      const command = (files && narrowed(files, lean)) ?? whole.map(lean).join(' && ');
      return jobOf(checkout, command, 'mutant-tests');
    },
    takes,
    isOneCommand: tests.length === 1 && !workspaces,
    tellsFiles: workspaces ? undefined : tellsFiles,
    warmCall,
    async read(capture) {
      const ending = await endingOf(capture, isKnown);
      const files = filesOf(ending.failures, all);
      return { ...ending, failedFiles: takes(files) ? files : undefined };
    },
    staging: new Map(),
    builds,
    likeliest: likeliestOf(subject, collected),
    ...(workspaces && {
      testsBeside(path) {
        const own = collected.filter((file) => folderOf(file) === folderOf(path));
        return { all: own, named: own.filter((file) => topicOf(file) === topicOf(path)) };
      },
      prebuild: workspaces.prebuild,
    }),
    onHead,
  };
}
