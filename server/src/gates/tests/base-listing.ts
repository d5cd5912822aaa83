// To show that no test is lost, the names of the base's tests are enough. Some runners give those far sooner than results.
import { isDeepStrictEqual } from 'node:util';
import type { Subject } from '../../engine/gate';
import { SetupFailed } from '../../engine/ports';
import { readText } from '../../repo/tree';
import { lineDiff } from '../line-diff';
import { changedTests } from './changed-tests';
import { directly } from './direct';
import { assessTests } from './reports/assess';
import { commandListingTests } from './reports/naming';
import { lostTests } from './reports/lost-tests';
import { total, without, type RunnerResult } from './reports/results';
import { runTestsIn } from './run-tests';
import { listingStep } from './runners';
import { commandsRunBy, scriptsOf } from './scripts';

type Slot = 'base' | 'spare';

const NAME = 'tests-listed';
/** A list that takes longer has saved nothing, and may hang. */
const LONGEST_SECONDS = 120;
const MAY_SKIP = /skip|todo|runIf|\bx(it|test|describe|context|specify)\b/i;

/** Other gates need the base's results for a spec, and a script that changes may have run more. */
async function needsResults({ request, config, base, head }: Subject): Promise<boolean> {
  if (request ?? config.site ?? config.test_report ?? config.known_failures[0]) return true;
  const [before, after] = await Promise.all(
    [base, head].map((tree) => scriptsOf('npm', (path) => readText(tree, path))),
  );
  return !isDeepStrictEqual(before, after);
}

async function list(subject: Subject, slot: Slot): Promise<RunnerResult[] | undefined> {
  const { base, baseResults, checkouts, config } = subject;
  const read = (path: string): Promise<string | undefined> => readText(base, path);
  const [step, ...more] = await commandsRunBy(config.tests, read);
  const listing = step !== undefined && more.length === 0 && listingStep(step);
  if (!listing || (await baseResults.has('tests'))) return undefined;
  const earlier = await baseResults.recall<RunnerResult[]>(NAME);
  if (earlier) return earlier.value;

  const checkout = await checkouts.open(slot, base.commit);
  await checkout.reset(listing.overlay);
  const { command, env } = directly(subject, checkout, await commandListingTests(listing.command, read));
  const seconds = Math.min(LONGEST_SECONDS, config.budget.stage_seconds);
  const attempt = await runTestsIn(subject, checkout, base, 'base-listed', undefined, {
    command,
    env: { ...env, ...listing.env },
    seconds,
  });
  if (assessTests(attempt, () => []).problems.length > 0 || attempt.modified) return undefined;
  await baseResults.keep(NAME, attempt.report.runs, attempt.capture);
  return attempt.report.runs;
}

/** Has every test that would pass on the base as passed. Undefined where the base's suite must really run. */
export async function listedOnBase(subject: Subject, slot: Slot = 'base'): Promise<RunnerResult[] | undefined> {
  try {
    return (await needsResults(subject)) ? undefined : await list(subject, slot);
  } catch (error) {
    if (error instanceof SetupFailed) return undefined;
    throw error;
  }
}

async function mayAddSkip(subject: Subject): Promise<boolean> {
  for (const { path } of await changedTests(subject)) {
    const [old = '', now = ''] = await Promise.all([readText(subject.base, path), readText(subject.head, path)]);
    const lines = now.split('\n');
    if (lineDiff(old, now).added.some(({ line }) => MAY_SKIP.test(lines[line - 1] ?? ''))) return true;
  }
  return false;
}

/** A test that the list skips might pass in a real run. So the head must skip it too, and not by the change's doing. */
export async function showsNoneLost(subject: Subject, listed: RunnerResult[], head: RunnerResult[]): Promise<boolean> {
  if (listed.length !== head.length || lostTests(listed, head).problems.length > 0) return false;
  if (total(listed, 'skipped') === 0) return true;
  const skippedIn = (runs: RunnerResult[]): string[] => runs.flatMap(({ names }) => names.skipped);
  const areSame =
    total(listed, 'skipped') === total(head, 'skipped') && without(skippedIn(head), skippedIn(listed)).length === 0;
  return areSame && !(await mayAddSkip(subject));
}
