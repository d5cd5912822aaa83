import { Reader } from '../reader';
import { countOf } from '../results';

/** `running 3 tests from ./a.test.js` */
const FILE = /^running \d+ tests? from (\S.*)/;
/** `one ... ok (382µs)`. A test's steps are indented. */
const RESULT = /^( *)(\S.*) \.\.\. (ok|ignored|FAILED)(?: \(due to [^)]*\))? \([\dµms]+\)$/;
/** `ok | 2 passed (2 steps) | 0 failed | 1 ignored (15ms)` */
const SUMMARY = /^(ok|FAILED) \| \d+ passed.* \| \d+ failed.* \([\dµms]+\)$/;

export class DenoReader extends Reader {
  protected readonly runner = 'deno';
  private file = '';

  read(line: string): void {
    const file = FILE.exec(line);
    const [, indent, title, result] = (this.run && RESULT.exec(line)) ?? [];
    if (file) {
      this.confirmRun();
      this.file = file[1] ?? '';
    } else if (SUMMARY.test(line)) {
      const failed = countOf(line, 'failed');
      if (failed === 0 && line.startsWith('FAILED')) this.fault('deno says that its tests failed.');
      this.finish({ passed: countOf(line, 'passed'), failed, skipped: countOf(line, 'ignored') });
    } else if (this.run && line.startsWith('Uncaught error from '))
      this.fault('deno caught an error outside any test.');
    else if (result === 'FAILED' && !indent) this.name('failed', `${this.file} › ${title}`);
    else if (result && result !== 'FAILED')
      this.name(result === 'ok' ? 'passed' : 'skipped', `${this.file} › ${title}`);
  }
}
