import { Reader } from '../reader';

/** Python 3.11 repeats the method in the brackets; older versions do not. */
const idOf = (method = '', place = ''): string => (place.endsWith(`.${method}`) ? place : `${place}.${method}`);

/** Python's own runner, and Django's. */
export class UnittestReader extends Reader {
  protected readonly runner = 'unittest';
  private current?: string;
  private ran?: number;
  private previous = '';

  read(line: string): void {
    const started = /^(\w+) \(([\w.]+)\)(?: \.\.\.|$)/.exec(line);
    const failure = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\w+) \(([\w.]+)\)(.*)/.exec(line);
    const ran = /^Ran (\d+) tests? in [\d.]+s$/.exec(line);
    const ending = /^(OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$/.exec(line);
    if (started) this.current = idOf(started[1], started[2]);
    if (failure && /^={70}$/.test(this.previous)) this.name('failed', idOf(failure[1], failure[2]) + failure[3]);
    else if (ran && this.previous.endsWith('-'.repeat(70))) this.ran = Number(ran[1]);
    else if (ending && this.ran !== undefined) this.readSummary(this.ran, ending[1] === 'FAILED', ending[2] ?? '');
    else if (this.current !== undefined) {
      const result = /(?:^|\.\.\. )(?:(ok)|skipped .*)$/.exec(line);
      if (result) this.name(result[1] ? 'passed' : 'skipped', this.current);
      if (result) this.current = undefined;
    }
    this.previous = line;
  }

  private readSummary(ran: number, red: boolean, details: string): void {
    const count = (label: string): number => Number(new RegExp(`(?:^|, )${label}=(\\d+)`).exec(details)?.[1] ?? 0);
    const failed = Math.max(Number(red), count('failures') + count('errors') + count('unexpected successes'));
    const skipped = count('skipped') + count('expected failures');
    const run = this.finish({ passed: Math.max(0, ran - failed - skipped), failed, skipped });
    if (run.names.failed.some((name) => name.includes('._FailedTest.')))
      this.fault('A test module failed to load.', run);
    this.ran = this.current = undefined;
  }
}
