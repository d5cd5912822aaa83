import { Reader } from '../reader';

/** `  Passed:    2` */
const ROW = /^ {2}(Total|Passed|Skipped|Duration): +([\d.]+)(?:ms)?$/;
/** `   FAIL  suite  "bad"` */
const FAILURE = /^ {3}FAIL {2}(.*".*")$/;

export class UvuReader extends Reader {
  protected readonly runner = 'uvu';
  private rows: Record<string, number> = {};

  read(line: string): void {
    const failure = FAILURE.exec(line);
    if (failure) this.name('failed', failure[1] ?? '');
    const [, label, value] = ROW.exec(line) ?? [];
    if (label === undefined) return;
    if (label === 'Total') this.rows = {};
    this.rows[label] = Number(value);
    const { Total: total, Passed: passed, Skipped: skipped } = this.rows;
    if (label !== 'Duration' || total === undefined || passed === undefined || skipped === undefined) return;
    this.rows = {};
    this.finish({ passed, failed: total - passed, skipped });
  }
}
