import { Reader } from '../reader';
import { countOf } from '../results';

/** `3 examples, 0 failures, 1 pending`, below `Finished in 0.1 seconds (files took …)`. */
const SUMMARY = /^\d+ examples?, \d+ failures?(?:,|$)/;
/** `rspec ./spec/a_spec.rb:3 # a bad`, below the summary. */
const FAILURE = /^rspec '?(?:\.\/)?([^:[]+)\S* # (.*)/;

export class RspecReader extends Reader {
  protected readonly runner = 'RSpec';
  private previous = '';
  /** At least as many as the examples that have ended: each leaves a dot, a star, an F or an indented line. */
  private marks = 0;

  read(line: string): void {
    const { previous, last } = this;
    this.previous = line;
    const failure = FAILURE.exec(line);
    if (SUMMARY.test(line) && previous.startsWith('Finished in ')) this.readSummary(line);
    else if (failure && last) this.name('failed', `${failure[1]} › ${failure[2]}`, last);
    else if (line.startsWith('  ')) this.marks += 1 + countMarks(line);
    else if (!/^(?:Finished in|>) /.test(line)) this.marks += countMarks(line);
  }

  private readSummary(line: string): void {
    const [examples = 0, failed = 0, skipped = 0] = ['examples?', 'failures?', 'pending'].map((word) =>
      countOf(line, word),
    );
    if (line.includes('occurred outside of examples')) this.fault('RSpec caught an error outside any example.');
    // After `exit` in an example, RSpec still prints a summary, and counts that example as passed.
    if (this.marks > 0 && this.marks === examples - 1)
      this.fault('An example ended RSpec before it had run every one.');
    this.finish({ passed: examples - failed - skipped, failed, skipped });
    this.marks = 0;
  }
}

const countMarks = (line: string): number => line.match(/[.*F]/g)?.length ?? 0;
