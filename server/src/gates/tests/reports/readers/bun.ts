import { Reader } from '../reader';
import type { TestOutcome } from '../results';

/** `bun test v1.5.0 (9749a871a)` */
const BANNER = /^bun test v\d\S* \(\w+\)$/;
/** `test/a.test.ts:`, which GitHub Actions has in a group. */
const FILE = /^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$/;
/** `(pass) a > one [0.06ms]`, or with colours `✓ a > one`. */
const RESULT = /^(\((?:pass|fail|skip|todo)\)|[✓✗»✎]) (.*?)(?: \[[\d.]+m?s\])?$/;
/** `2 tests failed:`, above a second listing of them. */
const RECAP = /^\d+ tests? (?:failed|skipped|todo):$/;
/** ` 2 pass` */
const COUNT = /^ ?(\d+) (pass|fail|skip|todo|error)s?$/;
/** `Ran 3 tests across 1 file. [26.00ms]` */
const END = /^Ran \d+ tests? across \d+ files?\./;

const OUTCOMES: Record<string, TestOutcome> = { '(pass)': 'passed', '✓': 'passed', '(fail)': 'failed', '✗': 'failed' };

export class BunReader extends Reader {
  protected readonly runner = 'bun';
  private file = '';
  private inRecap = false;
  private counts: Record<string, number> = {};

  read(line: string): void {
    if (BANNER.test(line)) {
      this.begin();
      this.inRecap = false;
      this.counts = {};
    }
    if (!this.run) return;
    const [, mark, title] = RESULT.exec(line) ?? [];
    const [, count, kind] = COUNT.exec(line) ?? [];
    this.file = FILE.exec(line)?.[1] ?? this.file;
    if (RECAP.test(line)) this.inRecap = true;
    else if (mark && !this.inRecap) this.name(OUTCOMES[mark] ?? 'skipped', `${this.file} › ${title}`);
    else if (kind) this.counts[kind] = Number(count);
    else if (line.startsWith('Bailed out after ')) this.fault('bun stopped before it had run every test.');
    else if (END.test(line) && 'pass' in this.counts) {
      const { pass = 0, fail = 0, skip = 0, todo = 0, error = 0 } = this.counts;
      if (error > 0) this.fault('bun caught an error outside any test, or a file failed to load.');
      this.finish({ passed: pass, failed: fail, skipped: skip + todo });
    }
  }
}
