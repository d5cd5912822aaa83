import { Reader } from '../reader';
import { countOf } from '../results';

/** `3 specs, 0 failures, 1 pending spec`, above `Finished in 0.004 seconds`. */
const SUMMARY = /^(?:\d+ specs?, \d+ failures?(?:, \d+ [a-z ]+)*|No specs found)$/;

export class JasmineReader extends Reader {
  protected readonly runner = 'jasmine';
  private previous = '';
  private listingFailures = false;

  read(line: string): void {
    const { previous } = this;
    this.previous = line;
    if (previous === 'Started' && /^[.*]|^F[.F*]*$/.test(line)) this.begin();
    else if (line === 'Failures:' || line === 'Pending:') this.listingFailures = line === 'Failures:';
    else if (this.listingFailures && line === '  Message:' && /^\d+\) /.test(previous))
      this.name('failed', previous.replace(/^\d+\) /, ''));
    else if (line === '  Message:' && previous.startsWith('Suite error: ')) this.fault(`jasmine: ${previous}`);
    else if (line.startsWith('Finished in ') && SUMMARY.test(previous)) {
      const [failed, skipped] = [countOf(previous, 'failures?'), countOf(previous, 'pending|not applicable')];
      this.finish({ passed: Math.max(0, countOf(previous, 'specs?') - failed - skipped), failed, skipped });
      this.listingFailures = false;
    } else if (this.last && previous.startsWith('Finished in ') && /^Incomplete: (?!No specs)/.test(line))
      this.fault(`jasmine: ${line}`, this.last);
  }
}
