import { readManifest } from '../manifest';
import type { Commands, ProjectFiles } from '../survey';
import type { Job } from './job';
import type { Scripts } from './scripts';
import { commandsIn, commandsOf, type Words } from './shell-lines';
import { tasksOf, type Task } from './tasks';
import type { Language } from './tools';

/** Options that only make a report for CI, and may need an extension to do so. */
const REPORT_OPTION = /^--(coverage[\w-]*|log-junit|report(-\w+)?|error-format|output-format|format)(=|$)/;

/** How one language's commands run in a project. */
export interface Toolchain {
  /** What the manifests suggest, installed as the CI installs. */
  usual: Commands;
  /** What makes files that the tests load and git does not hold. It joins `setup` if the CI runs it. */
  build?: string;
  /** The line that runs a task once `setup` has run. Undefined if its program will not be there. */
  commandFor(task: Task): string | undefined;
}

/** What a project's CI and scripts run. */
interface Practice {
  scripts: Scripts;
  /** What each job of the CI comes to, those with tests first. */
  ci: Task[][];
}

/** `folder` is the project's place in the repository. */
export async function readPractice(project: ProjectFiles, jobs: readonly Job[], folder: string): Promise<Practice> {
  const scripts = {
    node: await readManifest(project, 'package.json'),
    composer: await readManifest(project, 'composer.json'),
    makefile: await project.text('Makefile'),
  };
  const hasTests = (tasks: Task[]): boolean => tasks.some(({ purpose }) => purpose === 'tests');
  const ci = jobs
    .map((job) =>
      job.flatMap((step) => commandsIn(folder, step.folder, step.script)).flatMap((words) => tasksOf(words, scripts)),
    )
    .sort((one, other) => Number(hasTests(other)) - Number(hasTests(one)));
  // Where no CI tells, the npm scripts may: many plugins start their PHP tests from there.
  const names = ci.some(hasTests)
    ? []
    : scripts.node.names('scripts').filter((name) => /^test([:-](php|phpunit|unit))*$/.test(name));
  const wrapped = names.map((name) =>
    tasksOf(['npm', 'run', name], scripts).filter(({ language, purpose }) => language === 'php' && purpose === 'tests'),
  );
  return { scripts, ci: [...ci, ...wrapped] };
}

/** Each command by which the CI installs one language's dependencies. */
export function installsOf({ ci }: Practice, language: Language): Words[] {
  return ci
    .flat()
    .flatMap(({ leaves }) => leaves)
    .flatMap((leaf) =>
      leaf.purpose === 'install' && leaf.language === language ? [leaf.words.slice(leaf.tool?.at)] : [],
    );
}

/** A language's commands: those that the CI runs, and the usual ones where it names none. */
export function chooseCommands({ scripts, ci }: Practice, language: Language, toolchain: Toolchain): Commands {
  const { usual } = toolchain;
  const open = (command: string): Task[] => commandsOf(command).flatMap((words) => tasksOf(words, scripts));
  const lineOf = (task: Task): string | undefined =>
    toolchain.commandFor(task.tool ? { ...task, words: withoutReports(task.words) } : task);
  const fit = (tasks: Task[], purpose: string): Task[] =>
    tasks.filter((task) => task.purpose === purpose && (task.language ?? language) === language && lineOf(task));

  const usualTasks = open(usual.tests ?? '');
  const usualTests = fit(usualTasks, 'tests');
  const ciTests = ci.map((tasks) => distinctSuites(fit(tasks, 'tests'))).filter(({ length }) => length > 0);
  const isUsualRun = usualTests.length > 0 && usualTests.every((task) => isCovered(task, fit(ci.flat(), 'tests')));
  // A script of the project's own may need anything, so a known runner goes first.
  const known = ciTests.find((tasks) =>
    tasks.some(({ leaves }) => leaves.some(({ tool }) => tool?.purpose === 'tests')),
  );
  const tests = isUsualRun ? usualTests : (known ?? (usualTests.length > 0 ? usualTests : (ciTests[0] ?? [])));

  const ciStatic = fit(ci.flat(), 'static');
  let checks: Task[] = [];
  for (const task of ciStatic.length > 0 ? ciStatic : fit([...usual.static.flatMap(open), ...usualTasks], 'static'))
    if (!isCovered(task, [...tests, ...checks]))
      checks = [...checks.filter((other) => !isCovered(other, [task])), task];

  const builds = open(toolchain.build ?? '');
  const isBuilt = builds.some((task) => isCovered(task, ci.flat()) && !isCovered(task, tests));
  // The usual command stays where nothing better is known, unless its programs are not to be had.
  const fallback = usualTasks.every((task) => lineOf(task)) ? usual.tests : undefined;
  return {
    setup: [usual.setup, isBuilt && toolchain.build].filter(Boolean).join(' && ') || undefined,
    static: checks.flatMap((task) => lineOf(task) ?? []),
    tests: tests.map(lineOf).join(' && ') || fallback,
  };
}

/** A runner that a job starts twice, or with coverage, runs the same suite in another setting. */
function distinctSuites(tasks: Task[]): Task[] {
  const isVariant = (task: Task): boolean => !!task.tool || task.words.some((word) => /cover|\bcov\b/.test(word));
  return tasks.filter((task, at) => at === 0 || (!isVariant(task) && !isCovered(task, tasks.slice(0, at))));
}

/** Whether the others run all that this task does. */
function isCovered(task: Task, others: Task[]): boolean {
  const run = new Set(others.flatMap(({ leaves }) => leaves.map(({ words }) => words.join(' '))));
  return task.leaves.every(({ words }) => run.has(words.join(' ')));
}

function withoutReports(words: Words): Words {
  const takesValue = (word = ''): boolean =>
    REPORT_OPTION.test(word) && !/=|^--coverage(-text)?$|^--report-full$/.test(word);
  return words.filter((word, at) => !REPORT_OPTION.test(word) && (word.startsWith('-') || !takesValue(words[at - 1])));
}
