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
  /** The witnesses that have seen the next fault only in part, or with nothing built. */
  unsure: Trial[];
}

const WHOLE: Way = { builds: true };

/**
 * Looks for one fault on each line that nothing notices. Each goes first to the few tests that are likely to notice it,
 * with nothing built. Those that pass are then built and given to all tests, together where that is sound.
 */
export class Search {
  private readonly found: Findings = { survivors: [], cutOff: [], uncompiled: [], generated: new Set(), noticed: 0 };
  /** Files in which a fault was noticed with nothing built. */
  private readonly runFromSource = new Set<string>();
  private open: Open[];

  constructor(
    lines: ChangedLine[],
    private readonly trials: Trial[],
  ) {
    this.open = lines.map((line) => ({ line, ahead: [...line.mutants], compiled: false, unsure: [] }));
  }

  async run(): Promise<Findings> {
    try {
      // Every line gets its first fault before any gets its second, so the time limit cuts the least likely.
      while (this.open.length > 0) {
        const untried = this.open.filter(({ unsure }) => unsure.length === 0);
        for (const open of untried) await this.tryNext(open);
        const waiting = this.open.filter(({ unsure }) => unsure.length > 0);
        if (waiting.length === this.open.length || waiting.length >= MOST_TOGETHER) await this.confirm(waiting);
      }
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
    }
    return { ...this.found, cutOff: this.open.map(({ line }) => line) };
  }

  private async tryNext(open: Open): Promise<void> {
    const [mutant] = open.ahead;
    if (!mutant || !this.open.includes(open)) return;
    const unsure: Trial[] = [];
    const asks = this.trials.flatMap((trial) => {
      const ways = quickWays(trial, mutant);
      if (ways && (trial.hasBuild || ways.at(-1)?.files)) unsure.push(trial);
      return (ways ?? []).map((way, index) => ({ trial, way, isFirst: index === 0 }));
    });
    for (const { trial, way } of asks.toSorted((one, other) => Number(other.isFirst) - Number(one.isFirst))) {
      const outcome = await trial.ask([mutant], way);
      if (outcome === 'noticed') this.runFromSource.add(mutant.code.path);
      if (outcome !== 'unnoticed' && outcome !== 'unusable') return this.settle(open, outcome);
    }
    if (unsure.length > 0) open.unsure = unsure;
    else this.settle(open, 'unnoticed');
  }

  private async confirm(waiting: Open[]): Promise<void> {
    // One fault may hide another. That matters little for faults that have each passed the tests which run their lines.
    const together: Open[] = [];
    for (const open of waiting) {
      const isSeen = this.runFromSource.has(open.line.file) || open.unsure.every(({ hasBuild }) => !hasBuild);
      if (isSeen && !together.some((other) => overlaps(open, other))) together.push(open);
    }
    if (together.length > 1 && (await this.askWhole(together)) === 'unnoticed')
      for (const open of together) this.settle(open, 'unnoticed');
    for (const open of waiting) if (this.open.includes(open)) this.settle(open, await this.askWhole([open]));
  }

  private async askWhole(some: Open[]): Promise<Outcome> {
    const mutants = some.flatMap(({ ahead }) => ahead.slice(0, 1));
    for (const trial of new Set(some.flatMap(({ unsure }) => unsure))) {
      const outcome = await trial.ask(mutants, WHOLE);
      if (outcome !== 'unnoticed') return outcome;
    }
    return 'unnoticed';
  }

  private settle(open: Open, outcome: Outcome): void {
    const mutant = open.ahead.shift();
    const { found } = this;
    open.unsure = [];
    open.compiled ||= outcome !== 'invalid';
    if (outcome === 'noticed') found.noticed++;
    if (outcome === 'overwritten') found.generated.add(open.line.file);
    if (outcome === 'unnoticed' && mutant) found.survivors.push(mutant);
    if (open.ahead.length === 0 && !open.compiled) found.uncompiled.push(open.line);
    const isDone = outcome === 'unnoticed' || open.ahead.length === 0;
    this.open = this.open.filter((one) => !(isDone && one === open) && !found.generated.has(one.line.file));
  }
}

const MOST_TOGETHER = 12;

function overlaps({ ahead: [one] }: Open, { ahead: [other] }: Open): boolean {
  return !one || !other || (one.code === other.code && one.start < other.end && other.start < one.end);
}

/** The ways that need no build, the quickest first. Undefined when the witness runs none of the fault's code. */
function quickWays({ witness }: Trial, mutant: Mutant): Way[] | undefined {
  const { reach, likeliest, needsSetup } = witness;
  const { code, line, kind } = mutant;
  // A hunk has more lines than its first, and undoing it may bring back code that does run.
  const isHunk = kind === 'unneeded';
  if (!isHunk && reach.of(code.path, line) === 'not-run') return undefined;
  if (needsSetup) return [];
  const reaching = isHunk ? undefined : reach.testsOf(code.path, line);
  const likely = likeliest.filter((file) => reaching?.includes(file) ?? true);
  const parts = [likely, reaching?.filter((file) => !likely.includes(file))].filter((files) => files?.length !== 0);
  const ways = parts.map((files) => ({ files }));
  const possible = ways.filter(({ files }) => witness.job(true, files));
  return possible.at(-1) === ways.at(-1) ? possible : [...possible, {}];
}
