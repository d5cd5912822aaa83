import { Reader } from '../reader';
import type { RunnerResult } from '../results';

/** `  ✔ a › one (120ms)` */
const PASSED = /^ {2}✔ (?!\[expected fail\])(.*?)(?: \(\d[\d.ms ]*\))?$/;
/** `  ✘ [fail]: bad`, which the error's message may follow. */
const FAILED = /^ {2}✘ \[fail\]: (.*)/;
/** `  - [skip] later` */
const SKIPPED = /^ {2}- \[(?:skip|todo)\] (.*)/;
/** `  ✘ test/a.js exited with a non-zero exit code: 1` */
const FILE_FAULT =
  /^ {2}✘ (?:No tests found in|Exiting due to|Timed out while|\d+ tests? remaining in|.* exited (?:with|due to)) /;
/** `  2 tests passed`, below a rule and a blank line. */
const COUNT =
  /^ {2}(\d+) (?:tests? (passed|failed|skipped|todo)|(known failure)s?|(hooks? failed|uncaught exceptions?|unhandled rejections?|tests? remained pending.*))$/;

export class AvaReader extends Reader {
  protected readonly runner = 'ava';
  private belowRule = false;

  read(line: string): void {
    const count = this.belowRule && COUNT.exec(line);
    if (count) return this.readCount(count);
    if (line === '  ─') this.possibleRun();
    if (line !== '') this.belowRule = line === '  ─';
    const [passed, failed, skipped] = [PASSED, FAILED, SKIPPED].map((pattern) => pattern.exec(line)?.[1]);
    if (passed !== undefined) this.name('passed', passed);
    else if (failed !== undefined) this.name('failed', failed, this.confirmRun());
    else if (skipped !== undefined) this.name('skipped', skipped);
    else if (FILE_FAULT.test(line)) this.fault(`ava: ${line.slice('  ✘ '.length)}`, this.confirmRun());
  }

  private readCount([line, count, outcome, known]: RegExpExecArray): void {
    const run = this.run ? this.finishAtFirstCount(outcome === 'failed') : this.last;
    if (!run) return;
    if (outcome === 'passed' || outcome === 'failed') run[outcome] = Number(count);
    else if (outcome ?? known) run.skipped += Number(count);
    else this.fault(`ava: ${line.trim()}`, run);
    // Ticks that tests or another runner printed are not ava's tests.
    if (outcome === 'passed' && run.names.passed.length > run.passed) run.names.passed = [];
  }

  /** When a test has failed, ava gives no count of those that passed. */
  private finishAtFirstCount(hasFailed: boolean): RunnerResult {
    const { names } = this.confirmRun();
    return this.finish({ passed: hasFailed ? names.passed.length : 0 });
  }
}
