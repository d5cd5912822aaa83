import which from 'which';
import type { SiteConfig } from '../../model/config-schema';
import { UserError } from '../../system/errors';
import { userPath } from '../../system/paths';
import { sqliteDriver } from '../supplies/sqlite-driver';
import { versionOfCore } from '../versions';
import { isPublic } from './addresses';
import { containerOf } from './containers';
import { localSiteAt, localSocket, type LocalSite } from './local';
import { phpFile, runPhp, SiteDown } from './php';

export interface DatabaseConnection {
  host: string;
  port: number;
  socket: string | null;
  user: string;
  password: string;
  name: string;
  flags: number;
  /** Where it is SQLite: its file, and the folder of WordPress's driver for that. */
  sqlite?: { file: string; driver: string };
}

/** What `probe.php` finds. Paths are real. */
export interface SiteFacts {
  home: string;
  version: string;
  php: string;
  /** Null where the site declares none, though WordPress would answer "production". */
  environment: string | null;
  core: string;
  content: string;
  folders: Record<'plugins' | 'mu-plugins' | 'themes' | 'uploads', string>;
  /** Those that its config defines. */
  constants: Record<string, unknown>;
  /** Composer's autoloaders that its config loads. */
  loaders: string[];
  prefix: string;
  blog: number;
  network: { domain: string; path: string; subdomains: boolean } | null;
  database: DatabaseConnection;
}

/** What a twin is made from. One from nothing has no database to copy, and gets an empty one: on `mysqld`, else SQLite. */
export type TwinSource = SiteFacts | (Omit<SiteFacts, 'database'> & { database?: undefined; mysqld?: string });

/** Where the site is, and the PHP that runs it. */
export interface SiteLocation {
  path: string;
  url?: string;
  php: string[];
  local?: LocalSite;
  /** How long one PHP script may take. */
  seconds?: number;
}

const PROBE_SECONDS = 60;

export const programAt = (project: string, program: string): string =>
  program.includes('/') ? userPath(project, program) : (which.sync(program, { nothrow: true }) ?? program);

export function locateSite(project: string, site: { path: string; url?: string; php?: string }): SiteLocation {
  const path = userPath(project, site.path);
  const local = localSiteAt(path);
  const php = site.php === undefined ? (local?.php ?? [programAt(project, 'php')]) : [programAt(project, site.php)];
  return { path, url: site.url, php, local };
}

/** The user's own site, unless the config asks for a twin from nothing. */
export function ownSite(project: string, { path, url, php }: SiteConfig): (SiteLocation & { url: string }) | undefined {
  return path === undefined || url === undefined ? undefined : { ...locateSite(project, { path, php }), url };
}

/** Boots no plugin, and writes nothing. */
export async function readSiteFacts(site: SiteLocation, signal?: AbortSignal): Promise<SiteFacts> {
  const { path, url, php, local } = site;
  const seconds = Math.min(site.seconds ?? PROBE_SECONDS, PROBE_SECONDS);
  const socket = local || /\/app\/public\/?$/.test(path) ? await localSocket(local?.id) : undefined;
  return runPhp(
    { path, url, seconds, php: socket ? [...php, '-d', `mysqli.default_socket="${socket}"`] : php },
    { file: phpFile('probe.php'), before: [phpFile('probe-before.php')], constants: { SHORTINIT: true }, signal },
  );
}

/** Local serves one site by both schemes, and which of them WordPress has stored varies. */
const placeOf = (url: string): string => {
  const { host, pathname } = new URL(url);
  return host + pathname.replace(/\/+$/, '');
};

export function refuseWindows(): void {
  if (process.platform === 'win32') throw new UserError('`site` needs macOS or Linux. On Windows, work inside WSL 2.');
}

/** The site's facts, once it has proved to be the configured one, and no production site. */
export async function inspectSite(site: SiteLocation & { url: string }, signal?: AbortSignal): Promise<SiteFacts> {
  refuseWindows();
  const facts = await readSiteFacts(site, signal).catch((error: unknown) => {
    const tool = error instanceof SiteDown && containerOf(site.path);
    if (!tool) throw error;
    throw new UserError(
      `${site.path} is a site of ${tool}, whose database is in a container that PHP on this machine does not reach. A twin from nothing needs neither: set \`site: { wordpress: ${versionOfCore(site.path) ?? 'latest'} }\`, with the \`plugins\` that yours needs.`,
    );
  });
  const { home, environment } = facts;
  if (!URL.canParse(home) || placeOf(home) !== placeOf(site.url)) {
    throw new UserError(
      `The WordPress in ${site.path} has the address ${home}, and \`site.url\` says ${site.url}. Correct \`site.url\` or \`site.path\`. Nothing was changed.`,
    );
  }
  const advice =
    "Use a development site. If this is one, add `define( 'WP_ENVIRONMENT_TYPE', 'development' );` to its wp-config.php.";
  if (environment?.toLowerCase() === 'production') {
    throw new UserError(`${home} declares itself a production site. ${advice}`);
  }
  if (isPublic(home) && !['local', 'development', 'staging'].includes(environment ?? '')) {
    throw new UserError(
      `${home} is taken for a production site: its address is public, and it does not declare itself local, development or staging. ${advice}`,
    );
  }
  const { sqlite } = facts.database;
  if (sqlite) sqlite.driver = await sqliteDriver(signal ?? new AbortController().signal);
  return facts;
}
