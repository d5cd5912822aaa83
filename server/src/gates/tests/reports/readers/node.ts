import { NestedReader } from '../nested-reader';

/** Its times have a fraction, which tells its lines from mocha's. */
const RESULT = /^((?: {2})*)([✔✖﹣▶⚠]) (.*) \(\d+(?:\.\d+)?ms\)( # .*)?$/;
const TOTAL = /^ℹ (tests|pass|fail|cancelled|skipped|todo|duration_ms) ([\d.]+)$/;

/** The spec reporter of node's own runner. */
export class NodeReader extends NestedReader {
  protected readonly runner = "node's runner";
  private totals: Record<string, number> = {};
  private repeatingFailures = false;
  private previous = '';

  read(line: string): void {
    const { previous } = this;
    this.previous = line;
    const result = RESULT.exec(line);
    const total = TOTAL.exec(line);
    const group = /^((?: {2})*)▶ (.*)/.exec(line);
    if (line === '✖ failing tests:') this.repeatingFailures = true;
    else if (total) this.readTotal(total[1] ?? '', Number(total[2]));
    else if (result) {
      if (this.repeatingFailures && (previous.startsWith('test at ') || /^[✖⚠]/.test(line))) return;
      if (this.run || /\.\d+ms\)/.test(line)) this.readResult(result);
    } else if (group) this.title((group[1] ?? '').length / 2, group[2] ?? '');
  }

  private readResult([, indent = '', mark, title = '', note]: RegExpExecArray): void {
    this.repeatingFailures = false;
    const outcome = note !== undefined || mark === '﹣' ? 'skipped' : mark === '✖' ? 'failed' : 'passed';
    this.result(indent.length / 2, title, outcome);
  }

  private readTotal(name: string, count: number): void {
    if (name === 'tests') this.totals = {};
    this.totals[name] = count;
    const { tests, pass, fail = 0, cancelled = 0, skipped = 0, todo = 0 } = this.totals;
    if (name !== 'duration_ms' || tests === undefined || pass === undefined) return;
    const run = this.possibleRun();
    this.totals = {};
    this.finish({
      // Only passes that were both listed and counted: the total includes files with no test in them.
      passed: Math.max(0, Math.min(run.passed, pass - run.silentFiles.length)),
      failed: run.failed > 0 ? run.failed : fail + cancelled,
      skipped: skipped + todo,
    });
  }
}
