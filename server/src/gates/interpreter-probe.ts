import { writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Shell } from '../engine/ports';
import type { Config } from '../model/config';
import { UserError } from '../system/errors';
import { readText, type Tree } from '../repo/tree';
import { terminalCommand } from '../system/command-names';
import { withTempFolder } from '../system/temp-folder';

const SECONDS = 60;

/** `start` has the interpreter make a temporary file. `launchers` are the programs that need it. */
const INTERPRETERS = [
  {
    program: 'php',
    start: `-r 'exit(tmpfile() ? 0 : 1);'`,
    extensions: ['.php'],
    launchers: ['php', 'composer', 'phpunit', 'phpcs', 'phpstan'],
  },
  {
    program: 'node',
    start: `-e 'fs.rmdirSync(fs.mkdtempSync(os.tmpdir() + "/"))'`,
    extensions: ['.js', '.mjs', '.cjs', '.jsx', '.ts', '.tsx'],
    launchers: ['node', 'npm', 'npx', 'yarn', 'pnpm'],
  },
  {
    program: 'python3',
    start: `-c 'import tempfile; tempfile.TemporaryFile()'`,
    extensions: ['.py'],
    launchers: ['python3', 'pytest'],
  },
];

/** Version managers choose an interpreter by these. */
const VERSION_FILES = ['.tool-versions', '.nvmrc', '.node-version', '.php-version', '.python-version'];

/** The bash of macOS writes a here-document to a temporary file of its own. */
const TEMPORARY_FILE = `trying 'A temporary file'\nfile=$(mktemp)\ncat > "$file" <<END\ntext\nEND\nrm "$file"`;

/** The interpreter of most of the project's files, and those that its commands need. A stray script needs none. */
async function interpretersOf(config: Config, base: Tree): Promise<typeof INTERPRETERS> {
  const counts = new Map<string, number>();
  for (const path of await base.list()) counts.set(extname(path), (counts.get(extname(path)) ?? 0) + 1);
  const sizes = INTERPRETERS.map(({ extensions }) => extensions.reduce((sum, one) => sum + (counts.get(one) ?? 0), 0));
  const words = [config.setup, config.build, config.tests, ...config.static].join(' ').split(/[^\w.-]+/);
  return INTERPRETERS.filter(
    ({ launchers }, index) =>
      sizes[index] === Math.max(1, ...sizes) || launchers.some((launcher) => words.includes(launcher)),
  );
}

/** Starts the project's interpreters and makes a temporary file, in the sandbox. Runs none of the project's code. */
export async function probeInterpreters(config: Config, shell: Shell, base: Tree): Promise<string> {
  if (!config.sandbox) return 'with no sandbox, they run as in your terminal';
  const interpreters = await interpretersOf(config, base);
  const script = [
    `trying() { step=$1; }; trap 'test $? = 0 || echo "$step does not work."' EXIT`,
    TEMPORARY_FILE,
    // One that is not installed is left to the commands that need it, which may run it in a container.
    ...interpreters.map(
      ({ program, start }) =>
        `if command -v ${program} >/dev/null; then trying ${program}; ${program} ${start} >&2; started+="${program}, "; fi`,
    ),
    'echo "$started"',
  ].join('\n');
  return withTempFolder(async (folder) => {
    for (const name of VERSION_FILES) {
      const text = await readText(base, name);
      if (text !== undefined) await writeFile(join(folder, name), text);
    }
    const job = { command: ['bash', '--norc', '-ec', script], label: 'interpreters', seconds: SECONDS };
    const { exit, timedOut, tail } = await shell.run({ ...job, purpose: 'test' }, { root: folder, folder });
    if (exit === 0) return `${tail.split('\n').at(-2) ?? ''}mktemp: each makes a temporary file in the sandbox`;
    throw new UserError(
      [
        `The project's tools ${timedOut ? `did not start in ${SECONDS} seconds` : 'fail'} in the sandbox:`,
        tail.trim(),
        `If that fails in your terminal too, mend its install. If not, open what it needs under \`allow\` in the config, and report it with the file from ${terminalCommand('doctor --report')}.`,
      ].join('\n'),
    );
  });
}
