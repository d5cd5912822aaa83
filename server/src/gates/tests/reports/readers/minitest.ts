import { Reader } from '../reader';
import { countOf } from '../results';

/** `3 runs, 2 assertions, 0 failures, 0 errors, 1 skips`. minitest-reporters says `tests`. */
const SUMMARY = /^\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ skips$/;
/** `  1) Failure:`, above the test's name. */
const HEADING = /^(?: +\d+\) )?(?:Failure|Error):$/;

/** Ruby's own runner, and Rails'. */
export class MinitestReader extends Reader {
  protected readonly runner = 'Minitest';
  private previous = '';

  read(line: string): void {
    if (line === '# Running:') this.begin();
    else if (this.run && HEADING.test(this.previous)) this.name('failed', line.replace(/(?: \[.*\])?:$/, ''));
    else if (SUMMARY.test(line)) {
      const [failed, skipped] = [countOf(line, 'failures|errors'), countOf(line, 'skips')];
      const passed = countOf(line, 'assertions') === 0 ? 0 : countOf(line, 'runs|tests') - failed - skipped;
      this.finish({ passed: Math.max(0, passed), failed, skipped });
    }
    this.previous = line;
  }
}
