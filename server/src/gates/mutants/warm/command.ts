import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { shellWord } from '../../../system/shell-word';
import { leanStep, runnerOf, type Runner } from '../../tests/runners';
import { withoutLauncher } from '../../tests/scripts';
import { REQUESTS_FD, type WarmName } from './protocol';

/** The variables that each runner's own program would set. */
const OWN_VARIABLES: Record<WarmName, string[]> = {
  jest: ['NODE_ENV=${NODE_ENV-test}'],
  mocha: [],
  vitest: ['NODE_ENV=${NODE_ENV-test}', 'TEST=true', 'VITEST=true'],
};

/** Pytest loads its driver as a plugin, and so with the interpreter that the step would have used. */
function withPytestDriver(step: string, folder: string): string {
  const [variables = ''] = /^(?:\w+=\S* )*/.exec(step) ?? [];
  const path = `PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}"${shellWord(folder)}`;
  return `${variables}${path} ${step.slice(variables.length)} -p lineclear_warm`;
}

function withNodeDriver(step: string, warm: WarmName, driver: string): string {
  const launcher = step.slice(0, -withoutLauncher(step).length);
  const words = (pattern: RegExp): string[] => launcher.split(' ').filter((word) => pattern.test(word));
  const variables = [...OWN_VARIABLES[warm], ...words(/^\w+=/)];
  return [...variables, 'node', ...words(/^--/), shellWord(driver), warm, step.slice(launcher.length)].join(' ');
}

/** The driver's command in place of this step, for a runner that it can keep loaded. `tells` is as for its settings. */
export function warmStep(step: string, tells: Runner['tells']): { command: string; isolates: boolean } | undefined {
  const { warm, tells: usually } = runnerOf(step) ?? {};
  // Workers that test files share would keep the modules of an earlier fault.
  if (!warm || tells !== usually) return undefined;
  const [lean, driver] = [leanStep(step, false), createRequire(import.meta.url).resolve('#warm-runner')];
  const command =
    warm === 'pytest' ? withPytestDriver(lean, join(dirname(driver), 'python')) : withNodeDriver(lean, warm, driver);
  return { command: `${command} ${REQUESTS_FD}<&0 </dev/null`, isolates: tells !== undefined };
}
