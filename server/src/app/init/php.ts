import { readManifest, staticScripts } from './manifest';
import type { Commands, ProjectFiles } from './survey';

const STATIC = [
  ['lint', 'phpcs', 'cs', 'check-cs', 'lint:php'],
  ['phpstan', 'lint-phpstan', 'lint:phpstan', 'analyse', 'analyze', 'psalm'],
];

/** Detects a PHP project's `setup`, `static` and `tests` commands. */
export async function phpCommands(project: ProjectFiles): Promise<Commands> {
  const manifest = await readManifest(project, 'composer.json');
  const packages = manifest.names('require', 'require-dev').filter((name) => name.includes('/'));
  const needsInstall = packages.length + manifest.names('autoload').length > 0;
  const scripts = staticScripts(manifest, STATIC).map((name) => `composer run ${name}`);
  const configured = (file: RegExp, tool: RegExp, command: string): string[] =>
    project.find(file) && packages.some((name) => tool.test(name)) ? [command] : [];

  function tests(): string | undefined {
    if (manifest.script('test')) return 'composer test';
    const script = ['tests', 'phpunit', 'test:unit'].find((name) => manifest.script(name));
    if (script) return `composer run ${script}`;
    if (packages.includes('pestphp/pest')) return 'vendor/bin/pest';
    const program = packages.some((name) => name.includes('phpunit')) ? 'vendor/bin/phpunit' : 'phpunit';
    if (project.find(/^phpunit(\.xml(\.dist)?|\.dist\.xml)$/)) return program;
    const folder = project.files.find((path) => /^tests?\/.*Test\.php$/.test(path))?.replace(/\/.*/s, '');
    return folder && `${program} ${folder}`;
  }

  return {
    setup: needsInstall ? 'composer install --no-interaction' : undefined,
    static:
      scripts.length > 0
        ? scripts
        : [
            ...configured(/^\.?phpcs\.xml(\.dist)?$/, /codesniffer|wpcs/, 'vendor/bin/phpcs'),
            ...configured(/^phpstan\.(dist\.)?neon/, /phpstan/, 'vendor/bin/phpstan analyse'),
          ],
    tests: tests(),
  };
}

/** Whether a file at the top carries a plugin's or a theme's header. */
export async function isWordPress(project: ProjectFiles): Promise<boolean> {
  for (const path of project.files.filter((file) => /^([^/]+\.php|style\.css)$/.test(file)))
    if (/^[ \t/*#@]*(Plugin|Theme) Name:/im.test((await project.text(path)).slice(0, 8192))) return true;
  return false;
}
