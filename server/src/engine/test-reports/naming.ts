import { z } from 'zod';

/** Variables that make a runner list the tests that passed, and change nothing else. */
const NAMING: Record<string, string> = { PYTEST_ADDOPTS: '-rpfE', GOFLAGS: '-v' };

/** Leaves out those that the user passes on with a value of their own. */
export function namingVariables(theirs: readonly string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(NAMING).filter(([name]) => !theirs.includes(name)));
}

export const NAMES_FILE = '.lineclear-phpunit.xml';

/** For runners that take no options from a variable. None is added to a call that has chosen its own output. */
const FLAGS = [
  {
    call: /^(?:php )?[\w./-]*phpunit(?:\.phar)?(?: |$)/,
    own: /--log-junit|--no-logging/,
    flag: `--log-junit ${NAMES_FILE}`,
  },
  {
    call: /^(?:node (?:-\S+ )*)?[\w./-]*(?:\bjest(?:\.js)?|react-scripts test|wp-scripts test-unit-js)(?: |$)/,
    own: /verbose|--reporters/,
    flag: '--verbose',
  },
  { call: /^[\w./-]*\bvitest(?: |$)/, own: /--reporter/, flag: '--reporter=verbose' },
  { call: /^[\w./-]*python[\d.]* -m unittest(?: |$)/, own: / -[vq]|--verbose|--quiet/, flag: '-v' },
];

/** What may stand before a runner, and passes its arguments on. */
const LAUNCHER = /^(?:(?:\w+=[\w./=,:-]*|cross-env|npx|yarn|pnpm(?: exec)?|@php|nyc|c8|(?:uv|poetry) run) )*/;
const SCRIPT = /^(npm|pnpm|yarn|composer) (?:run(?:-script)? )?([\w:-]+)$/;
const manifestSchema = z.object({ scripts: z.record(z.string(), z.unknown()) });

/** A flag is safe only at the end of a line that is one call. */
function flagFor(line: string): string | undefined {
  if (/[;&|<>`$#\n]| --(?: |$)/.test(line.replace(/'[^']*'|"[^"$`]*"/g, ''))) return undefined;
  const runner = line.replace(LAUNCHER, '');
  return FLAGS.find(({ call, own }) => call.test(runner) && !own.test(runner))?.flag;
}

function scriptIn(manifest: string, name: string): string | undefined {
  try {
    return z.string().parse(manifestSchema.parse(JSON.parse(manifest)).scripts[name]);
  } catch {
    return undefined;
  }
}

/** The command, with the flag that has its runner name each test, if it or the script that it runs is one call of it. */
export async function namingCommand(
  command: string,
  read: (path: string) => Promise<string | undefined>,
): Promise<string> {
  const [, manager, name = ''] = SCRIPT.exec(command) ?? [];
  const manifest = manager && (await read(manager === 'composer' ? 'composer.json' : 'package.json'));
  const script = manifest ? scriptIn(manifest, name) : undefined;
  const flag = flagFor(script ?? command);
  if (flag === undefined) return command;
  return `${command}${script !== undefined && (manager === 'npm' || manager === 'composer') ? ' --' : ''} ${flag}`;
}
