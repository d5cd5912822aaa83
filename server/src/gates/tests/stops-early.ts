// Whether a failing test may keep others from running, where the output would not show it.
import type { Subject } from '../../engine/gate';
import { readText } from '../../repo/tree';
import type { Report } from './reports/results';
import { stepsIn } from './scripts';

const NAMES_TESTS = /test|jest|mocha|phpunit|\b(?:spec|ava|tape?|jasmine|pest)\b/;
const RUNS_NO_TEST =
  /^(?:npx )?(?:tsc|babel|rm|rimraf|mkdir|cp|cd|echo|export|codecov|coveralls|(?:nyc|c8|coverage) (?:report|check-coverage))\b|\bbuild\b/;
/** These run several commands, and end at the first that fails. */
const HIDES_STEPS =
  /^(?:npx )?(?:make|grunt|gulp|(?:ba)?sh|\S+\.sh|run-[sp]|npm-run-all|yarn workspaces)(?: |$)(?!.*(?:-[ck]|--continue-on-error|--keep-going)\b)/;

/** The other runners say so when they stop early. */
const BAIL_FLAG =
  /mocha\b.* (?:-b|--bail)(?: |=true|$)|\bunittest\b.* -[bcv]*f| --?(?:fail-?fast|stop-on-failure)(?: |=true|$)/;
const BAIL_SETTING = /^\s*(?:-b|--bail|--fail-fast)\s*$|\b(?:bail|failFast|stopOnSpecFailure)["']?\s*:\s*true\b/m;
const SETTINGS_FILE = /^(?:\.mocharc\.\w+|test\/mocha\.opts|ava\.config\.\w+|spec\/support\/jasmine\.\w+|\.rspec)$/;

const stepsOf = ({ config, head }: Subject): Promise<string[]> => stepsIn(config.tests, (path) => readText(head, path));

/** Whether the runner is told to stop at its first failure. */
export async function bails(subject: Subject): Promise<boolean> {
  const { head } = subject;
  if ((await stepsOf(subject)).some((step) => BAIL_FLAG.test(step))) return true;
  const files = (await head.list()).filter((path) => SETTINGS_FILE.test(path));
  const [manifest, ...settings] = await Promise.all(['package.json', ...files].map((path) => readText(head, path)));
  const ofRunners = manifest?.match(/"(?:mocha|ava)"\s*:\s*\{[^}]*/g) ?? [];
  return [...settings, ...ofRunners].some((text) => BAIL_SETTING.test(text ?? ''));
}

/** Whether a step of the command may not have run, after the suites in this report. */
export async function mayLeaveSteps(subject: Subject, { runs }: Report): Promise<boolean> {
  const steps = (await stepsOf(subject)).filter((step) => !RUNS_NO_TEST.test(step));
  const first = steps.findIndex((step) => NAMES_TESTS.test(step));
  const testing = steps.slice(Math.max(first, 0));
  return testing.some((step) => HIDES_STEPS.test(step)) || runs.length < testing.length;
}
