import { Reader } from '../reader';
import { countOf } from '../results';

/** One run for each test program. */
export class CargoReader extends Reader {
  protected readonly runner = 'cargo test';
  private announced = 0;
  private listingFailures = false;

  read(line: string): void {
    const running = /^running (\d+) tests?$/.exec(line);
    if (running) {
      this.begin();
      this.announced = Number(running[1]);
      this.listingFailures = false;
    } else if (/^test result: (?:ok|FAILED)\. \d+ passed; /.test(line)) this.readSummary(line);
    else if (this.run) this.readDetail(line);
  }

  private readDetail(line: string): void {
    const result = /^test (.+?)(?: - should panic)? \.\.\. (?:(ok)|ignored(?:, .*)?)$/.exec(line);
    if (result) this.name(result[2] ? 'passed' : 'skipped', result[1] ?? '');
    else if (line === 'failures:') {
      // The heading comes twice: above the failures' output, and then above their names.
      this.listingFailures = true;
      this.possibleRun().names.failed = [];
    } else if (this.listingFailures && /^ {4}\S/.test(line)) this.name('failed', line.trim());
  }

  private readSummary(line: string): void {
    const counts = {
      passed: countOf(line, 'passed'),
      failed: countOf(line, 'failed'),
      skipped: countOf(line, 'ignored'),
    };
    if (countOf(line, 'passed|failed|ignored|measured') !== this.announced) return;
    if (this.run) this.finish(counts);
    else this.correct(counts);
  }
}
