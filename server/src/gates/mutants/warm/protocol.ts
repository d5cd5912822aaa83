/** The runners that Node's driver can keep loaded. */
export type WarmName = 'jest' | 'mocha' | 'vitest';

/** Starts each of the driver's answers, which share its output with the tests. */
export const MARK = 'lineclear-warm: ';
/** The driver reads here, so that the tests find their own input empty. */
export const REQUESTS_FD = 3;

/** One go of the tests. Paths are from the project's folder. */
export interface Request {
  /** The files to write first, in base64. */
  write: Record<string, string>;
  /** All of the command's test files, unless given. */
  files?: readonly string[];
  /** Only the tests with these titles, as a `Failure` gave them. */
  titles?: readonly string[];
  bails: boolean;
  /** Without one, the tests are expected to pass. */
  hasFault: boolean;
  /** With probes in, a failure does not show that the runner is at fault. */
  isProbed?: boolean;
  /** Asks a runner that has the choice to keep nothing in memory from one go to the next. */
  wantsFresh: boolean;
}

export interface Failure {
  /** Absent for an error outside any test file. */
  file?: string;
  /** As the runner's own output is read. Empty when the file did not load. */
  name: string;
  /** Set where the runner can be asked for that test alone. */
  title?: string;
  message: string;
}

export interface Answer {
  passes: number;
  failures: Failure[];
  /** Set where each test file had a world of its own, in which no earlier go can have left anything. */
  isFresh?: boolean;
}
