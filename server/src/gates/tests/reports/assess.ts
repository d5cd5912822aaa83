import { namesOf, total, without, type Report } from './results';
import { listOf, tests } from '../../wording';

/** One go of the test command. */
export interface Attempt {
  report: Report;
  /** Undefined when a signal ended it. */
  exit?: number;
  timedOut?: boolean;
  /** Set where this go was the user's own command: the one with an added flag, which had failed. */
  inPlaceOf?: string;
}

export interface Assessment {
  /** Empty when the tests are green. */
  problems: string[];
  /** Whether a second go could tell a flake from a fault. */
  worthRepeating: boolean;
  /** The failing tests, when all are named. */
  failures?: string[];
  setAside: string[];
  summary: string;
}

const UNREADABLE =
  'No test runner could be read in the output, so nothing shows that tests ran. Have the command write a JUnit or TAP file, and name it with `test_report` in the config, or with `--report`.';

function summarize({ runs }: Report): string {
  const skipped = total(runs, 'skipped');
  const runners = [...new Set(runs.map(({ runner }) => runner))].join(', ');
  return `${tests(total(runs, 'passed'))} passed${skipped > 0 ? `, ${skipped} skipped` : ''} (${runners})`;
}

function exitProblem({ exit, report }: Attempt): string | undefined {
  if (exit === undefined) return 'A signal ended the command.';
  if (exit !== 0) return `The command exited with ${exit}.`;
  return report.wrapperFailure && `The command exited with 0, but a part of it failed: ${report.wrapperFailure}`;
}

function nothingPassed({ runs }: Report): string {
  if (runs.length === 0) return UNREADABLE;
  const skipped = total(runs, 'skipped');
  if (skipped > 0) return `No test passed: ${tests(skipped)} skipped, and nothing else proved anything.`;
  const silent = runs.flatMap((run) => run.silentFiles);
  if (silent.length > 0) return `No test ran: ${listOf(silent)} defined none, or exited before reporting any.`;
  return 'No test ran, or none asserted anything. Check the paths and filters of the command.';
}

/** Green means: a test passed, none failed, every runner finished, and the command agrees. */
export function assessTests(attempt: Attempt, excuse: (failures: string[]) => string[] = () => []): Assessment {
  const { report, exit, timedOut } = attempt;
  const failed = total(report.runs, 'failed');
  const failures = namesOf(report.runs, 'failed');
  const setAside = failures ? excuse(failures) : [];
  const assessment = { failures, setAside, summary: summarize(report) };
  if (timedOut) return { ...assessment, problems: ['The tests ran out of time.'], worthRepeating: false };

  const problems = [...new Set([...report.faults, ...report.runs.flatMap((run) => run.faults)])];
  const left = without(failures ?? [], setAside);
  if (failed > 0 && (!failures || left.length > 0)) {
    const which = failures ? `${tests(left.length)} failed: ${listOf(left)}.` : `${tests(failed)} failed.`;
    problems.unshift(exit === 0 ? `${which} The command hid that by exiting with 0.` : which);
  }
  if (setAside.length > 0 && report.unexplained) problems.push(report.unexplained);
  // Failing tests account for an exit code, but not for a signal.
  const ending = failed > 0 && exit !== undefined && exit < 126 ? undefined : exitProblem(attempt);
  if (ending) problems.push(ending);
  const worthRepeating = problems.length > 0;
  const explained = problems.length > Number(Boolean(ending));
  if (total(report.runs, 'passed') === 0 && !explained) problems.push(nothingPassed(report));
  return { ...assessment, problems, worthRepeating };
}
