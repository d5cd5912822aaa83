import { Reader } from '../reader';

/** Not anchored, since a test may leave its own output without a newline. */
const TICK = / {2}[✔✓√] (.*?)(?: \(\d+ms\))?$/;

/** A pending or failing test, or a line of an object that was logged. */
const NO_TITLE = /^ {2}(?:- |\d+\) |\w+: ['"\d]|at )|[,{[]$/;

/** `min` clears the screen as it starts. */
const MIN_START = '\x1b[2J\x1b[1;3H';
/** The back of the `nyan` reporter's cat, the runway of `landing`, and the bar of `progress`. */
const DRAWING = /^[-_]*_,------,$|^ {2}⋅*✈⋅*$|^ {2}\[[▬․.⋅]+\]/;
/** ava lists its tests as mocha lists those outside any suite, and ends the list with this. */
const AVA_RULE = '  ─';

export class MochaReader extends Reader {
  protected readonly runner = 'mocha';
  private blanks = 0;
  /** Whether the listing began as mocha's does: two blank lines, then an indented one. */
  private opened = false;
  private suite = '';
  private hasSuites = false;
  private betweenSuites = true;
  /** How many passes were listed before the last such beginning. */
  private earlier = 0;
  private listedFailure = false;
  /** The other counts come right below `passing`. Later lines of their form are a log's, unless a failure was listed. */
  private expectingCounts = false;
  /** The title of a failure, which spreads over a line for each suite. */
  private failure?: string[];

  /** Whether the reporter lists no test, so that its summary is all there is. */
  private isQuiet = false;

  read(line: string, raw: string): void {
    if (raw.includes(MIN_START) || DRAWING.test(line)) {
      if (raw.includes(MIN_START) || !this.isQuiet) this.abandon();
      this.confirmRun();
      this.isQuiet = true;
      return;
    }
    if (line === AVA_RULE && !this.hasSuites && this.earlier === 0) this.forgetAfter(0);
    if (line === '') {
      this.blanks++;
      this.betweenSuites = true;
      this.expectingCounts &&= this.listedFailure;
      this.failure = undefined;
      return;
    }
    const { blanks } = this;
    this.blanks = 0;
    const passing = /^ {2}(\d+) passing \(\d+(?:ms|[smh])\)$/.exec(line);
    if (passing) return this.readSummary(Number(passing[1]));
    if (this.readEpilogue(line)) return;

    if (blanks >= 2 && /^ {2}\S/.test(line)) {
      this.expectingCounts = this.listedFailure = false;
      this.earlier = this.opened ? (this.run?.passed ?? 0) : 0;
      this.opened = true;
      this.isQuiet &&= this.run !== undefined;
    }
    if (/ {2}\d+\) /.test(line)) this.listedFailure = true;
    // Only the outermost suite is part of a name: deeper titles cannot be told from what tests log.
    if ((this.betweenSuites || !this.output.hasEmptyLines) && /^ {2}[^\s✔✓√]/.test(line) && !NO_TITLE.test(line)) {
      this.suite = line.trim();
      this.betweenSuites = false;
    }
    const tick = TICK.exec(line);
    const pending = /^ {2,}- (.*)/.exec(line);
    const inSuite = (title = ''): string => (/^ {2}\S/.test(line) ? title : `${this.suite} › ${title}`);
    if (tick) {
      this.betweenSuites = /^ {2}\S/.test(line);
      this.hasSuites = (this.hasSuites && this.run !== undefined) || !this.betweenSuites;
      (this.opened ? this.confirmRun() : this.possibleRun()).passed++;
      this.name('passed', inSuite(tick[1]));
    } else if (pending) this.name('skipped', inSuite(pending[1]));
    else if (/^(?: {2})?[.․,!]+$/.test(line)) this.possibleRun().passed += line.trim().length;
  }

  override forgetAfter(line: number): void {
    super.forgetAfter(line);
    if (!this.run) this.opened = false;
  }

  private readSummary(passed: number): void {
    if (this.isQuiet) {
      // Of two summaries, the first was a test's.
      if (this.run) this.finish({ passed }).names.passed = [];
      else this.correct({ passed, failed: 0, skipped: 0 });
      this.expectingCounts = true;
      this.opened = false;
      return;
    }
    // A summary that the listing does not bear out is a test's. Some ticks are lost when tests stub standard output.
    const listed = this.run?.passed ?? 0;
    if (passed > 0 ? listed * 2 <= passed : listed > 0 && this.opened && this.run?.names.passed.length) return;
    const run = this.finish({ passed });
    // Ticks that tests logged are not tests.
    if (run.names.passed.length > passed) run.names.passed = [];
    if (this.earlier > 0 && listed - this.earlier === passed)
      this.fault('mocha started again before it had reached its summary.', run);
    this.earlier = 0;
    this.expectingCounts = true;
    this.opened = false;
  }

  private readEpilogue(line: string): boolean {
    const { last } = this;
    if (!last) return false;
    const count = /^ {2}(\d+) (pending|failing)$/.exec(line);
    if (count && this.expectingCounts) {
      if (count[2] === 'failing') this.expectingCounts = this.listedFailure = false;
      last[count[2] === 'pending' ? 'skipped' : 'failed'] = Number(count[1]);
      return true;
    }
    const next = `  ${last.names.failed.length + 1}) `;
    if (last.names.failed.length < last.failed && line.startsWith(next)) this.failure = [line.slice(next.length)];
    else if (this.failure && this.failure.length < 50) this.failure.push(line.trim());
    else return false;
    if (line.endsWith(':')) {
      const name = this.failure.join(' › ').slice(0, -1);
      this.name('failed', name, last);
      if (/Uncaught error outside test suite/.test(name)) this.fault('mocha caught an error outside any test.', last);
      this.failure = undefined;
    }
    return true;
  }
}
