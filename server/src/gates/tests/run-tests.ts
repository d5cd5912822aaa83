import { createReadStream } from 'node:fs';
import type { Finding } from '../../record/verdict';
import { readText } from '../../repo/tree';
import type { CommitTree, Subject } from '../../engine/gate';
import type { Checkout, Checkouts, Job } from '../../engine/ports';
import type { Attempt } from './reports/assess';
import {
  NAMES_FILE,
  commandListingTests,
  goesOn,
  variablesForWorkspaces,
  variablesListingTests,
} from './reports/naming';
import { readOutput } from './reports/read-output';
import { watchReports, withOutput } from './reports/report-files';
import { namesOf, total, type Report } from './reports/results';
import { freshCheckout, modifiedFinding } from '../project-command';

/** Plain JSON, since the base's is kept for the whole run. */
export interface TestAttempt extends Attempt {
  capture: string;
  tail: string;
  modified?: Finding;
  seconds?: number;
  /** The command, where it failed and had an added flag that a test could see. */
  failedWithFlag?: string;
}

/** The output still decides. The report only says which tests the counts stand for. */
function borrowNames({ runs }: Report, junit: Report): void {
  const [run] = runs;
  if (!run || runs.length > 1 || total(junit.runs, 'passed') < run.passed) return;
  run.names.passed = junit.runs.flatMap(({ names }) => names.passed);
  run.names.skipped = junit.runs.flatMap(({ names }) => names.skipped);
}

function rewrite(report: Report, change: (text: string) => string): Report {
  const all = (texts: string[]): string[] => texts.map(change);
  const runs = report.runs.map(({ names, ...run }) => ({
    ...run,
    names: { passed: all(names.passed), failed: all(names.failed), skipped: all(names.skipped) },
    faults: all(run.faults),
    silentFiles: all(run.silentFiles),
  }));
  return { ...report, runs, faults: all(report.faults) };
}

/** By commit, the last go of its suite in this process. */
const lastGoes = new WeakMap<Checkouts, Map<string, TestAttempt>>();
/** Where the head's suite did better without the added flag, its variants and the base's source go without it too. */
const withoutFlag = new WeakSet<Checkouts>();

const failuresOf = ({ report }: TestAttempt): string => JSON.stringify(namesOf(report.runs, 'failed')?.toSorted());

/**
 * One go of the config's `tests` on a clean checkout of this commit. A test may read the runner's arguments, so after a
 * failure with an added flag, the next go is the user's own command.
 */
export async function runTests(subject: Subject, tree: CommitTree, again: boolean): Promise<TestAttempt> {
  const { checkouts, config, request, base } = subject;
  const go = async (label: string, job?: Pick<Job, 'command'>): Promise<TestAttempt> => {
    const { checkout, slot } = await freshCheckout(subject, tree.commit);
    return runTestsIn(subject, checkout, tree, slot + label, undefined, job);
  };
  const isHead = tree.commit !== base.commit;
  const goes = lastGoes.get(checkouts) ?? new Map<string, TestAttempt>();
  lastGoes.set(checkouts, goes);
  const first = again ? goes.get(tree.commit) : undefined;
  if (first?.failedWithFlag === undefined) {
    if (isHead) withoutFlag.delete(checkouts);
    const attempt = await go(again ? '-again' : '');
    goes.set(tree.commit, attempt);
    return attempt;
  }

  const own = await go('-again', { command: config.tests });
  // Of two goes that fail alike, the first also names the tests that passed.
  if (own.exit === first.exit && total(own.report.runs, 'failed') > 0 && failuresOf(own) === failuresOf(first))
    return first;
  // A named test needs those names, and the failure may have been chance.
  const named = isHead && request?.spec.acceptance.some(({ tests }) => tests.length > 0) && (await go('-named'));
  if (named && named.exit === own.exit && failuresOf(named) === failuresOf(own)) return named;
  if (isHead) withoutFlag.add(checkouts);
  return { ...own, inPlaceOf: first.failedWithFlag };
}

/**
 * One go in a checkout that is ready, and whose manifests are those of `tree`. `build` runs first, and may fail.
 * `job` stands in for the config's command.
 */
export async function runTestsIn(
  subject: Subject,
  checkout: Checkout,
  tree: CommitTree,
  label: string,
  build?: string,
  job?: Pick<Job, 'command' | 'env' | 'seconds'>,
): Promise<TestAttempt> {
  const { config, secrets } = subject;
  if (build) await checkout.run({ command: build, label: `build-${label}`, purpose: 'test' });
  const command =
    config.test_report === undefined && !job && !withoutFlag.has(subject.checkouts)
      ? await commandListingTests(config.tests, (path) => readText(tree, path))
      : config.tests;
  const flagged = command.endsWith(NAMES_FILE);
  const pattern = flagged ? NAMES_FILE : config.test_report;
  const written = pattern && (await watchReports(checkout.folder, pattern, new Set(await tree.list())));

  const start = performance.now();
  const capture = await checkout.run({
    command: job?.command ?? command,
    label: `tests-${label}`,
    purpose: 'test',
    exercise: {},
    seconds: job?.seconds,
    env: {
      ...variablesListingTests(config.allow.env),
      ...variablesForWorkspaces(config.allow.env, await tree.list()),
      ...job?.env,
    },
  });
  const seconds = (performance.now() - start) / 1000;
  let report = await readOutput(createReadStream(capture.outputFile));
  if (written) {
    // Unlike the capture, the files have not been redacted.
    const files = rewrite(await written(), (text) => secrets.redact(text));
    if (flagged) borrowNames(report, files);
    else report = withOutput(files, report);
  }
  return {
    // The base and the head lie in different folders.
    report: rewrite(report, (text) => fromFolder(checkout.folder, text)),
    exit: capture.exit,
    timedOut: capture.timedOut,
    capture: capture.name,
    tail: capture.tail,
    seconds,
    ...(capture.exit !== 0 &&
      !capture.timedOut &&
      command !== config.tests &&
      !goesOn(command) && { failedWithFlag: command }),
    modified: modifiedFinding(config.tests, await checkout.modified(), capture),
  };
}

/** Makes each path in a folder relative. On Windows a runner prints either slash, or escapes its backslashes. */
export function fromFolder(folder: string, text: string): string {
  const spellings = [folder, folder.replaceAll('\\', '/'), folder.replaceAll('\\', '\\\\')];
  const prefixes = spellings.flatMap((spelling) => ['/', '\\\\', '\\'].map((slash) => spelling + slash));
  return prefixes.reduce((rest, prefix) => rest.replaceAll(prefix, ''), text);
}
