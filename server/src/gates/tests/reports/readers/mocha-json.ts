import { Reader } from '../reader';
import type { Outcome } from '../run';

const OUTCOMES: Record<string, Outcome | undefined> = { passes: 'passed', failures: 'failed', pending: 'skipped' };

/** mocha's JSON reporter. It puts each key on a line of its own, so a report of any size can be followed. */
export class MochaJsonReader extends Reader {
  protected readonly runner = 'mocha';
  private previous = '';
  /** The outcome of the tests that are being listed. */
  private listing?: Outcome;

  read(line: string): void {
    if (this.previous === '  "stats": {' && line.startsWith('    "suites": ')) this.begin();
    this.previous = line;
    if (!this.run) return;
    const [, indent = '', key = '', value = ''] = /^( {2,6})"(\w+)": (.*)/.exec(line) ?? [];
    const outcome = OUTCOMES[key];
    if (indent.length === 2) this.listing = outcome;
    else if (indent.length === 4 && outcome) this.run[outcome] = Number(/^\d+/.exec(value)?.[0] ?? 0);
    else if (key === 'fullTitle' && this.listing)
      this.name(this.listing, value.slice(1, -2).replace(/\\(["\\])/g, '$1'));
    else if (line.startsWith('}')) this.finish();
  }
}
