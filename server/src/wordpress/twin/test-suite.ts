import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SiteConfig } from '../../model/config-schema';
import { tryGit } from '../../repo/git';
import { UserError } from '../../system/errors';
import { realPath, userPath } from '../../system/paths';
import { polyfills, testLibraryFor } from '../supplies/test-library';
import { wpEnvOf } from '../wp-env';
import type { DatabaseConnection } from './inspect';
import { phpValue } from './php';
import { databaseConstants } from './root';

/** What a suite on `WP_UnitTestCase` needs and its project does not install. */
export interface SuiteSupplies {
  library?: string;
  polyfills?: string;
  constants: Record<string, unknown>;
  /** Why a part could not be had. The suite may have its own. */
  trouble?: string;
}

const USES_LIBRARY = 'WP_UnitTestCase|WP_TESTS_DIR|WP_PHPUNIT__DIR|WP_DEVELOP_DIR|WPIntegration';

/** What wp-env gives a suite, but for the address. */
const DEFAULTS = {
  ...{ WP_TESTS_DOMAIN: 'example.org', WP_TESTS_EMAIL: 'admin@example.org', WP_TESTS_TITLE: 'Test Blog' },
  ...{ WP_PHP_BINARY: 'php', WP_DEBUG: true, WP_ENVIRONMENT_TYPE: 'local', DB_CHARSET: 'utf8mb4', DB_COLLATE: '' },
};

/** The library that the user named: a copy of wp-phpunit, of `tests/phpunit`, or of all of wordpress-develop. */
export function namedLibrary(project: string, { test_library: named }: SiteConfig): string | undefined {
  if (named === undefined) return undefined;
  const folders = ['', 'tests/phpunit', 'vendor/wp-phpunit/wp-phpunit'].map((inner) =>
    join(userPath(project, named), inner),
  );
  const found = folders.find((folder) => existsSync(join(folder, 'includes/bootstrap.php')));
  if (found) return realPath(found);
  throw new UserError(`\`site.test_library\` names ${folders[0]}, which holds no includes/bootstrap.php.`);
}

/** Searches the user's own files, and no agent's. */
async function mentions(project: string, pattern: string, ...files: string[]): Promise<boolean> {
  const search = ['grep', '--untracked', '-qE', pattern, '--', ...files, ':!*vendor/*'];
  return (await tryGit(search, { cwd: project, wildcards: true })) !== undefined;
}

export const usesTestLibrary = (project: string): Promise<boolean> => mentions(project, USES_LIBRARY, '*.php');

/** Whether the user's own tests load a wp-load.php, which may be their site's. */
export const bootsASite = (project: string): Promise<boolean> =>
  mentions(project, 'wp-load\\.php', ':(icase)*test*.php', ':(icase)*bootstrap*.php', '*phpunit*.xml*');

/** Undefined where the project does not use WordPress's test library. */
export async function suiteSupplies(
  project: string,
  settings: SiteConfig,
  wordpress: string,
  signal: AbortSignal,
): Promise<SuiteSupplies | undefined> {
  const installs = (names: string): Promise<boolean> =>
    mentions(project, `"(${names})"`, '*composer.json', '*composer.lock');
  if (settings.mode === 'in-place' || !(await usesTestLibrary(project))) return undefined;

  const supplies: SuiteSupplies = { constants: { ...DEFAULTS, ...wpEnvOf(project)?.config } };
  const noted = (error: unknown): undefined => {
    if (signal.aborted || !(error instanceof UserError)) throw error;
    supplies.trouble = `WordPress's test library is not whole: ${error.message} Add wp-phpunit/wp-phpunit and yoast/phpunit-polyfills with Composer, or name a copy in \`site.test_library\`.`;
    return undefined;
  };
  supplies.library = namedLibrary(project, settings);
  if (!(await installs('wp-phpunit/wp-phpunit')))
    supplies.library ??= await testLibraryFor(wordpress, signal).catch(noted);
  const beside =
    settings.test_library && userPath(project, join(settings.test_library, 'vendor/yoast/phpunit-polyfills'));
  if (beside && existsSync(beside)) supplies.polyfills = realPath(beside);
  else if (!(await installs('yoast/phpunit-polyfills|yoast/wp-test-utils')))
    supplies.polyfills = await polyfills(signal).catch(noted);
  return supplies;
}

/** Lays out `folder` like wordpress-develop, with the twin in `root` as its WordPress. Gives the variables that bootstraps read. */
export function writeSuite(
  folder: string,
  root: string,
  connection: DatabaseConnection,
  { library, polyfills: given, constants }: SuiteSupplies,
): Record<string, string> {
  const [tests, config] = [join(folder, 'tests/phpunit'), join(folder, 'wp-tests-config.php')];
  mkdirSync(tests, { recursive: true });
  symlinkSync(root, join(folder, 'src'));
  const defined = Object.entries({ ...constants, ABSPATH: `${root}/`, ...databaseConstants(connection) });
  const line = ([name, value]: [string, unknown]): string =>
    `defined( ${phpValue(name)} ) || define( ${phpValue(name)}, ${phpValue(value)} );`;
  writeFileSync(
    config,
    `<?php
${defined.flatMap((entry) => (entry[1] === null ? [] : line(entry))).join('\n')}
foreach ( array_filter( array( getcwd() . '/vendor/yoast/phpunit-polyfills', ${phpValue(given ?? '')} ), 'is_dir' ) as $lineclear_folder ) {
	defined( 'WP_TESTS_PHPUNIT_POLYFILLS_PATH' ) || define( 'WP_TESTS_PHPUNIT_POLYFILLS_PATH', $lineclear_folder );
}
$table_prefix = 'wptests_';
`,
  );
  const variables = { WP_CORE_DIR: root, WP_PHPUNIT__TESTS_CONFIG: config, WP_TESTS_CONFIG_FILE_PATH: config };
  if (!library) return variables;
  // A copy, since the library looks for its config above its real path.
  cpSync(join(library, 'includes'), join(tests, 'includes'), { recursive: true, dereference: true });
  symlinkSync(join(library, 'data'), join(tests, 'data'));
  return { ...variables, WP_TESTS_DIR: tests, WP_PHPUNIT__DIR: tests, WP_DEVELOP_DIR: folder };
}
