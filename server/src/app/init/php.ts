import { posix } from 'node:path';
import { entryOf } from '../../model/yaml';
import { isSource } from '../../repo/source';
import { isInstalled } from '../../system/programs';
import type { Toolchain } from './ci/choose';
import type { Words } from './ci/shell-lines';
import type { Task } from './ci/tasks';
import { programName } from './ci/tools';
import { readManifest, staticScripts } from './manifest';
import type { ProjectFiles } from './survey';

const STATIC = [
  ['lint', 'phpcs', 'cs', 'check-cs', 'lint:php'],
  ['phpstan', 'lint-phpstan', 'lint:phpstan', 'analyse', 'analyze', 'psalm'],
];
/** The options of an install that decide whether it works. */
const INSTALL_OPTION = /^--(ignore-platform-reqs|ignore-platform-req=[\w+-]+|no-scripts|no-plugins)$/;
/** Packages that bring a program whose name they do not hold. */
const BRINGS: Record<string, RegExp> = {
  phpcs: /codesniffer|wpcs|standard|sniff|phpcompat/,
  phpunit: /test-utils|wp-browser|pest/,
  phpstan: /larastan/,
};

/** How a PHP project installs, lints and tests. `installs` are its CI's. */
export async function phpToolchain(project: ProjectFiles, installs: Words[]): Promise<Toolchain> {
  const manifest = await readManifest(project, 'composer.json');
  const packages = manifest.names('require', 'require-dev').filter((name) => name.includes('/'));
  const folder = (key: string, usual: string): string => {
    const value = entryOf(manifest.data.config, key);
    return posix.join(typeof value === 'string' ? value : usual, '.');
  };
  const vendor = folder('vendor-dir', 'vendor');
  const bin = folder('bin-dir', `${vendor}/bin`).replace('{$vendor-dir}', vendor);
  // An install would rewrite a committed autoloader, and the gates would no longer judge the commit.
  const isCommitted = project.files.includes(`${vendor}/autoload.php`);
  const needsInstall = !isCommitted && packages.length + manifest.names('autoload').length > 0;
  const lock = await project.text('composer.lock');
  const scripts = staticScripts(manifest, STATIC).map((name) => `composer run ${name}`);
  const configured = (file: RegExp, tool: RegExp, command: string): string[] =>
    project.find(file) && packages.some((name) => tool.test(name)) ? [command] : [];

  function tests(): string | undefined {
    if (manifest.script('test')) return 'composer test';
    const script = ['tests', 'phpunit', 'test:unit'].find((name) => manifest.script(name));
    if (script) return `composer run ${script}`;
    if (packages.includes('pestphp/pest')) return 'pest';
    if (project.find(/^phpunit(\.xml(\.dist)?|\.dist\.xml)$/)) return 'phpunit';
    const tested = project.files.find((path) => /^tests?\/.*Test\.php$/.test(path))?.replace(/\/.*/s, '');
    return tested && `phpunit ${tested}`;
  }

  /** Where a program will be after `setup`. The tests' runner is named even if this machine lacks it. */
  function locate(word: string): string | undefined {
    const name = programName(word);
    if (project.files.includes(posix.normalize(word))) return word;
    const isRequired =
      packages.some((one) => one.includes(name) || BRINGS[name]?.test(one)) || lock.includes(`bin/${name}"`);
    if (needsInstall && word.includes('/')) return word.replace(/^(\.\/)?vendor\/bin/, () => bin);
    if (needsInstall ? isRequired : project.files.includes(`${bin}/${name}`)) return `${bin}/${name}`;
    return name === 'phpunit' || isInstalled(name) ? name : undefined;
  }

  function commandFor({ words, tool, leaves }: Task): string | undefined {
    if (tool) {
      const program = locate(words[tool.at] ?? '');
      // `php` takes a file, and does not search PATH.
      const isFile = program?.includes('/') || words[tool.at - 1] !== 'php';
      return (
        program &&
        words
          .with(tool.at, program)
          .filter((_, at) => isFile || at !== tool.at - 1)
          .join(' ')
      );
    }
    const isLacking = (word = ''): boolean => (word.includes('/') ? locate(word) !== word : !locate(word));
    if (!isCommitted || !leaves.some((leaf) => leaf.tool && isLacking(leaf.words[leaf.tool.at])))
      return words.join(' ');
    const parts = leaves.filter((leaf) => leaf.tool).map((leaf) => commandFor({ ...leaf, leaves: [] }));
    return parts.includes(undefined) ? undefined : parts.join(' && ');
  }

  const options = installs[0]?.filter((word) => INSTALL_OPTION.test(word)) ?? [];
  const usual = {
    setup: needsInstall ? ['composer install --no-interaction', ...options].join(' ') : undefined,
    static:
      scripts.length > 0
        ? scripts
        : [
            ...configured(/^\.?phpcs\.xml(\.dist)?$/, /codesniffer|wpcs/, 'phpcs'),
            ...configured(/^phpstan\.(dist\.)?neon/, /phpstan/, 'phpstan analyse'),
          ],
    tests: tests(),
  };
  return { usual, commandFor };
}

/** The file at the top that carries a plugin's or a theme's header. */
async function headerFile(project: ProjectFiles): Promise<string | undefined> {
  for (const path of project.files.filter((file) => /^([^/]+\.php|style\.css)$/.test(file)))
    if (/^[ \t/*#@]*(<\?php[ \t/*#]*)?(Plugin|Theme) Name:/im.test((await project.text(path)).slice(0, 8192)))
      return path;
  return undefined;
}

export const isWordPress = async (project: ProjectFiles): Promise<boolean> => (await headerFile(project)) !== undefined;

/** A plugin's main file or a theme's functions.php, if that is where its own files are loaded one by one. */
export async function findMainLoader(project: ProjectFiles): Promise<string[]> {
  const header = await headerFile(project);
  const main = header === 'style.css' ? 'functions.php' : header;
  const loaded = [
    ...(await project.text(main)).matchAll(/^\s*(?:require|include)(?:_once)?\b.*['"]\/?([^'"]+\.php)['"]/gm),
  ].filter(
    ([, path = '']) =>
      !/autoload/i.test(path) && project.files.some((file) => `/${file}`.endsWith(`/${posix.normalize(path)}`)),
  );
  // A single one is the class that loads the rest, unless there is no rest.
  const others = project.files.filter((path) => isSource(path) && path.endsWith('.php') && path !== main);
  return main && loaded.length >= Math.min(2, others.length) ? [main] : [];
}
