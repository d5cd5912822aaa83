import type { Subject } from '../../engine/gate';
import type { Proof, UnprovedLine } from '../../record/verdict';
import { hasSuite } from '../tests';
import { changedTests } from '../tests/changed-tests';
import { failsBefore } from '../tests/fails-before';
import { listOf } from '../wording';
import { changedCode, type ChangedLine } from './changed-code';
import { Clock, OutOfTime } from './clock';
import type { Measure } from './measure';
import { Search, type Findings } from './search';
import { Trial } from './trial';
import { Spoilt } from './warm';
import type { Ground, Witness } from './witness';
import { measureChecks, measureSuite } from './witnesses';

/** What the faults showed, and how many of them were noticed. */
type Tried = Pick<Proof, 'unproved' | 'notJudged'> & { noticed: number };
/** Called when the suite has been measured, with `Ground.passesAlone`. */
type OnSuite = (suite: Witness | undefined) => void;

const nothing = (...notJudged: string[]): Tried => ({ unproved: [], notJudged, noticed: 0 });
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
async function search(ground: Ground, lines: ChangedLine[], measures: Measure[], names: string[]): Promise<Tried> {
  const isNotRun = ({ file, line }: ChangedLine): boolean =>
    measures.every(({ reach }) => reach.of(file, line) === 'not-run');
  const tried = lines.filter((line) => line.mutants.length > 0 && !isNotRun(line));
  const found = await findings(ground, tried, measures);

  const [notRun, passes] = [`no ${names.join(' or ')} runs this line`, `every ${names.join(' and ')} still passes`];
  const unproved: UnprovedLine[] = [
    ...lines.filter(isNotRun).map((line) => unrun(line, notRun)),
    ...found.survivors.map(({ code, line, kind, words }) => ({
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

async function tryFaults(subject: Subject, lines: ChangedLine[], onSuite?: OnSuite): Promise<Tried> {
  const { config, checkouts, head } = subject;
  const checkout = await checkouts.open('head', head.commit);
  const ground: Ground = {
    subject,
    checkout,
    lines: numbersOf(lines),
    clock: new Clock(config.budget.mutants_seconds),
  };
  try {
    const suites = hasSuite(subject) ? [await measureSuite(ground)] : [];
    onSuite?.(ground.passesAlone);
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
  } finally {
    await ground.warm?.abandon();
  }
}

/** Where the change's test files have passed by themselves on the head, the base needs no others, and no build. */
async function failsBeforeQuickly(subject: Subject, witness: Witness | undefined): ReturnType<typeof failsBefore> {
  const files = witness?.likeliest;
  const isWhole = (await changedTests(subject)).some(({ path }) => !files?.includes(path));
  // A fix has run the whole suite there already. One package's tests go by other names when they run alone.
  if (!witness || witness.testsBeside || isWhole || subject.request || subject.config.test_report !== undefined)
    return failsBefore(subject);
  return failsBefore(subject, (checkout) => witness.job(checkout, { files }));
}

/** Puts small faults into the changed lines, in the gates' own checkout, and finds those that nothing notices. */
export async function mutate(subject: Subject, onSuite?: OnSuite): Promise<Tried & { hasCode: boolean }> {
  const { lines, notJudged } = await changedCode(subject);
  const tried = lines.length > 0 ? await tryFaults(subject, lines, onSuite) : nothing();
  return { ...tried, notJudged: [...notJudged, ...tried.notJudged], hasCode: lines.length + notJudged.length > 0 };
}

/** What the faults show, with what the change's tests do on the base's source. */
export async function proofOf(subject: Subject): Promise<{ proof: Proof; noticed: number; hasCode: boolean }> {
  let suite: Witness | undefined;
  let onBase: ReturnType<typeof failsBefore> | undefined;
  let ended: Promise<unknown> | undefined;
  const { unproved, notJudged, noticed, hasCode } = await mutate(subject, (measured) => {
    suite = measured;
    if (!subject.checkouts.canRunAtOnce()) return;
    // It has checkouts of its own.
    onBase = failsBeforeQuickly(subject, suite);
    ended = Promise.allSettled([onBase]);
  }).finally(() => ended);
  const before = await (onBase ?? failsBeforeQuickly(subject, suite));
  const proof = {
    unproved,
    failsBefore: before.failsBefore,
    notJudged: [...before.notJudged, ...notJudged],
    isUntested: hasCode && !subject.request && noticed + before.failsBefore.length === 0,
  };
  return { proof, noticed, hasCode };
}
