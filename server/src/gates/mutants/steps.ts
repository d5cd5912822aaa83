import { scriptsOf, type Read } from '../tests/reports/naming';
import { callsRunner } from './runners';

/** A test command, taken apart. What only checks the code's form is left out: its complaint is no test's. */
export interface Steps {
  /** What comes before the first runner, and may build what the tests run. */
  builds: string[];
  tests: string[];
}

const SCRIPT =
  /^(?:(npm|pnpm|yarn|composer)(?: -s| --silent)? (?:run(?:-script)? (?:-s |--silent )?)?|@(?!php))([\w:.-]+)(?: -s| --silent)?(?: --)?( .*)?$/;
const CHECKS_FORM =
  /^(?:npx |@?php )?(?:\S*\/)?(?:eslint|jshint|standard|semistandard|xo|prettier|biome|oxlint|tslint|tsd|dtslint|tsc .*--noEmit|flake8|pylint|mypy|pyright|ruff|black|isort|phpcs|phpstan|psalm|php-cs-fixer|parallel-lint|go vet|gofmt|golangci-lint|staticcheck)(?: |$)/;
/** A line whose later steps depend on the earlier in the shell itself. */
const IS_SHELL_PROGRAM = /(^|&&)\s*(cd|export|source|set|\.) |[;()\n]|\|\||\$\{?npm_/;
const MOST_DEPTH = 6;

/** Composer also takes a script as a list of commands. A manifest that cannot be read has none. */
async function scriptLines(manager: string, read: Read): Promise<Map<string, string>> {
  const scripts = await scriptsOf(manager, read).catch(() => []);
  return new Map([...scripts].map(([name, lines]) => [name, [lines].flat().join(' && ')]));
}

/** The commands that a line runs one after another, with each of the project's scripts in the place of its name. */
async function expand(line: string, read: Read, depth = 0): Promise<string[] | undefined> {
  const unquoted = line.replace(/'[^']*'|"[^"]*"/g, (quoted) => '_'.repeat(quoted.length));
  if (IS_SHELL_PROGRAM.test(unquoted) || depth > MOST_DEPTH) return undefined;
  const steps: string[] = [];
  for (const { 0: masked, index } of unquoted.matchAll(/(?:(?!&&).)+|&&/g)) {
    const step = line.slice(index, index + masked.length).trim();
    if (step !== '&&' && step !== '') steps.push(...((await expandScript(step, read, depth)) ?? [step]));
  }
  return steps;
}

async function expandScript(step: string, read: Read, depth: number): Promise<string[] | undefined> {
  const [, manager = 'composer', given, rest = ''] = SCRIPT.exec(step) ?? [];
  // The manager's own options, such as `--workspace`, may choose another script.
  if (given === undefined || (rest.startsWith(' -') && !step.includes(' -- '))) return undefined;
  const name = given === 't' ? 'test' : given;
  const scripts = await scriptLines(manager, read);
  const script = scripts.get(name);
  if (script === undefined) return undefined;
  const line = [scripts.get(`pre${name}`), script + rest].filter(Boolean).join(' && ');
  return (await expand(line, read, depth + 1))?.map((one) => one.replace(/^@php /, 'php '));
}

export async function stepsOf(command: string, read: Read): Promise<Steps> {
  const steps = (await expand(command, read))?.filter((step) => !CHECKS_FORM.test(step)) ?? [];
  if (steps.length === 0) return { builds: [], tests: [command] };
  const first = steps.findIndex(callsRunner);
  // With no known runner, any step may be a test. A compiler's complaint is told by its words.
  return first < 0 ? { builds: [], tests: steps } : { builds: steps.slice(0, first), tests: steps.slice(first) };
}
