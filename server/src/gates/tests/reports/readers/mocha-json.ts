import { Reader } from '../reader';
import type { TestOutcome } from '../results';

const OUTCOMES: Record<string, TestOutcome | undefined> = { passes: 'passed', failures: 'failed', pending: 'skipped' };

/** A line of the `json-stream` reporter: `["pass",{"title":"one","fullTitle":"a one",…}]`. */
const STREAMED = /^\["(start|pass|fail|end)",\{"(?:total|title|suites)":/;
const FULL_TITLE = /"fullTitle":"((?:[^"\\]|\\.)*)"/;

const unescaped = (text: string): string => text.replace(/\\(["\\])/g, '$1');

/** mocha's JSON reporter. It puts each key on a line of its own, so a report of any size can be followed. */
export class MochaJsonReader extends Reader {
  protected readonly runner = 'mocha';
  private previous = '';
  /** The outcome of the tests that are being listed. */
  private listing?: TestOutcome;

  read(line: string): void {
    const event = STREAMED.exec(line)?.[1];
    if (event) return this.readEvent(event, line);
    if (this.previous === '  "stats": {' && line.startsWith('    "suites": ')) this.begin();
    this.previous = line;
    if (!this.run) return;
    const [, indent = '', key = '', value = ''] = /^( {2,6})"(\w+)": (.*)/.exec(line) ?? [];
    const outcome = OUTCOMES[key];
    if (indent.length === 2) this.listing = outcome;
    else if (indent.length === 4 && outcome) this.run[outcome] = Number(/^\d+/.exec(value)?.[0] ?? 0);
    else if (key === 'fullTitle' && this.listing) this.name(this.listing, unescaped(value.slice(1, -2)));
    else if (line.startsWith('}')) this.finish();
  }

  private readEvent(event: string, line: string): void {
    const count = (key: string): number => Number(new RegExp(`"${key}":(\\d+)`).exec(line)?.[1] ?? 0);
    if (event === 'start') this.begin();
    else if (!this.run) return;
    else if (event === 'end')
      this.finish({ passed: count('passes'), failed: count('failures'), skipped: count('pending') });
    else this.name(event === 'pass' ? 'passed' : 'failed', unescaped(FULL_TITLE.exec(line)?.[1] ?? ''));
  }
}
