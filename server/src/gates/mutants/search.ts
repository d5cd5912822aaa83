import type { ChangedLine } from './changed-code';
import { OutOfTime } from './clock';
import type { Mutant } from './mutant';
import { planOf, type Plan } from './plan';
import type { Outcome, Trial } from './trial';
import type { Way } from './way';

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
  /** The witnesses that have seen the next fault only in part, with nothing built, or in the warm runner. */
  unsure: Plan[];
}

const MOST_TOGETHER = 12;
/** With fewer faults left, the real command is asked about each. */
const WORTH_DEEPENING = 3;

/**
 * Looks for one fault on each line that nothing notices. Each goes first to the few tests that are likely to notice it,
 * with nothing built. Those that pass are then built and given to the real command, together where that is sound.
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
  /** Whether each fault goes to all its tests by itself, since the likeliest were not enough. */
  private isDeep = false;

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
    const plans = this.trials.flatMap((trial) => planOf(trial, mutant, this.isDeep) ?? []);
    const firsts = plans.map(({ trial, quick }) => ({ trial, scopes: quick.slice(0, 1) }));
    const others = plans.map(({ trial, quick }) => ({ trial, scopes: quick.slice(1) }));
    for (const { trial, scopes } of [...firsts, ...others])
      for (const scope of scopes) {
        const outcome = await trial.askQuickly(mutant, scope);
        if (outcome === 'unusable') continue;
        if (outcome === 'noticed') this.runFromSource.add(mutant.code.path);
        if (outcome !== 'unnoticed') return this.settle(open, outcome);
        open.isTried = true;
      }
    open.unsure = plans.filter(({ trial, final }) => !trial.hasPassed(mutant, final));
    if (open.unsure.length === 0) this.settle(open, 'unnoticed');
  }

  private async confirm(waiting: Open[]): Promise<void> {
    if (waiting.length > 0 && this.trials[0]?.deepensFirst && (await this.deepen(1))) return;
    for (const together of this.groupsOf(waiting)) {
      if (together.length > 1) {
        const outcome = await askFinally(together);
        if (outcome === 'unnoticed') for (const open of together) this.settle(open, outcome);
        else if (await this.deepen()) return;
      }
      for (const open of together) {
        if (!this.open.includes(open) || open.unsure.length === 0) continue;
        const outcome = await askFinally([open]);
        this.settle(open, outcome);
        if (outcome === 'noticed' && (await this.deepen())) return;
      }
    }
  }

  /** One fault may hide another. That is rare among faults that have each passed some tests which run their lines. */
  private groupsOf(waiting: Open[]): Open[][] {
    const isSeen = ({ isTried, line, unsure }: Open): boolean =>
      Boolean(isTried) && (this.runFromSource.has(line.file) || unsure.every(({ trial }) => !trial.hasBuild));
    const groups: Open[][] = [];
    for (const open of waiting) {
      const group = groups.find((some) => isSeen(open) && some.every((one) => isSeen(one) && !overlaps(open, one)));
      if (group) group.push(open);
      else groups.push([open]);
    }
    return groups.sort((one, other) => other.length - one.length);
  }

  /** The likeliest tests were not enough. Says whether the waiting faults now have other tests to go to first. */
  private async deepen(fewestFaults = WORTH_DEEPENING): Promise<boolean> {
    if (this.isDeep || this.open.flatMap(({ ahead }) => ahead).length < fewestFaults) return false;
    this.isDeep = true;
    await this.trials[0]?.deepen();
    for (const open of this.open) open.unsure = [];
    return true;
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

/** Gives the next fault of each of these lines to the real commands, all at once. */
async function askFinally(some: Open[]): Promise<Outcome> {
  const [first, ...rest] = some.flatMap(({ ahead }) => ahead.slice(0, 1));
  if (!first) return 'unusable';
  const plans = some.flatMap(({ unsure }) => unsure);
  for (const trial of new Set(plans.map((plan) => plan.trial))) {
    const finals = plans.filter((plan) => plan.trial === trial).map(({ final }) => final.files);
    const files = finals.every((one) => one !== undefined) ? [...new Set(finals.flat())].sort() : [];
    const way: Way = trial.measure.witness.takes(files) ? { files } : trial.whole;
    let outcome = await trial.ask([first, ...rest], way);
    if (outcome === 'unusable' && way.files) outcome = await trial.ask([first, ...rest], trial.whole);
    if (outcome !== 'unnoticed') return outcome;
  }
  return 'unnoticed';
}
