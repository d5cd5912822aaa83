import * as z from 'zod';
import { Reader } from '../reader';
import type { RunnerResult } from '../results';

const reportSchema = z.object({
  success: z.boolean(),
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      assertionResults: z.array(
        z.object({ ancestorTitles: z.array(z.string()), title: z.string(), status: z.string() }),
      ),
    }),
  ),
});

/** vitest's JSON reporter, which prints one line. */
export class VitestJsonReader extends Reader {
  protected readonly runner = 'vitest';

  read(_line: string, raw: string): void {
    const start = raw.indexOf('{"numTotalTestSuites":');
    if (start < 0) return;
    const run = this.begin();
    let report;
    try {
      report = reportSchema.parse(JSON.parse(raw.slice(start)));
    } catch {
      return this.abandon();
    }
    for (const { name, status, assertionResults: tests } of report.testResults) {
      // The folder differs between the base and the head, and could take up most of a name.
      const file = name.split(/[\\/]/).at(-1) ?? '';
      for (const test of tests) {
        const outcome = test.status === 'passed' || test.status === 'failed' ? test.status : 'skipped';
        run[outcome]++;
        this.name(outcome, [file, ...test.ancestorTitles, test.title].filter(Boolean).join(' > '));
      }
      if (status === 'failed' && !tests.some((test) => test.status === 'failed'))
        this.fault(`${file} failed to load, or its hook failed.`);
      if (tests.some((test) => test.status === 'pending')) this.fault('vitest stopped before it had run every test.');
    }
    if (!report.success && run.failed + run.faults.length === 0) this.fault('vitest says that the run failed.');
    if (!this.lendNames(run)) this.finish();
  }

  /** Beside another reporter, this one tells of the same tests again. */
  private lendNames(run: RunnerResult): boolean {
    const other = this.output.entries.at(-1)?.run;
    if (other?.runner !== this.runner || other === this.last) return false;
    if (other.passed !== run.passed || other.failed !== run.failed || other.skipped !== run.skipped) return false;
    other.names.passed = run.names.passed;
    other.names.skipped = run.names.skipped;
    other.faults.push(...run.faults);
    this.forgetAfter(0);
    return true;
  }
}
