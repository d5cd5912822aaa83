import { isKnownAs } from './known-failures';
import { total, type Report, type RunnerResult, type TestOutcome } from './results';

const SEPARATOR = / [›>] |::/;
const FILE = /^\S+\.\w{1,4}$/;
/** The worst first, where one name stands for several tests. */
const OUTCOMES = ['failed', 'skipped', 'passed'] as const;

type Matcher = (name: string, wanted: string, run: RunnerResult) => boolean;

export const titleOf = (name: string): string => name.split(SEPARATOR).at(-1)?.trim() ?? '';

/** From the strictest. A later one is tried only where no test matches an earlier one. */
const MATCHERS: Matcher[] = [
  (name, wanted) => name === wanted || titleOf(name) === wanted,
  (name, wanted) => isKnownAs(name, wanted),
  // Not every runner prints the file.
  (name, wanted) => {
    const [first = '', ...rest] = wanted.split(SEPARATOR);
    return FILE.test(first) && rest.length > 0 && isKnownAs(name, rest.join(' › '));
  },
  // Of a test that passed, mocha's reader keeps only the outermost suite.
  (name, wanted, { runner }) =>
    runner === 'mocha' &&
    (titleOf(wanted) === titleOf(name) ||
      (wanted.startsWith(`${name.split(SEPARATOR)[0]} `) && wanted.endsWith(` ${titleOf(name)}`))),
];

/** `absent` is sure: every test that passed is named. With `unnamed`, the test may be among those that are not. */
export type Found = TestOutcome | 'absent' | 'unnamed';

/** The runner's own names for the passing tests that a person calls `wanted`. If it gives none, `wanted` itself. */
export function namesFor({ runs }: Report, wanted: string): string[] {
  const found = MATCHERS.map((matches) =>
    runs.flatMap((run) => run.names.passed.filter((name) => matches(name, wanted, run))),
  );
  const names = found.find((some) => some.length > 0) ?? [wanted];
  // A test may be called as its file or its class is.
  const own = names.filter((name) => name.endsWith(wanted));
  return own.length > 0 ? own : names;
}

/** What became of the test that a person calls `wanted`: by its title, with or without its suites and its file. */
export function findTest({ runs }: Report, wanted: string): Found {
  for (const matches of MATCHERS) {
    const outcome = OUTCOMES.find((kind) =>
      runs.some((run) =>
        [...run.names[kind], ...(run.headings?.[kind] ?? [])].some((name) => matches(name, wanted, run)),
      ),
    );
    if (outcome) return outcome;
  }
  const named = runs.flatMap(({ names }) => names.passed).length;
  return named < total(runs, 'passed') ? 'unnamed' : 'absent';
}
