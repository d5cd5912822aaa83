import { Void } from '../void';

export const LINES_SHOWN = 10;
const MOST_PIPED = 200_000;

/** What a stage prints. Every line is kept only when a later grep reads it. */
export class Output {
  readonly lines: string[] = [];
  printed = 0;
  /** Set by -c: the sum of its counts. */
  sum?: number;
  /** The files that the search opened. */
  labels: string[] = [];
  /** A file with a match that grep does not print, since it is binary or not UTF-8. */
  withheld?: string;
  /** Why a zero would prove nothing. */
  doubt?: string;
  /** Some file has carriage returns or a byte order mark. */
  marked = false;
  /** Its last line has no newline, so `wc -l` does not count it. */
  unended = false;

  constructor(private readonly piped: boolean) {}

  print(line: string): void {
    if (++this.printed > MOST_PIPED && this.piped)
      throw new Void(`More than ${MOST_PIPED} lines go into its pipe. Narrow the first search.`);
    if (this.piped || this.printed <= LINES_SHOWN) this.lines.push(line);
  }
}
