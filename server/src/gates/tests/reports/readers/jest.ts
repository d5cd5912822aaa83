import { Reader } from '../reader';
import { countOf } from '../results';

const FILE = /^ ?(?:PASS|FAIL) {1,2}(\S.*\.(?:[cm]?[jt]sx?|vue|coffee))(?: \([^()]*\))?$/;
const LISTED = /^((?: {2})+)(?:([✓√✕×]) |(○ skipped|✎ todo) )?(.*?)(?: \(\d[\d.]* ?m?s\))?$/;

export class JestReader extends Reader {
  protected readonly runner = 'jest';
  private file = '';
  /** The titles above the next test, while a file's tests are being listed. */
  private titles?: string[];
  private repeating = false;
  private suites?: string;
  private tests?: string;

  read(line: string): void {
    const file = FILE.exec(line);
    if (file) {
      if (!this.run) this.repeating = false;
      // A test of another runner may log a lone `FAIL`. jest's own is followed by the failures.
      if (line.includes('PASS ')) this.confirmRun();
      else this.possibleRun();
      this.file = file[1] ?? '';
      this.titles = [];
    } else if (line === 'Summary of all failing tests') this.repeating = true;
    else if (line.startsWith('No tests found, exiting with code ')) this.finish();
    else if (line.startsWith('Test Suites: ')) [this.suites, this.tests] = [line, undefined];
    else if (line.startsWith('Tests: ') && this.suites) this.tests = line;
    else if (line.startsWith('Time: ') && this.suites && this.tests) this.readSummary(this.suites, this.tests);
    else if (this.run && !this.repeating) this.readDetail(line);
  }

  private readDetail(line: string): void {
    if (line.startsWith('  ● ')) {
      this.confirmRun();
      this.titles = undefined;
      const title = line.slice(4);
      const name = `${this.file} › ${title}`;
      if (title === 'Test suite failed to run') this.fault(`${this.file} failed to load.`);
      else if (title !== 'Console' && this.run?.names.failed.at(-1) !== name) this.name('failed', name);
      return;
    }
    const listed = this.titles && LISTED.exec(line);
    if (!listed || !this.titles) {
      this.titles = undefined;
      return;
    }
    const [, indent = '', mark, skipped, title = ''] = listed;
    const path = [...this.titles.slice(0, indent.length / 2 - 1), title];
    const name = [this.file, ...path].join(' › ');
    if (skipped) this.name('skipped', name);
    else if (mark === undefined) this.titles = path;
    else if ('✓√'.includes(mark)) this.name('passed', name);
  }

  private readSummary(suites: string, tests: string): void {
    const counts = {
      passed: countOf(tests, 'passed'),
      failed: countOf(tests, 'failed'),
      skipped: countOf(tests, 'skipped|todo'),
    };
    const run = this.finish(counts);
    this.suites = this.tests = this.titles = undefined;
    if (counts.failed === 0) run.names.failed = [];
    if (countOf(suites, 'failed') > counts.failed && run.faults.length === 0)
      this.fault('A jest suite failed to load.', run);
    const files = countOf(suites, 'total');
    if (countOf(suites, 'passed|failed|skipped') < files)
      this.fault('jest stopped before it had run every suite.', run);
  }
}
