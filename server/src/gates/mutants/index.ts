import type { Subject } from '../../engine/gate';
import { isTest, languageOf } from '../../languages';
import type { Proof, UnprovedLine } from '../../record/verdict';
import { once } from '../../system/once';
import { hasSuite } from '../tests';
import { testsOnHead, wasTestedHere } from '../tests/on-head';
import type { TestAttempt } from '../tests/run-tests';
import { listOf } from '../wording';
import { changedCode, type ChangedLine } from './changed-code';
import { Clock, OutOfTime } from './clock';
import type { Measure } from './measure';
import type { Mutant } from './mutant';
import { Search, type Findings } from './search';
import { Trial } from './trial';
import { Spoilt } from './warm';
import type { Ground } from './witness';
import { measureChecks, measureSuite, openSuite, type Suite } from './witnesses';

/** What the faults showed, and how many of them were noticed. */
type Shown = Pick<Proof, 'unproved' | 'notJudged'> & { noticed: number };
export type Tried = Shown & { hasCode: boolean };

/** For faults that are tried while the suite still runs on the head. */
export interface Early {
  clock: Clock;
  onHead: Promise<TestAttempt>;
}

/** Called when the suite has been measured. */
type OnSuite = (ground: Ground) => Promise<void>;

const nothing = (...notJudged: string[]): Shown => ({ unproved: [], notJudged, noticed: 0 });
const places = (lines: ChangedLine[]): string => listOf(lines.map(({ file, line }) => `${file}:${line}`));
const timeLimit = ({ limit }: Clock): string =>
  `The time limit of ${limit} seconds (\`budget.mutants_seconds\`) came before all faults were tried`;

function numbersOf(lines: ChangedLine[]): Map<string, number[]> {
  const numbers = new Map(lines.map(({ file }) => [file, [] as number[]]));
  for (const { file, line } of lines) numbers.get(file)?.push(line);
  return numbers;
}

/** A guard that nothing runs is as unproved as one that was dropped. */
function unrun({ file, line, mutants: [first] }: ChangedLine, fault: string): UnprovedLine {
  if (first?.kind !== 'guard') return { file, line, kind: 'not-run', fault };
  return { file, line, kind: 'guard', fault: `${fault}, so nothing would fail ${first.words}` };
}

/** An undone hunk says nothing more than a fault within it that went unnoticed too. */
const withoutWider = (survivors: Mutant[]): Mutant[] =>
  survivors.filter(
    (one) =>
      one.kind !== 'unneeded' ||
      !survivors.some(
        (other) => other !== one && other.code === one.code && one.start <= other.start && other.end <= one.end,
      ),
  );

/** Where the warm runner turns out to fail with no fault, all is asked again of the real command. */
async function findings(ground: Ground, lines: ChangedLine[], measures: Measure[]): Promise<Findings> {
  try {
    const trials = measures.map((measure) => new Trial(ground, measure));
    const found = await new Search(lines, trials).run();
    await ground.warm?.stop();
    return found;
  } catch (error) {
    if (error instanceof Spoilt) return findings(ground, lines, measures);
    throw error;
  }
}

/** `names` are what the measured witnesses are: "test", "check" or both. */
async function search(ground: Ground, lines: ChangedLine[], measures: Measure[], names: string[]): Promise<Shown> {
  const isNotRun = ({ file, line }: ChangedLine): boolean =>
    measures.every(({ reach }) => reach.of(file, line) === 'not-run');
  const tried = lines.filter((line) => line.mutants.length > 0 && !isNotRun(line));
  const found = await findings(ground, tried, measures);

  const [notRun, passes] = [`no ${names.join(' or ')} runs this line`, `every ${names.join(' and ')} still passes`];
  const unproved: UnprovedLine[] = [
    ...lines.filter(isNotRun).map((line) => unrun(line, notRun)),
    ...withoutWider(found.survivors).map(({ code, line, kind, words }) => ({
      file: code.path,
      line,
      kind,
      fault: `${words}, ${passes}`,
    })),
  ];
  const leftOut: [string, ChangedLine[]][] = [
    ['No fault compiles', found.uncompiled],
    ['The tests failed with no fault too, when they were asked about one', found.undecided],
    [timeLimit(ground.clock), found.cutOff],
  ];
  const notJudged = [
    ...new Set(measures.flatMap(({ reach }) => reach.unmeasured)),
    ...leftOut.flatMap(([why, some]) => (some.length > 0 ? `${why} on ${places(some)}.` : [])),
  ];
  const isGuard = ({ kind }: UnprovedLine): number => Number(kind === 'guard');
  const sorted = unproved
    .filter(({ file }) => !found.generated.has(file))
    .sort((a, b) => isGuard(b) - isGuard(a) || a.file.localeCompare(b.file) || a.line - b.line);
  return { unproved: sorted, notJudged, noticed: found.noticed };
}

async function tryFaults(ground: Ground, lines: ChangedLine[], suite?: Suite, onSuite?: OnSuite): Promise<Shown> {
  try {
    const suites = suite ? [await measureSuite(ground, suite)] : [];
    await onSuite?.(ground);
    const checks = await measureChecks(ground);
    const measures = [...suites, ...checks];
    if (measures.length === 0) return nothing('There are no tests and no checks that could notice a fault.');
    if (!measures.every((measure) => measure !== undefined))
      return nothing('A test or check did not pass when it ran again, so no fault was tried.');
    const names = [...(suites.length > 0 ? ['test'] : []), ...(checks.length > 0 ? ['check'] : [])];
    return await search(ground, lines, measures, names);
  } catch (error) {
    if (error instanceof OutOfTime) return nothing(`${timeLimit(ground.clock)} on ${places(lines)}.`);
    throw error;
  }
}

async function groundOf(subject: Subject, early?: Early): Promise<Ground> {
  const checkout = await subject.checkouts.open(early ? 'spare' : 'head', subject.head.commit);
  // A suite that has yet to run takes the checkout, and none of the time.
  const known = !early && hasSuite(subject) ? await testsOnHead(subject) : undefined;
  const clock = early?.clock ?? new Clock(subject.config.budget.mutants_seconds);
  const onHead = async (): Promise<TestAttempt | undefined> => known ?? (early && clock.pausedFor(early.onHead));
  return { subject, checkout, lines: new Map(), clock, onHead, suiteSeconds: known?.seconds, suiteEnds: early?.onHead };
}

/** Puts small faults into the changed lines, in the gates' own checkout, and finds those that nothing notices. */
export async function mutate(subject: Subject, early?: Early, onSuite?: OnSuite): Promise<Tried> {
  let ground: Ground | undefined;
  const open = once(async () => {
    ground = await groundOf(subject, early);
    return { ground, suite: hasSuite(subject) ? await openSuite(ground) : undefined };
  });
  try {
    const hasSource = subject.changes.some(({ path }) => languageOf(path).mutation && !isTest(path));
    // The runner loads while the code is read.
    if (hasSource && (early ?? wasTestedHere(subject))) await open();
    const { lines, notJudged } = await changedCode(subject);
    if (lines.length === 0) return { ...nothing(...notJudged), hasCode: notJudged.length > 0 };
    const opened = await open();
    opened.ground.lines = numbersOf(lines);
    const shown = await tryFaults(opened.ground, lines, opened.suite, onSuite);
    return { ...shown, notJudged: [...notJudged, ...shown.notJudged], hasCode: true };
  } finally {
    await ground?.warm?.abandon();
  }
}
