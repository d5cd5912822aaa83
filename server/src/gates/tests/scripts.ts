import * as z from 'zod';

export type Read = (path: string) => Promise<string | undefined>;

/** What may stand before a runner, and passes its arguments on. */
const LAUNCHER =
  /^(?:(?:\w+=\S*|cross-env|npx|yarn|pnpm(?: exec)?|@?php|(?:uv|poetry) run|node(?: --\S+)*(?= \S*(?:jest|mocha))) )*/;
/** It only measures, and may fail a part of the suite for its coverage. */
const COVERAGE = /(?<=^| )(?:nyc|c8)(?: --?[\w-]+(?:=\S+| (?:\d+|lcov\w*|text[\w-]*|html|json|cobertura)(?= ))?)* /;
const SCRIPT =
  /^(?:(npm|pnpm|yarn|composer)(?: -s| --silent)? (?:run(?:-script)? (?:-s |--silent )?)?|@(?!php))(\w[\w:.-]*)(?: -s| --silent)?( .*)?$/;
const IN_SERIES = /^(?:run-s|npm-run-all)(?: -[ns]| --silent)*((?: \w[\w:.-]*)+)$/;
const CHECKS_FORM =
  /^(?:npx |@?php )?(?:\S*\/)?(?:eslint|jshint|standard|semistandard|xo|prettier|biome|oxlint|tslint|tsd|dtslint|tsc .*--noEmit|flake8|pylint|mypy|pyright|ruff|black|isort|phpcs|phpstan|psalm|php-cs-fixer|parallel-lint|go vet|gofmt|golangci-lint|staticcheck)(?: |$)/;
/** A line whose later steps depend on the earlier in the shell itself. */
const IS_SHELL_PROGRAM = /(^|&&)\s*(cd|export|source|set|\.) |[;()\n]|\|\||\$\{?npm_/;
const MOST_DEPTH = 6;

const manifestSchema = z.object({ scripts: z.record(z.string(), z.unknown()) });

export const withoutCoverage = (step: string): string => step.replace(COVERAGE, '');
export const withoutLauncher = (step: string): string => withoutCoverage(step).replace(LAUNCHER, '');

/** The script that a command may name, and the words after that name. */
export function scriptCallOf(command: string): { manager: string; name: string; rest: string } | undefined {
  const [, manager = 'composer', name, rest = ''] = SCRIPT.exec(command) ?? [];
  return name === undefined ? undefined : { manager, name: name === 't' ? 'test' : name, rest };
}

/** The scripts of a package manager's manifest. One that is missing or broken has none. Composer also takes lists. */
export async function scriptsOf(manager: string, read: Read): Promise<Map<string, string>> {
  try {
    const manifest = await read(manager === 'composer' ? 'composer.json' : 'package.json');
    const { scripts } = manifestSchema.parse(JSON.parse(manifest ?? ''));
    return new Map(Object.entries(scripts).map(([name, lines]) => [name, [lines].flat().join(' && ')]));
  } catch {
    return new Map();
  }
}

/** `isLoose`: the steps are only read, and need not run one by one. */
async function expand(line: string, read: Read, isLoose: boolean, depth = 0): Promise<string[] | undefined> {
  const unquoted = line.replace(/'[^']*'|"[^"]*"/g, (quoted) => '_'.repeat(quoted.length));
  if ((!isLoose && IS_SHELL_PROGRAM.test(unquoted)) || depth > MOST_DEPTH) return undefined;
  const steps: string[] = [];
  for (const { 0: masked, index } of unquoted.matchAll(/(?:(?!&&).)+|&&/g)) {
    const step = line.slice(index, index + masked.length).trim();
    if (step !== '&&' && step !== '') steps.push(...((await expandScript(step, read, isLoose, depth)) ?? [step]));
  }
  return steps;
}

async function expandScript(step: string, read: Read, isLoose: boolean, depth: number): Promise<string[] | undefined> {
  const names = IN_SERIES.exec(step)?.[1];
  if (names) return expand(names.replaceAll(' ', ' && npm run '), read, isLoose, depth + 1);
  const call = scriptCallOf(step);
  // The manager's own options, such as `--workspace`, may choose another script.
  if (!call || (!isLoose && /^ -(?!- |-$)/.test(call.rest))) return undefined;
  const scripts = await scriptsOf(call.manager, read);
  const script = scripts.get(call.name);
  if (script === undefined) return undefined;
  const rest = call.rest.replace(/^ --(?= |$)/, '');
  const line = [scripts.get(`pre${call.name}`), script + rest].filter(Boolean).join(' && ');
  return (await expand(line, read, isLoose, depth + 1))?.map((one) => one.replace(/^@php /, 'php '));
}

const withoutFormChecks = (steps: string[] = []): string[] =>
  steps.filter((step) => !CHECKS_FORM.test(step) || /(?:;|\n|\|\|)\s*\w/.test(step));

/**
 * The commands that a line runs one after another, with each of the project's scripts in the place of its name, and
 * without those that only check the code's form. Empty where the line cannot be taken apart.
 */
export async function commandsRunBy(line: string, read: Read): Promise<string[]> {
  return withoutFormChecks(await expand(line, read, false));
}

/** The same, also of a script that is too much of a shell program to be run step by step. */
export async function stepsIn(line: string, read: Read): Promise<string[]> {
  return withoutFormChecks(await expand(line, read, true));
}
