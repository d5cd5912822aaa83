import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../../system/errors';
import { inWordPress, webGroup } from '../facts';
import { isAtLeast } from '../../versions';
import { phpString, readIfExists, template } from '../files';
import type { SetupPlan } from '../plan';
import { siteAt } from '../record';
import { runProgram } from '../system';
import { randomSecret, tokenFile } from '../tokens';
import { serverUrl } from './nginx';
import { sha256 } from '../../../system/text';

const PACKAGED = '/usr/share/wordpress';
const SALTS = ['AUTH', 'SECURE_AUTH', 'LOGGED_IN', 'NONCE'].flatMap((name) => [`${name}_KEY`, `${name}_SALT`]);

const versionIn = (folder: string): string =>
  /\$wp_version = '([^']+)'/.exec(readIfExists(join(folder, 'wp-includes/version.php')) ?? '')?.[1] ?? '';

export const defines = (constants: Record<string, string | number | boolean>): string =>
  Object.entries(constants)
    .map(([name, value]) => `define( '${name}', ${typeof value === 'string' ? phpString(value) : value} );`)
    .join('\n');

/** Core, the database and wp-config.php. Gives whether WordPress can boot yet. */
export function planWordPress(plan: SetupPlan): boolean {
  const { site } = plan;
  const { domain = '', dbSocket, email } = site.choices;
  if (!siteAt(site.path)?.choices.domain && existsSync(site.path) && readdirSync(site.path).length > 0) {
    throw new UserError(
      `${site.path} is not empty, so no server is installed there. For a site that exists, use --wp-path.`,
    );
  }
  const [have, packaged] = [versionIn(site.path), versionIn(PACKAGED)];
  if (!have || !isAtLeast(have, packaged))
    plan.add(`Copy WordPress from ${PACKAGED} to ${site.path}`, () => copyCore(site.path, !have));

  const password = (name: string): string => readIfExists(tokenFile(site, name))?.trim() ?? '';
  for (const name of ['database', 'admin'])
    plan.file(tokenFile(site, name), (old) => old ?? `${randomSecret()}\n`, { mode: 0o600 });
  const name = `wp_${domain.replace(/\W/g, '').slice(0, 20)}_${sha256(domain).slice(0, 6)}`;
  plan.once('database', [name, dbSocket], `Create the MariaDB database and user ${name}`, () => {
    const user = `${name}@localhost`;
    const input = `CREATE DATABASE IF NOT EXISTS ${name} CHARACTER SET utf8mb4;
      CREATE OR REPLACE USER ${user} IDENTIFIED BY '${password('database')}'; GRANT ALL ON ${name}.* TO ${user};`;
    return runProgram(['mariadb', '--user=root', ...(dbSocket ? [`--socket=${dbSocket}`] : [])], { input });
  });

  const config = join(site.path, 'wp-config.php');
  const configText = (): string => {
    const database = { DB_NAME: name, DB_USER: name, DB_PASSWORD: password('database'), DB_CHARSET: 'utf8mb4' };
    const salts = Object.fromEntries(SALTS.map((salt) => [salt, randomSecret()]));
    // Core is root's and comes from the system's package. Plugins still install from wp-admin.
    const files = { FS_METHOD: 'direct', DISALLOW_FILE_EDIT: true, WP_AUTO_UPDATE_CORE: false };
    const DB_HOST = dbSocket ? `localhost:${dbSocket}` : 'localhost';
    return template('wp-config.php', { constants: defines({ ...database, DB_HOST, ...salts, ...files }) });
  };
  if (!existsSync(config)) plan.file(config, configText, { mode: 0o640, owner: `root:${webGroup(site)}` });

  const url = serverUrl(site);
  const install = (): Promise<unknown> =>
    inWordPress(
      site,
      'install.php',
      { url, title: domain, email: email ?? `admin@${domain}`, password: password('admin') },
      true,
    );
  const isDue = plan.once('wordpress', [url, packaged], `Install WordPress at ${url}`, install, true);
  return !isDue && Boolean(have) && existsSync(config);
}

/** The package links to libraries and to /etc, and its wp-config.php is Debian's own. */
async function copyCore(path: string, isNew: boolean): Promise<void> {
  const draft = `${path}.new`;
  mkdirSync(dirname(path), { recursive: true });
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft);
  const left = ['.htaccess', 'wp-config.php', ...(isNew ? [] : ['wp-content'])];
  const names = readdirSync(PACKAGED).filter((name) => !left.includes(name));
  await runProgram(['cp', '-rL', ...names.map((name) => join(PACKAGED, name)), draft]);
  if (isNew) return renameSync(draft, path);
  // The version goes last, so that a copy that stops halfway is made again.
  const version = 'wp-includes/version.php';
  renameSync(join(draft, version), `${draft}.php`);
  await runProgram(['cp', '-rT', draft, path]);
  renameSync(`${draft}.php`, join(path, version));
  rmSync(draft, { recursive: true });
}
