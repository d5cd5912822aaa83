import { scriptCallOf, scriptsOf, withoutLauncher, type Read } from '../scripts';

/** Variables that make a runner list the tests that passed, and change nothing else. */
const NAMING: Record<string, string> = { PYTEST_ADDOPTS: '-rpfE', GOFLAGS: '-v' };

/** Unless loose, turbo keeps the engine's variables from its tasks, the probes' among them. */
const TURBO = { TURBO_FORCE: 'true', TURBO_ENV_MODE: 'loose' };
const NX = { NX_SKIP_NX_CACHE: 'true', NX_DAEMON: 'false' };

/** By a workspace tool's file, what has it run each package's tests: none from a cache. */
const EVERY_PACKAGE: Record<string, Record<string, string>> = {
  'turbo.json': TURBO,
  'turbo.jsonc': TURBO,
  'nx.json': NX,
  'lerna.json': NX,
};

const notAmong = (theirs: readonly string[], variables: [string, string][]): Record<string, string> =>
  Object.fromEntries(variables.filter(([name]) => !theirs.includes(name)));

/** Leaves out those that the user passes on with a value of their own. */
export function variablesListingTests(theirs: readonly string[]): Record<string, string> {
  return notAmong(theirs, Object.entries(NAMING));
}

export function variablesForWorkspaces(theirs: readonly string[], files: readonly string[]): Record<string, string> {
  const used = Object.entries(EVERY_PACKAGE).filter(([file]) => files.includes(file));
  return notAmong(
    theirs,
    used.flatMap(([, variables]) => Object.entries(variables)),
  );
}

export const NAMES_FILE = '.lineclear-phpunit.xml';

interface Flag {
  call: RegExp;
  /** A call that has chosen its own output, or whose settings cannot be found. */
  own: RegExp;
  flag: string;
  /** Files whose `reporters` the flag would replace. One of those may be what fails the command. */
  settings?: string[];
}

/** For runners that take no options from a variable. */
const FLAGS: Flag[] = [
  {
    call: /^(?:[\w./-]*\/)?(?:(?:simple-)?phpunit(?:\.phar)?|pest)(?: |$)/,
    own: /--log-junit|--no-logging/,
    flag: `--log-junit ${NAMES_FILE}`,
  },
  {
    call: /^(?:node (?:-\S+ )*)?(?:[\w./-]*\/)?(?:jest|bin\/jest\.js|react-scripts test|wp-scripts test-unit-js)(?: |$)/,
    own: /verbose|--reporters/,
    flag: '--verbose',
  },
  {
    call: /^(?:[\w./-]*\/)?vitest(?: |$)/,
    own: /--reporter| (?:--config|--root|-[cr])\b/,
    flag: '--reporter=verbose',
    settings: ['vitest', 'vite'].flatMap((tool) =>
      ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((ending) => `${tool}.config.${ending}`),
    ),
  },
  {
    // Of two reporters, mocha takes the last.
    call: /^(?:[\w./-]*\/)?_?mocha (?:.* )?(?:--reporter|-R)[ =](?:dot|min|progress|nyan|landing)(?: |$)/,
    own: /--reporter-option| -O /,
    flag: '--reporter spec',
  },
  { call: /^(?:[\w./-]*\/)?python[\d.]* -m unittest(?: |$)/, own: / -[bcf]*[vq]|--verbose|--quiet/, flag: '-v' },
  // Otherwise one package's failure keeps the others from running.
  { call: /^turbo(?: run)? \w/, own: /--continue/, flag: '--continue' },
];

/** Whether the command has a flag that keeps a workspace tool going. No test sees that one. */
export const goesOn = (command: string): boolean => / --continue$|\bpnpm --no-bail /.test(command);

/** A flag is safe only at the end of a line that is one call. */
async function flagFor(line: string, read: Read): Promise<string | undefined> {
  if (/[;&|<>`$#\n]| --(?: |$)/.test(line.replace(/'[^']*'|"[^"$`]*"/g, ''))) return undefined;
  const runner = withoutLauncher(line);
  const { flag, settings = [] } = FLAGS.find(({ call, own }) => call.test(runner) && !own.test(runner)) ?? {};
  const texts = await Promise.all(settings.map(read));
  return texts.some((text) => text?.includes('reporters')) ? undefined : flag;
}

/** One call of `pnpm -r`, made to go on after a package fails. A variable would hide every script's exit code too. */
function withoutBail(line: string): string | undefined {
  const isOneCall = /^pnpm (?:-\S+ )*(?:-r|--recursive|--filter|-F)\b/.test(line) && !/[;&|<>`$#\n]|bail/.test(line);
  return isOneCall ? line.replace('pnpm', 'pnpm --no-bail') : undefined;
}

/** The command, with the flag that has its runner name each test, if it or the script that it runs is one call of it. */
export async function commandListingTests(command: string, read: Read): Promise<string> {
  const { manager, name = '', rest = '' } = scriptCallOf(command) ?? {};
  const scripts = manager ? await scriptsOf(manager, read) : undefined;
  const script = scripts?.get(name);
  const goingOn = rest === '' || script === undefined ? withoutBail(script ?? command) : undefined;
  if (goingOn && !scripts?.has(`post${name}`))
    return script !== undefined && scripts?.has(`pre${name}`) ? `${manager} run pre${name} && ${goingOn}` : goingOn;
  const needsDashes = script !== undefined && (manager === 'npm' || manager === 'composer');
  // The manager's own options, such as `--workspace`, may choose another script.
  if (script !== undefined && rest !== '' && !(needsDashes && rest.startsWith(' -- '))) return command;
  const flag = await flagFor(script === undefined ? command : script + rest.slice(' --'.length), read);
  if (flag === undefined) return command;
  // pnpm 9 keeps the flags of `pnpm test` for itself.
  const call = command.replace(/^pnpm test$/, 'pnpm run test');
  return `${call}${needsDashes && rest === '' ? ' --' : ''} ${flag}`;
}
