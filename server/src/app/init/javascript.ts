import { readManifest, staticScripts, type Manifest } from './manifest';
import { isTestCode } from '../../repo/source';
import { isInstalled } from '../../system/programs';
import type { Commands, ProjectFiles } from './survey';

const STATIC = [
  ['lint', 'lint:js', 'eslint'],
  ['typecheck', 'type-check', 'check-types', 'check:types', 'lint:types'],
];
const RUNNERS = { vitest: 'vitest run', jest: 'jest', mocha: 'mocha' };

/** Detects a JavaScript project's `setup`, `static` and `tests` commands. */
export async function javascriptCommands(project: ProjectFiles): Promise<Commands> {
  const manifest = await readManifest(project, 'package.json');
  const { program, install } = packageManager(project, manifest);
  const dependencies = manifest.names('dependencies', 'devDependencies');
  const script = ['test', 'test:unit', 'test:ci', 'tests'].find(
    (name) => !/no test specified|--watch\b(?!=false)/.test(manifest.script(name) ?? 'no test specified'),
  );
  const runner = Object.entries(RUNNERS).find(([name]) => dependencies.includes(name))?.[1];
  const hasTests = project.files.some((path) => isTestCode(path) && /\.[cm]?js$/.test(path));
  const unscripted = runner ? `${program === 'npm' ? 'npx' : program} ${runner}` : hasTests ? 'node --test' : undefined;
  // What the test script runs anyway would run twice, and in `static` before any build that it needs.
  const testing = script === undefined ? [] : [`pre${script}`, script].flatMap((name) => scriptsRunBy(manifest, name));
  return {
    setup: dependencies.length > 0 || manifest.data.workspaces ? `${program} ${install}` : undefined,
    static: staticScripts(manifest, STATIC)
      .filter((name) => !testing.includes(name))
      .map((name) => `${program} run ${name}`),
    tests:
      script === undefined
        ? unscripted
        : script === 'test' && program !== 'bun'
          ? `${program} test`
          : `${program} run ${script}`,
  };
}

function scriptsRunBy(manifest: Manifest, name: string): string[] {
  return (manifest.script(name) ?? '')
    .split('&&')
    .flatMap((step) => /^(?:(?:npm|pnpm|yarn|bun) run|pnpm|yarn) ([\w:-]+)$/.exec(step.trim())?.[1] ?? []);
}

function packageManager(project: ProjectFiles, { data }: Manifest): { program: string; install: string } {
  const declared = typeof data.packageManager === 'string' ? data.packageManager.replace(/@.*/s, '') : undefined;
  const uses = (name: string, lock: RegExp): boolean => (declared ? declared === name : !!project.find(lock));
  if (uses('npm', /^(package-lock|npm-shrinkwrap)\.json$/) && project.find(/^(package-lock|npm-shrinkwrap)\.json$/))
    return { program: 'npm', install: 'ci' };
  if (uses('pnpm', /^pnpm-lock\.yaml$/)) return { program: 'pnpm', install: 'install --frozen-lockfile' };
  if (uses('bun', /^bun\.lockb?$/)) return { program: 'bun', install: 'install --frozen-lockfile' };
  if (!uses('yarn', /^yarn\.lock$/)) return { program: 'npm', install: 'install --no-package-lock' };
  const release = project.files.find((path) => /^\.yarn\/releases\/[\w.-]+\.c?js$/.test(path));
  return {
    program: release && !isInstalled('yarn') ? `node ${release}` : 'yarn',
    install: project.find(/^\.yarnrc\.yml$/) ? 'install --immutable' : 'install --frozen-lockfile',
  };
}
