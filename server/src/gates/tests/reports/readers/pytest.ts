import { Reader } from '../reader';
import { countOf, type TestOutcome, type RunnerResult } from '../results';

const SUMMARY =
  /^(?:=+ )?((?:\d+(?:\/\d+)? [a-z][a-z ()\d]{0,40}(?:, )?){1,12}|no tests (?:ran|collected[^=]{0,30})) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/;
const VERBOSE = /^(\S+::.*?) (PASSED|SKIPPED|XFAIL)(?: \(.*\))?(?: +\[ *\d+%\])?$/;
const RECAP = /^(PASSED|FAILED|ERROR) ([^\s[]+(?:\[.*?\](?= - |$))?)/;

/** `..sF   [100%]`, as `-q` and `-qq` print it. */
const QUIET_PROGRESS = /^([.sFExX]+) +\[ *(\d+)%\]$/;

export class PytestReader extends Reader {
  protected readonly runner = 'pytest';
  /** That of the opening line, which the real summary fills too. Zero with `-q`, which has none. */
  private width = 0;
  private selected = 0;
  private inRecap = false;
  private listedPasses = false;
  /** `-qq` prints no summary, so a quiet run is recorded at 100%, and a summary only corrects it. */
  private recorded?: RunnerResult;

  read(line: string): void {
    if (/=+ test session starts =+$/.test(line.slice(-300))) {
      this.begin();
      this.reset(line.length - line.indexOf('='));
      return;
    }
    const progress = QUIET_PROGRESS.exec(line);
    if (progress && this.run === this.recorded) this.run = undefined;
    if (!this.run && /^[.sFExX]+(?: +\[ *\d+%\])?$|[.sFExX] +\[100%\]$/.test(line)) {
      this.possibleRun();
      this.reset(0);
    }
    const summary = SUMMARY.exec(line);
    if (progress && this.width === 0) this.readProgress(progress[1] ?? '', progress[2] === '100');
    else if (summary) this.readSummary(summary[1] ?? '', line.length);
    else if (/^!+ (?:\S*Exit|Interrupted|KeyboardInterrupt|stopping after)\b.* !+$/.test(line)) {
      this.fault(`pytest stopped early: ${line.replace(/^!+ | !+$/g, '')}`, this.run ?? this.last);
    } else if (this.run) this.readDetail(line);
  }

  private reset(width: number): void {
    this.width = width;
    this.selected = 0;
    this.inRecap = this.listedPasses = false;
  }

  private readProgress(marks: string, isComplete: boolean): void {
    const run = this.possibleRun();
    for (const mark of marks) run[mark === '.' ? 'passed' : 'FE'.includes(mark) ? 'failed' : 'skipped']++;
    if (isComplete) this.run = this.recorded = this.finish();
  }

  private readDetail(line: string): void {
    const collected = /^(?:collecting \.\.\. )?collected (\d+) items?|^\d+ workers? \[(\d+) items?\]/.exec(line);
    const verbose = VERBOSE.exec(line);
    const recap = this.inRecap ? RECAP.exec(line) : null;
    if (collected) this.selected = Number(collected[1] ?? collected[2]) - countOf(line, 'deselected');
    else if (/^=+ short test summary info =+$/.test(line)) this.inRecap = true;
    else if (line.includes(': PytestUnhandledThreadExceptionWarning: '))
      this.fault('pytest caught an unhandled error in a thread.');
    else if (verbose) this.name(verbose[2] === 'PASSED' ? 'passed' : 'skipped', verbose[1] ?? '');
    else if (recap) this.readRecap(recap[1] === 'PASSED' ? 'passed' : 'failed', recap[2] ?? '');
  }

  private readRecap(outcome: TestOutcome, name: string): void {
    // With `-v` the passes have been listed once already.
    if (outcome === 'passed' && !this.listedPasses) this.possibleRun().names.passed = [];
    this.listedPasses ||= outcome === 'passed';
    this.name(outcome, name);
  }

  private readSummary(summary: string, width: number): void {
    const passed = countOf(summary, 'passed');
    const failed = countOf(summary, 'failed|errors?');
    const skipped = countOf(summary, 'skipped|xfailed|xpassed');
    if (!this.run) {
      if (failed > 0) this.finish({ failed });
      else if (passed === 0 && skipped > 0) this.correct({ passed, failed, skipped });
      return;
    }
    if (width < this.width) return;
    const deselectedLater = countOf(summary, 'deselected');
    if (!summary.includes('collected') && passed + failed + skipped + deselectedLater < this.selected) {
      this.fault(`pytest ran ${passed + failed + skipped} of the ${this.selected} tests that it collected.`);
    }
    if (this.run !== this.recorded) return void this.finish({ passed, failed, skipped });
    Object.assign(this.run, { passed, failed, skipped });
    this.run = undefined;
  }
}
