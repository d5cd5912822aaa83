import { NestedReader } from '../nested-reader';
import { copyOfName, MOST_NAMES } from '../reader';
import type { RunnerResult, TestOutcome } from '../results';

const POINT = /^((?: {4})*)(not )?ok(?: (\d+))?(?: -)?(?: (\S.*))?$/;
const DIRECTIVE = /(?:^|\s)# *(?:skip|todo)/i;
/** The last line of node's spec reporter, which prints what tests logged before its own first line. */
const NODE_SPEC_END = /^ℹ duration_ms [\d.]+$/;

/** TAP from any runner, node's included. */
export class TapReader extends NestedReader {
  protected readonly runner = 'TAP';
  private plan?: number;
  private points = 0;
  /** It began with a result, and no version or plan. */
  private hasNoHeader = false;
  /** The line that ends the block of details being read. */
  private detailsEnd?: string;
  /** The last comment, which in tape's output is the title of the test that the next results belong to. */
  private heading?: string;
  private lastPoint = { line: -1, passedIn: undefined as RunnerResult | undefined };

  read(line: string): void {
    if (/^TAP version \d+$/.test(line)) return this.restart();
    if (this.run && this.hasNoHeader && NODE_SPEC_END.test(line)) return this.forgetAfter(0);
    if (this.detailsEnd !== undefined && this.readDetail(line)) return;
    if (this.lastPoint.line === this.output.line - 1 && /^ +---$/.test(line)) {
      this.detailsEnd = line.replace('---', '...');
      return;
    }
    const plan = /^1\.\.(\d+)(?: *#.*)?$/.exec(line);
    const subtest = /^((?: {4})*)# Subtest: (.*)/.exec(line);
    const point = POINT.exec(line);
    if (plan) this.readPlan(Number(plan[1]));
    else if (subtest) {
      if (!this.run) this.restart();
      this.heading = undefined;
      this.title((subtest[1] ?? '').length / 4, subtest[2] ?? '');
    } else if (point) this.readPoint(point);
    else if (line.startsWith('# ')) this.heading = copyOfName(line.slice(2));
    else if (/^\s*Bail out!/.test(line) && (this.run ?? this.last)) {
      this.fault(`The tests gave up: ${line.trim()}`, this.run ?? this.last);
    }
  }

  private restart(hasNoHeader = false): void {
    this.begin();
    this.hasNoHeader = hasNoHeader;
    this.plan = this.detailsEnd = undefined;
    if (!hasNoHeader) this.heading = undefined;
    this.points = 0;
  }

  private readDetail(line: string): boolean {
    const { passedIn } = this.lastPoint;
    // A `describe` with nothing in it.
    if (passedIn && line === this.detailsEnd?.replace('...', "type: 'suite'")) passedIn.passed--;
    const inside = line === '' || line.startsWith(' ');
    if (line === this.detailsEnd || !inside) this.detailsEnd = undefined;
    return inside;
  }

  private readPlan(plan: number): void {
    if (!this.run || this.plan !== undefined) this.restart();
    this.plan = plan;
    if (this.points === 0 && plan > 0) return;
    if (this.points !== plan) this.fault(`The TAP plan has ${plan} tests, but ${this.points} reported.`);
    this.finish();
  }

  private readPoint([, indent = '', not, number, text = '']: RegExpExecArray): void {
    // A bare `ok` is as likely to be a log line.
    if (number === undefined && (!this.run || (this.plan === undefined && text === ''))) return;
    if (!this.run && indent !== '') return;
    if (!this.run) this.restart(true);
    const directive = text.search(DIRECTIVE);
    const excused = directive >= 0 && (!not || /# *todo/i.test(text));
    const outcome = excused ? 'skipped' : not ? 'failed' : 'passed';
    const title = (directive < 0 ? text : text.slice(0, directive)).replace(/ # time=\S+$/, '').replaceAll('\\#', '#');
    const counted = this.result(indent.length / 4, title, outcome);
    this.lastPoint = { line: this.output.line, passedIn: counted && outcome === 'passed' ? this.run : undefined };
    this.noteHeading(outcome);
    if (indent === '' && ++this.points === this.plan) this.finish();
  }

  private noteHeading(outcome: TestOutcome): void {
    if (!this.run || this.heading === undefined || this.output.totals.names > MOST_NAMES) return;
    const titles = (this.run.headings ??= { passed: [], failed: [], skipped: [] })[outcome];
    if (titles.at(-1) !== this.heading) titles.push(this.heading);
  }
}
