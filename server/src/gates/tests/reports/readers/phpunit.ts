import { copyOfName, Reader } from '../reader';
import type { Counts } from '../results';

const BANNER = /PHPUnit (\d+)\.\d+\S* (?:by Sebastian Bergmann|#StandWithUkraine)|^ParaTest v\S+ upon PHPUnit (\d+)/;
const COUNTER = / (\d+) \/ (\d+) \( *\d+%\)$/;

class State {
  /** The summary follows the `Time:` line. Before it, anything may be a test's own output. */
  timed = false;
  progress: 'none' | 'partial' | 'whole' = 'none';
  listingFailures = false;
  repeating = false;
  heading = '';
  /** The failures as testdox names them. */
  crosses: string[] = [];
  unasserted = 0;
}

export class PhpunitReader extends Reader {
  protected readonly runner = 'PHPUnit';
  private version?: number;
  private state = new State();
  private previous = '';

  read(line: string): void {
    const banner = BANNER.exec(line);
    if (banner) {
      this.begin();
      this.version = Number(banner[1] ?? banner[2]);
      this.state = new State();
    } else if (this.version !== undefined) this.readAfterBanner(line);
    this.previous = line;
  }

  private readAfterBanner(line: string): void {
    const { state } = this;
    const counter = COUNTER.exec(line);
    if (counter) state.progress = counter[1] === counter[2] ? 'whole' : 'partial';
    else if (/^Time: [^,]+, Memory: /.test(line)) state.timed = true;
    else if (line === 'No tests executed!' && this.run && state.progress === 'none') {
      // If a test printed this, the real summary still follows, and makes a run of its own.
      this.finish();
      this.last = undefined;
    } else if (/^[.FESIRWDN]+$/.test(line) && state.progress === 'none' && !state.timed) state.progress = 'partial';
    else if (state.timed && /^OK \(\d+ tests?, \d+ assertions?\)$|^Tests: \d+, Assertions: \d+.*\.$/.test(line))
      this.readSummary(line);
    else if (this.run) this.readDetail(line);
  }

  private readDetail(line: string): void {
    const { state } = this;
    const mayBeApart = this.previous === '' || !this.output.hasEmptyLines;
    const section = /^There (?:was|were) \d+ (.*):$/.exec(line);
    const numbered = /^\d+\) (\S+(?: with data set (?:#\d+|".*?"))?)/.exec(line);
    const testdox = /^ ([✔✘↩∅⚠]) (.*?)(?: \[?[\d.]+ ms\]?)?$/.exec(line);
    if (section) state.listingFailures = /^(?:failure|error)s?$/.test(section[1] ?? '');
    else if (/^\d+\) Class \S+ (?:cannot be found in|could not be found)/.test(line))
      this.fault(`A test file failed to load: ${line.replace(/^\d+\) /, '')}`);
    else if (numbered && state.listingFailures && mayBeApart) this.name('failed', numbered[1] ?? '');
    else if (line === 'This test did not perform any assertions') state.unasserted++;
    else if (line === 'Summary of non-successful tests:') state.repeating = true;
    else if (testdox && !state.repeating) {
      const name = `${state.heading} › ${testdox[2]}`;
      if (testdox[1] !== '✘') this.name('✔⚠'.includes(testdox[1] ?? '') ? 'passed' : 'skipped', name);
      else if (state.crosses.length < 1000) state.crosses.push(copyOfName(name));
    } else if (mayBeApart && /^\S/.test(line)) state.heading = line;
  }

  private readSummary(line: string): void {
    const { progress, crosses, unasserted } = this.state;
    const [tests = 0, assertions = 0] = (line.match(/\d+/g) ?? []).map(Number);
    const count = (label: string): number => Number(new RegExp(`, ${label}: (\\d+)`).exec(line)?.[1] ?? 0);
    const failed = count('Errors') + count('Failures');
    const skipped = count('Skipped') + count('Incomplete');
    const passed = assertions === 0 ? 0 : Math.max(0, tests - failed - skipped - unasserted);
    const counts: Counts = { passed, failed, skipped };
    if (!this.run && this.last) return this.correct(counts);

    const run = this.finish(counts);
    if (run.names.failed.length === 0) run.names.failed = crosses;
    // From version 10, a skipped class leaves the counter short too.
    if (progress === 'partial' && run.names.passed.length === 0 && (failed > 0 || Number(this.version) < 10)) {
      this.fault('PHPUnit stopped before it had run every test.', run);
    }
  }
}
