export type TestOutcome = 'passed' | 'failed' | 'skipped';
export type Counts = Record<TestOutcome, number>;

/** One start of one runner. A command may make several. */
export interface RunnerResult extends Counts {
  runner: string;
  /** As far as the output gives them, so there may be fewer than the counts. */
  names: Record<TestOutcome, string[]>;
  /** tape counts assertions, and prints a test's title above them. These are the titles, by their assertions' outcomes. */
  headings?: Record<TestOutcome, string[]>;
  /** What went wrong beside failing tests. These can never be set aside. */
  faults: string[];
  /** Files that node's runner counted as a pass, though they reported no test. */
  silentFiles: string[];
}

export interface Report {
  runs: RunnerResult[];
  /** What went wrong outside any run that reached its summary. */
  faults: string[];
  /** A line in which npm, composer, make or cargo says that its command failed. */
  wrapperFailure?: string;
  /** What a workspace tool shows beside failing tests: a package that failed otherwise, or that never ran. */
  unexplained?: string;
}

export const newResult = (runner: string): RunnerResult => ({
  runner,
  passed: 0,
  failed: 0,
  skipped: 0,
  names: { passed: [], failed: [], skipped: [] },
  faults: [],
  silentFiles: [],
});

export const total = (runs: readonly RunnerResult[], outcome: TestOutcome): number =>
  runs.reduce((sum, run) => sum + run[outcome], 0);

/** Undefined unless every test with that outcome is named. */
export function namesOf(runs: readonly RunnerResult[], outcome: TestOutcome): string[] | undefined {
  if (runs.some((run) => run.names[outcome].length < run[outcome])) return undefined;
  return runs.flatMap((run) => run.names[outcome]);
}

/** The sum of the numbers before these words, in a summary such as `1 failed, 2 passed`. */
export function countOf(summary: string, words: string): number {
  const matches = summary.matchAll(new RegExp(`\\b(\\d+) (?:${words})\\b`, 'g'));
  return [...matches].reduce((sum, [, count]) => sum + Number(count), 0);
}

export const isScriptPath = (name: string): boolean => /^(?:\/|[A-Z]:\\|\S+$)/.test(name) && /\.[cm]?[jt]s$/.test(name);

/** Takes one of `from` away for each of `taken` that has the same key. */
export function without(from: readonly string[], taken: readonly string[], key = (name: string) => name): string[] {
  const counts = new Map<string, number>();
  for (const name of taken.map(key)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return from.filter((name) => {
    const count = counts.get(key(name)) ?? 0;
    counts.set(key(name), count - 1);
    return count <= 0;
  });
}
