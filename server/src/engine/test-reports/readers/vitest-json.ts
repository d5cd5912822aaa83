import { z } from 'zod';
import { Reader } from '../reader';

const reportSchema = z.object({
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
    const start = raw.slice(0, 1000).indexOf('{"numTotalTestSuites":');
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
    this.finish();
  }
}
