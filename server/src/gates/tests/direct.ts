import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Subject } from '../../engine/gate';
import type { Checkout, Job } from '../../engine/ports';

/** `npx` takes longer to find an installed program than many test files take to run. */
const withoutNpx = (command: string, folder: string): string =>
  command.replace(/(?<=^(?:\w+=\S* )*)npx (\w[\w.-]*)(?= |$)/, (call, name: string) =>
    existsSync(join(folder, 'node_modules/.bin', name)) ? name : call,
  );

/** A step of the test command, without the script that runs it. With `isAsGiven`, there is no such script. */
export function directly(
  { site }: Subject,
  { folder }: Checkout,
  step: string,
  isAsGiven = false,
): Pick<Job, 'command' | 'env'> {
  const command = withoutNpx(step, folder);
  if (isAsGiven && command === step) return { command };
  // A script finds the project's own programs first.
  const programs = [join(folder, 'node_modules/.bin'), join(folder, 'vendor/bin'), site?.programs ?? []];
  return { command, env: { PATH: [...programs, process.env.PATH].flat().join(delimiter) } };
}
