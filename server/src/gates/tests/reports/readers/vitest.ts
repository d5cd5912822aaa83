import { Reader } from '../reader';
import { countOf } from '../results';

/** In colour, a project's name has spaces around it in the place of bars. */
const BADGE = /^( [✓↓□] | FAIL {2}) (\S.{0,100}?) {2}(?=\S)/;

export class VitestReader extends Reader {
  protected readonly runner = 'vitest';
  private summary: Record<string, string> = {};

  read(printed: string): void {
    const line = printed.replace(BADGE, '$1|$2| ');
    if (/^ RUN {2}v\d/.test(line)) {
      this.begin();
      this.summary = {};
      return;
    }
    if (!this.run) return;
    const row = /^ {1,6}(Test Files|Tests|Errors|Duration) {2}(.*)/.exec(line);
    // Only the verbose reporter lists every test, as `file > suite > test`.
    const listed = /^ ([✓↓□]) (\S.* > .*?)(?: \d+ms)?(?: \(re(?:try|peat) x\d+\)){0,2}(?: \d+ MB heap used)?$/.exec(
      line,
    );
    const failure = /^ FAIL {2}(\S.* > .*)/.exec(line);
    if (row) this.readRow(row[1] ?? '', row[2] ?? '');
    else if (listed) this.name(listed[1] === '✓' ? 'passed' : 'skipped', listed[2] ?? '');
    else if (failure && this.run.names.failed.at(-1) !== failure[1]) this.name('failed', failure[1] ?? '');
    else if (/^⎯+ Failed Suites \d/.test(line)) this.fault('A vitest suite failed to load, or its hook failed.');
    else if (line.startsWith('No test files found, exiting with code ')) this.finish();
  }

  private readRow(label: string, text: string): void {
    if (label === 'Test Files') this.summary = {};
    this.summary[label] = text;
    const { 'Test Files': files, Tests: tests, Errors: errors } = this.summary;
    if (label !== 'Duration' || files === undefined || tests === undefined) return;
    const passed = countOf(tests, 'passed');
    const failed = countOf(tests, 'failed');
    const skipped = countOf(tests, 'skipped|todo|expected fail');
    if (errors !== undefined) this.fault(`vitest caught an unhandled error (${errors}).`);
    if (countOf(files, 'failed') > failed) this.fault('A vitest suite failed to load, or its hook failed.');
    if (passed + failed + skipped < Number(/\((\d+)\)$/.exec(tests)?.[1]))
      this.fault('vitest stopped before it had run every test.');
    this.finish({ passed, failed, skipped });
  }
}
