import type { Subject } from '../../engine/gate';
import type { Proof, UnprovedLine } from '../../record/verdict';
import { listOf } from '../wording';
import { changedCode, type ChangedLine } from './changed-code';
import { Clock, OutOfTime } from './clock';
import { Search } from './search';
import { Trial } from './trial';
import type { Witness } from './witness';
import { witnessesOf, type Ground } from './witnesses';

/** What the faults showed, and how many of them were noticed. */
type Mutated = Pick<Proof, 'unproved' | 'notJudged'> & { noticed: number };

const nothing = (...notJudged: string[]): Mutated => ({ unproved: [], notJudged, noticed: 0 });
const places = (lines: ChangedLine[]): string => listOf(lines.map(({ file, line }) => `${file}:${line}`));

const cutOff = (lines: ChangedLine[], { limit }: Clock): string =>
  `The time limit of ${limit} seconds (\`budget.mutants_seconds\`) came before all faults were tried on ${places(lines)}.`;

function numbersOf(lines: ChangedLine[]): Map<string, number[]> {
  const numbers = new Map(lines.map(({ file }) => [file, [] as number[]]));
  for (const { file, line } of lines) numbers.get(file)?.push(line);
  return numbers;
}

async function judge(ground: Ground, lines: ChangedLine[], witnesses: Witness[]): Promise<Mutated> {
  const { config, request } = ground.subject;
  const hasChecks = request !== undefined && witnesses.length > Number(config.tests !== 'none');
  const [one, all] =
    config.tests === 'none' ? ['check', 'check'] : hasChecks ? ['test or check', 'test and check'] : ['test', 'test'];
  const isNotRun = ({ file, line }: ChangedLine): boolean =>
    witnesses.every(({ reach }) => reach.of(file, line) === 'not-run');
  const tried = lines.filter((line) => line.mutants.length > 0 && !isNotRun(line));
  const found = await new Search(
    tried,
    witnesses.map((witness) => new Trial(ground, witness)),
  ).run();

  const unproved: UnprovedLine[] = [
    ...lines
      .filter(isNotRun)
      .map(({ file, line }) => ({ file, line, kind: 'not-run' as const, fault: `no ${one} runs this line` })),
    ...found.survivors.map(({ code, line, kind, words }) => ({
      file: code.path,
      line,
      kind,
      fault: `${words}, every ${all} still passes`,
    })),
  ];
  const notJudged = [
    ...new Set(witnesses.flatMap(({ reach }) => reach.unmeasured)),
    ...(found.uncompiled.length > 0 ? [`No fault compiles on ${places(found.uncompiled)}.`] : []),
    ...(found.cutOff.length > 0 ? [cutOff(found.cutOff, ground.clock)] : []),
  ];
  const isGuard = ({ kind }: UnprovedLine): number => Number(kind === 'guard');
  const sorted = unproved
    .filter(({ file }) => !found.generated.has(file))
    .sort((a, b) => isGuard(b) - isGuard(a) || a.file.localeCompare(b.file) || a.line - b.line);
  return { unproved: sorted, notJudged, noticed: found.noticed };
}

async function tryFaults(subject: Subject, lines: ChangedLine[]): Promise<Mutated> {
  const { config, checkouts, head } = subject;
  const checkout = await checkouts.open('head', head.commit);
  const ground = { subject, checkout, lines: numbersOf(lines), clock: new Clock(config.budget.mutants_seconds) };
  try {
    const witnesses = await witnessesOf(ground);
    if (!witnesses) return nothing('A test or check did not pass when it ran again, so no fault was tried.');
    if (witnesses.length === 0) return nothing('There are no tests and no checks that could notice a fault.');
    return await judge(ground, lines, witnesses);
  } catch (error) {
    if (error instanceof OutOfTime) return nothing(cutOff(lines, ground.clock));
    throw error;
  }
}

/** Puts small faults into the changed lines, in the gates' own checkout, and finds those that nothing notices. */
export async function mutate(subject: Subject): Promise<Mutated & { hasCode: boolean }> {
  const { lines, notJudged } = await changedCode(subject);
  const tried = lines.length > 0 ? await tryFaults(subject, lines) : nothing();
  return { ...tried, notJudged: [...notJudged, ...tried.notJudged], hasCode: lines.length + notJudged.length > 0 };
}
