import type { Subject } from '../../engine/gate';
import type { Proof } from '../../record/verdict';
import { listOf, tests } from '../wording';
import { hasSuite } from '.';
import { changedTests } from './changed-tests';
import { testsOnBaseSource, type BaseSourceResult, type OwnTests } from './on-base-source';
import { testsOnHead } from './on-head';
import { total, without } from './reports/results';

/** The change's tests that fail an assertion on the base's source, and why any could not be judged. Needs no spec. */
export async function failsBefore(
  subject: Subject,
  only?: OwnTests,
): Promise<Pick<Proof, 'failsBefore' | 'notJudged'>> {
  const none = (why: string): Pick<Proof, 'failsBefore' | 'notJudged'> => ({ failsBefore: [], notJudged: [why] });
  if (!hasSuite(subject)) return none("There are no tests to run on the base's source: the config says `tests: none`.");
  if (!(await changedTests(subject)).some(({ after }) => after))
    return none("The change has no tests of its own, so none was run on the base's source.");

  const result = await testsOnBaseSource(subject, only);
  const { attempt, failures, unloaded } = result;
  if (attempt.timedOut) return none("The change's tests reached the time limit on the base's source.");
  const stillRed = (await testsOnHead(subject)).report.runs.flatMap(({ names }) => names.failed);
  const names = [...new Set(without(failures, stillRed))];
  const { runs } = attempt.report;
  const unnamed = total(runs, 'failed') - runs.flatMap((run) => run.names.failed).length;
  const notJudged = unloaded ? [describeUnloaded(unloaded)] : [];
  if (unnamed > 0) notJudged.push(`${tests(unnamed)} failed on the base's source, and the output does not say which.`);
  if (names.length + notJudged.length > 0) return { failsBefore: names, notJudged };
  return none("The change's tests pass on the base's source too, so they do not show what it changes.");
}

export function describeUnloaded({ files, why }: NonNullable<BaseSourceResult['unloaded']>): string {
  const what = files.length > 0 ? listOf(files) : "The change's tests";
  return `${what} could not load on the base's source, or crashed there, which is not a failed assertion. ${why}`;
}
