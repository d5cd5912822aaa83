import type { Toolchain } from './ci/choose';
import { commandsOf, isAssignment, type Words } from './ci/shell-lines';
import type { Task } from './ci/tasks';
import { programName, toolOf } from './ci/tools';
import { readManifest, staticScripts, type Manifest } from './manifest';
import { isTestCode } from '../../repo/source';
import { isInstalled } from '../../system/programs';
import { escapeRegExp } from '../../system/text';
import type { ProjectFiles } from './survey';

/** A linter and a type checker: the usual names of their scripts, and the programs that one of any other name may run. */
const STATIC = [
  { names: ['lint', 'lint:js', 'eslint'], programs: /^(eslint|oxlint|biome|xo|(semi|ts-)?standard|jshint)$/ },
  {
    names: ['typecheck', 'type-check', 'check-types', 'check:types', 'lint:types'],
    programs: /^((vue-)?tsc|svelte-check|flow)$/,
  },
];
const RUNNERS = { vitest: 'vitest run', jest: 'jest', mocha: 'mocha' };
const MAX_PACKAGES_READ = 200;
const MAX_TESTS_READ = 200;
const LOCKS = {
  npm: /^(package-lock|npm-shrinkwrap)\.json$/,
  pnpm: /^pnpm-lock\.yaml$/,
  bun: /^bun\.lockb?$/,
  yarn: /^yarn\.lock$/,
};
/** The options of an install that decide whether it works. */
const INSTALL_OPTION =
  /^--(legacy-peer-deps|force|ignore-scripts|ignore-engines|no-optional|(omit|include)=(optional|peer))$/;

/** How a JavaScript project installs, lints and tests. `installs` are its CI's. */
export async function javascriptToolchain(project: ProjectFiles, installs: Words[]): Promise<Toolchain> {
  const manifest = await readManifest(project, 'package.json');
  const { program, install } = packageManager(project, manifest, installs);
  const dependencies = manifest.names('dependencies', 'devDependencies');
  const script = ['test', 'test:unit', 'test:ci', 'tests'].find(
    (name) => !/no test specified|--watch\b(?!=false)/.test(manifest.script(name) ?? 'no test specified'),
  );
  const runner = Object.entries(RUNNERS).find(([name]) => dependencies.includes(name))?.[1];
  const hasTests = project.files.some((path) => isTestCode(path) && /\.[cm]?js$/.test(path));
  const unscripted = runner ? `${program === 'npm' ? 'npx' : program} ${runner}` : hasTests ? 'node --test' : undefined;
  const usual = {
    setup: dependencies.length > 0 || manifest.data.workspaces ? `${program} ${install}` : undefined,
    static: (await lookingScripts(project, manifest)).map((name) => `${program} run ${name}`),
    tests:
      script === undefined
        ? unscripted
        : script === 'test' && program !== 'bun'
          ? `${program} test`
          : `${program} run ${script}`,
  };
  const build =
    manifest.script('build') && (await testsLoadBuild(project, manifest)) ? `${program} run build` : undefined;
  return { usual, build, commandFor: (task) => commandFor(task, program) };
}

/** The scripts for `static`. One that hands its name on to the packages is left out where a package's own rewrites files. */
async function lookingScripts(project: ProjectFiles, manifest: Manifest): Promise<string[]> {
  const names = [
    ...new Set(
      staticScripts(
        manifest,
        STATIC.map(({ names, programs }) => [...names, ...scriptsRunning(manifest, programs)]),
      ),
    ),
  ];
  const handsOn = (name: string): boolean => manifest.script(name)?.split(/[ =]/).includes(name) === true;
  const paths = names.some(handsOn) ? project.files.filter((path) => path.endsWith('/package.json')) : [];
  const packages = await Promise.all(
    paths.slice(0, MAX_PACKAGES_READ).map((path) => readManifest(project, path).catch(() => undefined)),
  );
  const rewrites = (name: string): boolean =>
    packages.some((one) => one?.script(name) && staticScripts(one, [[name]]).length === 0);
  return names.filter((name) => !(handsOn(name) && rewrites(name)));
}

/** The scripts that run one of these programs, and nothing that does more than look. */
function scriptsRunning(manifest: Manifest, programs: RegExp): string[] {
  return manifest.names('scripts').filter((name) => {
    const tools = commandsOf(manifest.script(name) ?? '').map((words) => {
      const tool = toolOf(words);
      return tool?.purpose === 'static' ? programName(words[tool.at] ?? '') : undefined;
    });
    return !/^(pre|post)|staged/.test(name) && tools.every(Boolean) && tools.some((tool) => programs.test(tool ?? ''));
  });
}

/** Whether the package's entry is in a folder that git does not hold, and a test loads that folder or the package. */
async function testsLoadBuild(project: ProjectFiles, { data }: Manifest): Promise<boolean> {
  const output = /"(?:\.\/)?([\w-]+)\/[^"]*\.[cm]?js"/.exec(JSON.stringify([data.main, data.exports]))?.[1];
  if (!output || project.files.some((path) => path.startsWith(`${output}/`))) return false;
  const loads = new RegExp(
    `(from |require\\()['"](\\.\\./?|(\\.\\./)+${output}\\b.*|${escapeRegExp(String(data.name))})['"]`,
  );
  for (const path of project.files.filter(isTestCode).slice(0, MAX_TESTS_READ))
    if (loads.test(await project.text(path))) return true;
  return false;
}

/** A script finds the project's own programs by their bare names, and a shell does not. */
function commandFor({ words, language }: Task, manager: string): string {
  const at = words.findIndex((word) => !isAssignment(word));
  const [first = '', second = ''] = words.slice(at);
  const isBare = language !== undefined && !/\/|^(node|npx|npm|pnpm|yarn|bunx?|make|env)$/.test(first);
  const isScript =
    (first === 'npm' && /^(run|test)$/.test(second)) || (first === 'yarn' && manager.startsWith('node '));
  const start = isBare ? `${manager === 'npm' ? 'npx' : manager} ${first}` : isScript ? manager : first;
  return words.with(at, start).join(' ');
}

function packageManager(
  project: ProjectFiles,
  { data }: Manifest,
  installs: Words[],
): { program: string; install: string } {
  const declared = typeof data.packageManager === 'string' ? data.packageManager.replace(/@.*/s, '') : undefined;
  const locked = Object.entries(LOCKS).flatMap(([name, lock]) => (project.find(lock) ? name : []));
  const inCi = installs.map(([name]) => name);
  const name =
    [declared, ...locked.filter((one) => inCi.includes(one)), ...locked, ...inCi].find(
      (one) => one && Object.hasOwn(LOCKS, one),
    ) ?? 'npm';
  const own = installs.filter(([program]) => program === name);
  const options = own[0]?.filter((word) => INSTALL_OPTION.test(word)) ?? [];
  const install = (verb: string, ...more: string[]): string => [verb, ...options, ...more].join(' ');
  if (name === 'npm') {
    if (!locked.includes(name)) return { program: name, install: install('install', '--no-package-lock') };
    // A CI that never runs `npm ci` may be living with a lock that is out of date.
    const isLoose = own.length > 0 && own.every(([, verb]) => verb === 'install' || verb === 'i');
    return { program: name, install: isLoose ? install('install', '--no-save') : install('ci') };
  }
  const release = project.files.find((path) => /^\.yarn\/releases\/[\w.-]+\.c?js$/.test(path));
  const frozen = name === 'yarn' && project.find(/^\.yarnrc\.yml$/) ? '--immutable' : '--frozen-lockfile';
  return {
    program: name === 'yarn' && release && !isInstalled('yarn') ? `node ${release}` : name,
    install: locked.includes(name) ? install('install', frozen) : install('install'),
  };
}
