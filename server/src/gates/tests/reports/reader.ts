import { newResult, type Counts, type TestOutcome, type RunnerResult } from './results';

/** Past these, tests are compared by count. They bound the memory that any output can take. */
export const MOST_NAMES = 200_000;
const LONGEST_NAME = 300;
const MOST_RUNS = 20_000;

/** How far one output has been read, and how much of it is held, over all of its streams. */
export class Totals {
  line = 0;
  names = 0;
  entries = 0;
  streams = 0;
  /** Characters of XML that await their end. */
  xml = 0;
  overflowed = false;
}

/** Something that was found, with the line where it began. */
export interface Entry {
  start: number;
  run?: RunnerResult;
  fault?: string;
  wrapperFailure?: string;
  unexplained?: string;
}

/** What the readers of one stream have found so far. */
export class OutputState {
  readonly entries: Entry[] = [];
  readonly readers: { forgetAfter(line: number): void }[] = [];
  /** pnpm, nx and lerna leave out the empty lines of what they label. */
  hasEmptyLines = true;

  constructor(readonly totals: Totals) {}

  get line(): number {
    return this.totals.line;
  }

  add(entry: Entry): void {
    if (this.totals.entries < MOST_RUNS) {
      this.entries.push(entry);
      this.totals.entries++;
    } else this.totals.overflowed = true;
  }

  /** Whatever began between a run's start and its summary was printed by its tests, and counts for nothing. */
  enclose(start: number): void {
    while ((this.entries.at(-1)?.start ?? 0) > start) {
      this.entries.pop();
      this.totals.entries--;
    }
    for (const reader of this.readers) reader.forgetAfter(start);
  }
}

/** A part of a string keeps the whole in memory. A copy does not. */
export const copyOfName = (text: string): string => Buffer.from(text.slice(0, LONGEST_NAME)).toString();

export const startsWithAny = (patterns: RegExp[]): RegExp =>
  new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})`);

/** Follows one runner through an output, line by line. */
export abstract class Reader {
  protected abstract readonly runner: string;
  /** The run that has begun and not reached its summary. */
  protected run?: RunnerResult;
  /** The last that did. */
  protected last?: RunnerResult;
  /** Absent while only lines that anything might print have been seen. */
  private start?: number;

  constructor(protected readonly output: OutputState) {
    output.readers.push(this);
  }

  /** `line` is what a terminal would show of `raw`, less the middle of a long one. */
  abstract read(line: string, raw: string): void;

  get hasBegun(): boolean {
    return this.start !== undefined;
  }

  get isOpen(): boolean {
    return this.run !== undefined;
  }

  forgetAfter(line: number): void {
    if (this.start === undefined || this.start > line) this.run = this.start = undefined;
  }

  /** The output has ended, or the runner has started again. */
  abandon(): void {
    if (this.run && this.start !== undefined) {
      const fault = `${this.runner} started but never reached its summary: something exited or crashed halfway.`;
      this.output.add({ start: this.start, fault });
    }
    this.run = this.start = undefined;
  }

  /** The runner has surely started. */
  protected begin(): RunnerResult {
    this.abandon();
    return this.confirmRun();
  }

  /** The open run, which is now sure to be one. */
  protected confirmRun(): RunnerResult {
    this.start ??= this.output.line;
    return this.possibleRun();
  }

  /** The open run, or one that is forgotten unless a summary follows. */
  protected possibleRun(): RunnerResult {
    return (this.run ??= newResult(this.runner));
  }

  protected name(outcome: TestOutcome, name: string, run = this.possibleRun()): void {
    if (this.output.totals.names++ < MOST_NAMES) run.names[outcome].push(copyOfName(name.trimEnd()));
  }

  protected fault(fault: string, run = this.possibleRun()): void {
    if (run.faults.length < 5 && !run.faults.includes(fault)) run.faults.push(copyOfName(fault));
  }

  protected finish(counts: Partial<Counts> = {}): RunnerResult {
    const run = Object.assign(this.possibleRun(), counts);
    const start = this.start ?? this.output.line;
    if (this.start !== undefined) this.output.enclose(start);
    this.output.add({ start, run });
    this.run = this.start = undefined;
    return (this.last = run);
  }

  /** Of two summaries for one start, one is a test's. The worse is believed. */
  protected correct({ passed, failed, skipped }: Counts): void {
    const { last } = this;
    if (!last) return;
    last.passed = Math.min(last.passed, passed);
    last.failed = Math.max(last.failed, failed);
    last.skipped = Math.max(last.skipped, skipped);
  }
}
