import type { ChangedLine } from './changed-code';
import { OutOfTime } from './clock';
import type { Mutant } from './mutant';
import type { Outcome, Trial, Way } from './trial';

/** What the faults showed. A line that is in no list is held by a test. */
export interface Findings {
  survivors: Mutant[];
  /** The time limit came before all of their faults were tried. */
  cutOff: ChangedLine[];
  /** None of their faults compiles. */
  uncompiled: ChangedLine[];
  /** The tests did not pass without the fault either. */
  undecided: ChangedLine[];
  /** Files that a build writes. */
  generated: Set<string>;
  noticed: number;
}

/** A line whose faults are being tried. */
interface Open {
  line: ChangedLine;
  /** The first of these is next, or awaits the whole suite. */
  ahead: Mutant[];
  compiled: boolean;
  /** Whether the next fault has passed some tests by itself. */
  isTried?: boolean;
  /** The witnesses that have seen the next fault only in part, or with nothing built. */
  unsure: Trial[];
}

const WHOLE: Way = { builds: true };
const MOST_TOGETHER = 12;
/** Tests that take no longer than this are given one fault at a time. */
const QUICK_SECONDS = 3;

/**
 * Looks for one fault on each line that nothing notices. Each goes first to the few tests that are likely to notice it,
 * with nothing built. Those that pass are then built and given to all tests, together where that is sound.
 */
export class Search {
  private readonly found: Findings = {
    survivors: [],
    cutOff: [],
    uncompiled: [],
    undecided: [],
    generated: new Set(),
    noticed: 0,
  };
  /** Files that tests are known to run with nothing built. */
  private readonly runFromSource = new Set<string>();
  private open: Open[];

  constructor(
    lines: ChangedLine[],
    private readonly trials: Trial[],
  ) {
    for (const { file } of trials.some(({ measure }) => measure.files) ? lines : []) this.runFromSource.add(file);
    this.open = lines.map((line) => ({ line, ahead: [...line.mutants], compiled: false, unsure: [] }));
  }

  async run(): Promise<Findings> {
    try {
      // Every line gets its first fault before any gets its second, so the time limit cuts the least likely.
      while (this.open.length > 0) {
        const untried = this.foremost().filter(({ unsure }) => unsure.length === 0);
        for (const open of untried) await this.tryNext(open);
        const waiting = this.foremost().filter(({ unsure }) => unsure.length > 0);
        if (waiting.length === this.foremost().length || waiting.length >= MOST_TOGETHER) await this.confirm(waiting);
      }
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
    }
    return { ...this.found, cutOff: this.open.map(({ line }) => line) };
  }

  /** Guards are settled before any other fault is tried. */
  private foremost(): Open[] {
    const guards = this.open.filter(({ ahead: [next] }) => next?.kind === 'guard');
    return guards.length > 0 ? guards : this.open;
  }

  private async tryNext(open: Open): Promise<void> {
    const [mutant] = open.ahead;
    if (!mutant || !this.open.includes(open)) return;
    const plans = this.trials.flatMap((trial) => {
      const ways = quickWays(trial, mutant);
      return ways ? { trial, ways } : [];
    });
    const firsts = plans.map(({ trial, ways }) => ({ trial, ways: ways.slice(0, 1) }));
    const others = plans.map(({ trial, ways }) => ({ trial, ways: ways.slice(1) }));
    const sure = new Set<Trial>();
    for (const { trial, ways } of [...firsts, ...others])
      for (const way of ways) {
        const outcome = await trial.ask([mutant], way);
        if (outcome === 'unusable') continue;
        if (outcome === 'noticed') this.runFromSource.add(mutant.code.path);
        if (outcome !== 'unnoticed') return this.settle(open, outcome);
        open.isTried = true;
        if (!way.files && !trial.hasBuild) sure.add(trial);
      }
    open.unsure = plans.map(({ trial }) => trial).filter((trial) => !sure.has(trial));
    if (open.unsure.length === 0) this.settle(open, 'unnoticed');
  }

  private async confirm(waiting: Open[]): Promise<void> {
    const together = this.groupOf(waiting);
    if (together.length > 1) {
      if ((await this.askWhole(together)) === 'unnoticed') for (const open of together) this.settle(open, 'unnoticed');
      else if (await this.deepen()) return;
    }
    for (const open of waiting) {
      if (!this.open.includes(open)) continue;
      const outcome = await this.askWhole([open]);
      this.settle(open, outcome);
      if (outcome === 'noticed' && (await this.deepen())) return;
    }
  }

  /** One fault may hide another. That is rare among faults that have each passed some tests which run their lines. */
  private groupOf(waiting: Open[]): Open[] {
    const together: Open[] = [];
    for (const open of waiting) {
      const { isTried, line, unsure } = open;
      const isSeen = isTried && (this.runFromSource.has(line.file) || unsure.every(({ hasBuild }) => !hasBuild));
      const isSlow = unsure.some(({ seconds }) => seconds > QUICK_SECONDS);
      if (isSeen && isSlow && !together.some((other) => overlaps(open, other))) together.push(open);
    }
    return together;
  }

  /** The likeliest tests were not enough. Says whether the waiting faults now have other test files to go to first. */
  private async deepen(): Promise<boolean> {
    const [suite] = this.trials;
    if (this.open.length < 2 || !suite || suite.seconds <= QUICK_SECONDS || !(await suite.deepen())) return false;
    for (const open of this.open) open.unsure = [];
    return true;
  }

  private async askWhole(some: Open[]): Promise<Outcome> {
    const [first, ...rest] = some.flatMap(({ ahead }) => ahead.slice(0, 1));
    for (const trial of new Set(some.flatMap(({ unsure }) => unsure))) {
      const outcome = first && (await trial.ask([first, ...rest], WHOLE));
      if (outcome !== 'unnoticed') return outcome ?? 'unusable';
    }
    return 'unnoticed';
  }

  private settle(open: Open, outcome: Outcome): void {
    const mutant = open.ahead.shift();
    const { found } = this;
    open.unsure = [];
    open.isTried = false;
    open.compiled ||= outcome !== 'invalid';
    if (outcome === 'noticed') found.noticed++;
    if (outcome === 'unusable') found.undecided.push(open.line);
    if (outcome === 'overwritten') found.generated.add(open.line.file);
    if (outcome === 'unnoticed' && mutant) found.survivors.push(mutant);
    if (open.ahead.length === 0 && !open.compiled) found.uncompiled.push(open.line);
    const isDone = outcome === 'unnoticed' || outcome === 'unusable' || open.ahead.length === 0;
    this.open = this.open.filter((one) => !(isDone && one === open) && !found.generated.has(one.line.file));
  }
}

function overlaps({ ahead: [one] }: Open, { ahead: [other] }: Open): boolean {
  return !one || !other || (one.code === other.code && one.start < other.end && other.start < one.end);
}

/** The ways that need no build, the quickest first. Undefined when the witness runs none of the fault's code. */
function quickWays({ measure }: Trial, { code, line, kind }: Mutant): Way[] | undefined {
  const { witness, reach, files, needsSetup } = measure;
  // A hunk has more lines than its first, and undoing it may bring back code that does run.
  const isHunk = kind === 'unneeded';
  const lines = isHunk ? code.nodes.map((node) => node.line) : [line];
  if (lines.every((one) => reach.of(code.path, one) === 'not-run')) return undefined;
  if (needsSetup) return [];
  if (files) return [{ files }];
  const reaching = isHunk ? undefined : reach.testsOf(code.path, line);
  const likely = witness.likeliest.filter((file) => reaching?.includes(file) ?? true);
  const rest = reaching?.filter((file) => !likely.includes(file));
  const first = witness.takes(likely) ? [{ files: likely }] : [];
  if (rest?.length === 0 && first.length > 0) return first;
  return [...first, rest && witness.takes(rest) ? { files: rest } : {}];
}
