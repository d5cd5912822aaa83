import * as z from 'zod';
import { copyOfName, Reader } from '../reader';
import type { TestOutcome, RunnerResult } from '../results';

const OUTCOMES: Record<string, TestOutcome | undefined> = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' };
const PACKAGE = /^(ok {2}|FAIL|\? {3})\t(\S+)[\t ](\(cached\)|[\d.]+s|\[[a-z ]+\])(.*)/;
const MOST_RUNNING = 10_000;
const eventSchema = z.object({ Action: z.string(), Package: z.string(), Test: z.string().optional() });

/** The tests above each of these: `TestA` for `TestA/x`. */
function parentsOf(names: string[]): Set<string> {
  return new Set(names.flatMap((name) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index))));
}

/** One run for each package. */
export class GoReader extends Reader {
  protected readonly runner = 'go';
  private verbose = false;
  private panicked = false;
  /** With `-v`, the tests that have begun and not ended. A result for any other is a test's own output. */
  private readonly running = new Set<string>();
  private onlyListed = false;

  read(line: string): void {
    const result = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/.exec(line);
    const summary = PACKAGE.exec(line);
    if (line.startsWith('=== RUN   ')) {
      this.verbose = true;
      if (this.running.size < MOST_RUNNING) this.running.add(copyOfName(line.slice(10)));
      this.confirmRun();
    } else if (result) {
      if (this.isAwaited(result[2] ?? '')) this.count(OUTCOMES[result[1] ?? ''], result[2] ?? '');
    } else if (/^(?:Test|Benchmark|Example|Fuzz)\w*$/.test(line)) this.onlyListed = true;
    else if (line === 'PASS') this.onlyListed = false;
    else if (summary) this.readPackage(summary);
    else if (/^panic: |^fatal error: /.test(line)) this.panicked = true;
    else if (line.startsWith('{"Time":')) this.readEvent(line);
  }

  private isAwaited(name: string): boolean {
    const { running } = this;
    return running.size === 0 || running.size === MOST_RUNNING || running.delete(copyOfName(name));
  }

  private count(outcome: TestOutcome | undefined, name: string): void {
    if (!outcome) return;
    this.possibleRun()[outcome]++;
    this.name(outcome, name);
  }

  /** `go test -json`. Its packages may interleave, so each name carries its own. */
  private readEvent(line: string): void {
    if (!/"Action":"(?:pass|fail|skip|run)"/.test(line)) return;
    let event;
    try {
      event = eventSchema.parse(JSON.parse(line));
    } catch {
      return;
    }
    const run = this.confirmRun();
    if (event.Test !== undefined)
      return this.count(OUTCOMES[event.Action.toUpperCase()], `${event.Package}.${event.Test}`);
    if (event.Action === 'fail' && run.failed === 0)
      this.fault(`The package ${event.Package} failed outside its tests.`);
    this.settleParents(this.finish());
  }

  private readPackage([, status, name = '', time = '', rest = '']: RegExpExecArray): void {
    const run = this.finish();
    const listed = run.passed + run.failed + run.skipped > 0;
    this.settleParents(run);
    for (const names of Object.values(run.names)) names.forEach((test, index) => (names[index] = `${name}.${test}`));
    if (status === 'FAIL' && (run.failed === 0 || this.panicked)) {
      this.fault(`The package ${name} ${time.startsWith('[') ? 'failed to build' : 'crashed or exited halfway'}.`, run);
    }
    // Without `-v`, a package is all that can be counted.
    if (status === 'ok  ' && !listed && !this.verbose && !this.onlyListed && !rest.includes('[no tests to run]')) {
      run.passed = 1;
      this.name('passed', name, run);
    }
    this.panicked = this.onlyListed = false;
    this.running.clear();
  }

  /** Go passes a test whose subtests were all skipped, and fails it once more when one fails. */
  private settleParents(run: RunnerResult): void {
    const { passed, failed, skipped } = run.names;
    const parents = parentsOf([...passed, ...skipped]);
    const earned = parentsOf(passed.filter((name) => !parents.has(name)));
    const blamed = parentsOf(failed);
    run.names.passed = passed.filter((name) => !parents.has(name) || earned.has(name));
    run.names.failed = failed.filter((name) => !blamed.has(name));
    run.passed -= passed.length - run.names.passed.length;
    run.failed -= failed.length - run.names.failed.length;
  }
}
