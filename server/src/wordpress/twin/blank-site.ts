import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CORE_RELEASE, PLUGIN_RELEASE } from '../../model/config-parts/site';
import type { SiteConfig } from '../../model/config-schema';
import { UserError } from '../../system/errors';
import { isWithin, realPath, userPath } from '../../system/paths';
import { headerIn } from '../header';
import { coreRelease, pluginRelease } from '../supplies/wordpress-org';
import { versionOfCore } from '../versions';
import { findServerProgram, serverProgram } from './database-server';
import { refuseWindows, type SiteLocation, type TwinSource } from './inspect';
import { CODE_FOLDERS, entriesOf } from './mounts';
import { describePhp } from './php';

/** No request goes there: the twin has an address of its own. */
const HOME = 'http://twin.test';

/** The copy of WordPress that `site.wordpress` names, unless that is a release. */
export function coreFolder(project: string, { wordpress = 'latest' }: SiteConfig): string | undefined {
  if (CORE_RELEASE.test(wordpress)) return undefined;
  const folder = userPath(project, wordpress);
  if (versionOfCore(folder) && existsSync(join(folder, 'wp-load.php'))) return realPath(folder);
  throw new UserError(
    `There is no WordPress in ${folder}. As \`site.wordpress\`, give a version, \`latest\`, or the folder that holds wp-load.php.`,
  );
}

/** The folder that an entry of `site.plugins` names, unless that is a release. */
export function pluginFolder(project: string, entry: string): string | undefined {
  if (PLUGIN_RELEASE.test(entry)) return undefined;
  const folder = userPath(project, entry);
  if (existsSync(folder) && headerIn(folder)) return folder;
  throw new UserError(
    `There is no plugin in ${folder}. In \`site.plugins\`, give a slug of wordpress.org, \`slug@version\`, or a plugin's folder.`,
  );
}

/** The site's PHP, and the database server that its twin gets. With none, that is SQLite. */
export async function choosePrograms(
  site: SiteLocation,
  settings: SiteConfig,
  project: string,
): Promise<{ php: string; mysqld?: string }> {
  refuseWindows();
  const { version: php, extensions } = await describePhp(site);
  const hasServer = extensions.includes('mysqli') && findServerProgram(site) !== undefined;
  const database = settings.database ?? (settings.mysqld !== undefined || hasServer ? 'mysql' : 'sqlite');
  const extension = database === 'mysql' ? 'mysqli' : 'pdo_sqlite';
  if (!extensions.includes(extension)) {
    throw new UserError(
      `The twin's database needs PHP's extension ${extension}, which \`${site.php.join(' ')}\` lacks. Install it, or name another PHP in \`site.php\`.`,
    );
  }
  return { php, mysqld: database === 'mysql' ? serverProgram(site, settings, project) : undefined };
}

async function pluginsOf(project: string, { plugins }: SiteConfig, signal: AbortSignal): Promise<[string, string][]> {
  const found = plugins.map(async (entry): Promise<[string, string]> => {
    const folder = pluginFolder(project, entry);
    const [slug = '', version] = entry.split('@');
    return folder ? [basename(folder), folder] : [slug, await pluginRelease(slug, version, signal)];
  });
  return Promise.all(found);
}

/** Lays out, in `site.path`, the wp-content of a site that has never been installed: links to its themes and plugins. */
export async function blankSite(
  site: SiteLocation,
  settings: SiteConfig,
  project: string,
  signal: AbortSignal,
): Promise<TwinSource> {
  const { php, mysqld } = await choosePrograms(site, settings, project);
  const [core, plugins] = await Promise.all([
    coreFolder(project, settings) ?? coreRelease(settings.wordpress ?? 'latest', signal),
    pluginsOf(project, settings, signal),
  ]);
  const content = join(site.path, 'wp-content');
  rmSync(site.path, { recursive: true, force: true });
  for (const name of [...CODE_FOLDERS, 'uploads']) mkdirSync(join(content, name), { recursive: true });

  const themes = join(core, 'wp-content/themes');
  const links = new Map(
    entriesOf(themes).flatMap((name) => (/^twenty[a-z]+$/.test(name) ? [[`themes/${name}`, join(themes, name)]] : [])),
  );
  for (const [name, folder] of plugins) links.set(`${headerIn(folder)?.kind ?? 'plugins'}/${name}`, folder);
  // Where a helper plugin lies in the project, the project would otherwise be taken for its wrapping.
  const own = headerIn(project);
  if (own && plugins.some(([, folder]) => isWithin(folder, project)))
    links.set(`${own.kind}/${basename(project)}`, project);
  for (const [name, folder] of links) symlinkSync(folder, join(content, name));

  const at = (name: string): string => join(content, name);
  return {
    ...{ home: HOME, version: versionOfCore(core) ?? '', php, environment: 'local', core, content, mysqld },
    folders: { plugins: at('plugins'), 'mu-plugins': at('mu-plugins'), themes: at('themes'), uploads: at('uploads') },
    constants: { DB_CHARSET: 'utf8mb4', DB_COLLATE: '', WP_ENVIRONMENT_TYPE: 'local' },
    ...{ loaders: [], prefix: 'wp_', blog: 1, network: null },
  };
}
