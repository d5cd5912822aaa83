import { Reader } from '../reader';
import { countOf } from '../results';

/** `   PASS  Tests\Unit\CartTest` */
const CLASS = /^ {3}(?:PASS|FAIL|WARN|NOTI|DEPR|TODO) {2}(\w+(?:\\[\w-]+)+)/;
/** `  ⨯ it rejects an empty cart        0.01s` */
const FAILURE = /^ {2}⨯ (.*?)(?: +[\d.]+s)?$/;
/** `  Tests:    1 failed, 4 passed (9 assertions)`. Pest 1 counts no assertions. */
const SUMMARY = /^ {2}Tests: +((?:\d+ [a-z]+(?:, )?)+)(?: \((\d+) assertions?\))?$/;

/** Pest, and Laravel's `artisan test`. They cut a name at the terminal's width, so passing tests are only counted. */
export class PestReader extends Reader {
  protected readonly runner = 'Pest';
  private testClass = '';

  read(line: string): void {
    const testClass = CLASS.exec(line)?.[1];
    const failure = this.run && FAILURE.exec(line);
    const [, counts, assertions] = SUMMARY.exec(line) ?? [];
    if (testClass) {
      this.confirmRun();
      this.testClass = testClass;
    } else if (failure) this.name('failed', `${this.testClass} › ${failure[1]}`);
    else if (counts) {
      if (countOf(counts, 'pending') > 0) this.fault('Pest stopped before it had run every test.');
      this.finish({
        passed: assertions === '0' ? 0 : countOf(counts, 'passed|deprecated|notices?|warnings?'),
        failed: countOf(counts, 'failed'),
        skipped: countOf(counts, 'skipped|incomplete|todos?|risky'),
      });
    }
  }
}
