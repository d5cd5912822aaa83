import { Reader } from '../reader';

/** `Running 3 tests using 1 worker`. With the `line` reporter, codes that move the cursor come before it. */
const BANNER = /^Running \d+ tests? using \d+ workers?/;
/** `  2 passed (1.2s)` */
const COUNT =
  /^ {2}(\d+) (passed|failed|flaky|skipped|interrupted|did not run|errors? w(?:as|ere) not a part of any test)(?: \([\d.]+[a-z]+\)|, see .*)?$/;
/** `    a.spec.js:3:1 › bad ─────`, below the count of failures. */
const LISTED = /^ {4}(\S.* › .*?)(?: ─+)?$/;

export class PlaywrightReader extends Reader {
  protected readonly runner = 'Playwright';
  /** Within the summary, the outcome of the last line read: `failed` after `2 failed`. */
  private counting?: string;

  read(line: string): void {
    if (BANNER.test(line)) this.begin();
    const [, count, word] = COUNT.exec(line) ?? [];
    const listed = LISTED.exec(line)?.[1];
    if (word && this.run) this.finish();
    else if (this.counting === undefined) return;
    const run = this.last;
    if (run && listed && this.counting === 'failed') this.name('failed', listed.replace(/:\d+:\d+/, ''), run);
    if (!listed) this.counting = word;
    if (!run || !word) return;
    if (word === 'failed' || word === 'skipped') run[word] = Number(count);
    else if (word === 'passed' || word === 'flaky') run.passed += Number(count);
    else this.fault(`Playwright: ${line.trim()}`, run);
  }
}
