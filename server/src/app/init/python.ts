import { execa } from 'execa';
import { parse } from 'smol-toml';
import { isTestCode } from '../../repo/source';
import { isInstalled, PYTHON } from '../../system/programs';
import { escapeRegExp } from '../../system/text';
import type { Toolchain } from './ci/choose';
import type { Words } from './ci/shell-lines';
import type { Task } from './ci/tasks';
import type { Commands, ProjectFiles } from './survey';

type Table = Record<string, unknown>;

interface Pyproject {
  project?: { dependencies?: unknown[]; 'optional-dependencies'?: Table };
  'dependency-groups'?: Table;
  tool?: { ruff?: Table; poetry?: Table };
}

/** How a Python project installs, lints and tests. `installs` are its CI's. */
export async function pythonToolchain(project: ProjectFiles, installs: Words[]): Promise<Toolchain> {
  const inCi = installs.flatMap((words) => pipArgumentsIn(words, project));
  const usual = await usualCommands(project, inCi);
  const manager = /^(uv run --no-sync|poetry run) /.exec(usual.tests ?? '')?.[0];
  const venv = usual.setup?.includes('-m venv') ? `.venv/${PYTHON.bin}/` : undefined;
  const lists = manager
    ? [project.find(/^(uv|poetry)\.lock$/)]
    : [...(usual.setup ?? '').matchAll(/-r (\S+)/g)].map(([, path]) => path);
  const listed = [usual.setup, ...(await Promise.all(lists.map((path) => project.text(path))))].join('\n');

  function commandFor({ words, tool }: Task): string | undefined {
    if (!tool) return undefined;
    const [name = '', ...args] = words.slice(tool.at);
    // How pytest is started depends on the set-up, and it also runs what unittest would.
    if (tool.purpose === 'tests') return usual.tests;
    const isListed = new RegExp(`(^|[\\s'"])${escapeRegExp(name)}($|[\\s'"=<>~[])`, 'm').test(listed);
    const start = isListed ? (manager ?? venv) : isInstalled(name) ? '' : undefined;
    return start === undefined ? undefined : [start + name, ...args].join(' ');
  }
  return { usual, commandFor };
}

/** The requirement files, extras and linters that one `pip install` names. */
function pipArgumentsIn(words: Words, project: ProjectFiles): string[] {
  return words.flatMap((word, at) => {
    if (words[at - 1] === '-r') return project.files.includes(word) && !/doc/.test(word) ? `-r ${word}` : [];
    const extras = /^['"]?\.\[([\w,-]+)\]['"]?$/.exec(word)?.[1];
    if (extras) return `-e '.[${extras}]'`;
    return /^(ruff|flake8|mypy|pylint|black|isort|pytest-[\w-]+)(==[\d.]+)?$/.test(word) ? word : [];
  });
}

async function usualCommands(project: ProjectFiles, inCi: string[]): Promise<Commands> {
  const pyproject = await readPyproject(project);
  const hasTests = project.files.some((path) => path.endsWith('.py') && isTestCode(path));
  const ruff = pyproject.tool?.ruff !== undefined || project.find(/^\.?ruff\.toml$/) !== undefined;
  const lock = project.find(/^(uv|poetry)\.lock$/);
  const group = testGroupName(pyproject['dependency-groups']);
  const manager = lock?.replace('.lock', '');
  if (manager && isInstalled(manager)) {
    const run = manager === 'uv' ? 'uv run --no-sync' : 'poetry run';
    return {
      setup:
        manager === 'uv'
          ? `uv sync --frozen --all-extras${group ? ` --group ${group}` : ''}`
          : 'poetry install --no-interaction',
      static: ruff && /^name = "ruff"/m.test(await project.text(lock)) ? [`${run} ruff check --no-fix .`] : [],
      tests: hasTests ? `${run} pytest` : undefined,
    };
  }
  const install = [
    ...new Set([...(await pipArguments(project, pyproject)), ...inCi, ...(group ? [`--group ${group}`] : [])]),
  ];
  const steps = [
    `${PYTHON.program} -m venv .venv`,
    // An older pip knows no `--group`.
    ...(group ? [`.venv/${PYTHON.bin}/python -m pip install 'pip>=25.1'`] : []),
    `.venv/${PYTHON.bin}/pip install ${[...install, 'pytest'].join(' ')}`,
  ];
  const system = hasTests && install.length === 0 ? await systemPytest() : undefined;
  return {
    setup: system || (!hasTests && install.length === 0) ? undefined : steps.join(' && '),
    static: ruff && isInstalled('ruff') ? ['ruff check --no-fix .'] : [],
    tests: hasTests ? (system ?? `.venv/${PYTHON.bin}/python -m pytest`) : undefined,
  };
}

/** The machine's own pytest, with the project's folder on the path, which a flat layout needs. */
async function systemPytest(): Promise<string | undefined> {
  // Away from the project, whose files `-c` would import.
  const { failed } = await execa(PYTHON.program, ['-c', 'import pytest'], { cwd: '/', stdin: 'ignore', reject: false });
  if (!failed) return `${PYTHON.program} -m pytest`;
  // One from pipx or the system's packages may belong to another Python than `python3`.
  const program = ['pytest', 'pytest-3'].find(isInstalled);
  return program && `PYTHONPATH=. ${program}`;
}

/** A file that cannot be read says nothing, and pip then names its fault. */
async function readPyproject(project: ProjectFiles): Promise<Pyproject> {
  const text = await project.text('pyproject.toml');
  try {
    return parse(text);
  } catch {
    return {};
  }
}

/** Which of these lists holds what the tests need. */
const testGroupName = (lists: Table = {}): string | undefined =>
  ['test', 'tests', 'testing', 'dev'].find((name) => lists[name] !== undefined);

/** What the tests need installed. Nothing, for a project that they can import without installing it. */
async function pipArguments(project: ProjectFiles, { project: declared, tool }: Pyproject): Promise<string[]> {
  const requirements = project.files
    .filter((path) => /^(requirements([-_/](base|dev|tests?))?|(dev|test)[-_]requirements)\.txt$/.test(path))
    .map((path) => `-r ${path}`);
  const texts = await Promise.all(['pyproject.toml', 'setup.py', 'setup.cfg'].map((path) => project.text(path)));
  const build = texts.join('\n');
  const isPackage = (declared ?? tool?.poetry ?? project.find(/^setup\.py$/)) !== undefined;
  const extra = testGroupName(declared?.['optional-dependencies']);
  const hasDependencies =
    declared?.dependencies?.length || tool?.poetry?.dependencies || /install_requires *=(?! *\[\s*\])/.test(build);
  const needsInstallToImport =
    project.files.some((path) => /^src\/.*\.py$/.test(path)) && !/^([\w.]+\.)?pythonpath *=/m.test(build);
  if (!isPackage || !(extra || hasDependencies || needsInstallToImport)) return requirements;
  return [...requirements, extra ? `-e '.[${extra}]'` : '-e .'];
}
