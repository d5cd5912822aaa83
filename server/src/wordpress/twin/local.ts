import { existsSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import * as z from 'zod';
import { isWithin, realPath, userPath } from '../../system/paths';
import { inConfigHome, inHome, readOptional } from '../../adapters/exec/home';
import { parseJsonWith } from '../../adapters/runtimes/state';

/** A site of Local, by Flywheel. */
export interface LocalSite {
  id: string;
  domain: string;
  /** Its PHP, with the site's own settings. */
  php?: string[];
  mysqld?: string;
}

const service = z.object({ name: z.string(), version: z.string() });
const siteSchema = z.object({
  id: z.string(),
  path: z.string(),
  domain: z.string(),
  services: z.record(z.string(), service).catch({}),
});

export const localFolder = (): string =>
  process.platform === 'darwin' ? inHome('Library/Application Support/Local') : inConfigHome('Local');

/** Local downloads most versions of a service, and ships the rest in its app. */
function programOf(wanted: z.output<typeof service> | undefined, names: string): string | undefined {
  const homes = [
    localFolder(),
    '/Applications/Local.app/Contents/Resources/extraResources',
    '/opt/Local/resources/extraResources',
  ];
  const pattern = `lightning-services/${wanted?.name}-${wanted?.version}*/bin/${process.platform}*/bin/${names}`;
  const found = homes.filter(existsSync).flatMap((cwd) => globSync(pattern, { cwd, absolute: true }));
  return found.find((path) => path.includes(`-${process.arch}/`)) ?? found[0];
}

export function localSites(): z.output<typeof siteSchema>[] {
  const sites = parseJsonWith(readOptional(join(localFolder(), 'sites.json')), z.record(z.string(), z.unknown())) ?? {};
  return Object.values(sites)
    .flatMap((entry) => siteSchema.safeParse(entry).data ?? [])
    .map((site) => ({ ...site, path: realPath(userPath('/', site.path)) }));
}

/** The site of Local whose folder holds this one. */
export function localSiteAt(path: string): LocalSite | undefined {
  const real = realPath(path);
  const site = localSites().find((entry) => isWithin(real, entry.path));
  if (!site) return undefined;
  const { id, domain, services } = site;
  const php = programOf(services.php, 'php');
  const libraries = php && join(dirname(php), '../shared-libs');
  const env = libraries && existsSync(libraries) ? ['env', `LD_LIBRARY_PATH=${libraries}`] : [];
  return {
    id,
    domain,
    php: php === undefined ? undefined : [...env, php, '-c', join(localFolder(), 'run', id, 'conf/php')],
    mysqld: programOf(services.mysql ?? services.mariadb, '{mysqld,mariadbd}'),
  };
}

const isLive = (path: string): Promise<boolean> =>
  new Promise((resolve) => {
    const socket = connect(path, () => resolve(!socket.destroy().connecting));
    socket.on('error', () => resolve(false));
  });

/**
 * The socket of a MySQL that Local runs: by the process table first, then the newest that answers. Every site of Local
 * has the same database name and password, so where the site's id is known, no other site's will do.
 */
export async function localSocket(id: string | undefined): Promise<string | undefined> {
  const run = join(localFolder(), 'run');
  if (!existsSync(run)) return undefined;
  const { stdout } = await execa('ps', ['-axww', '-o', 'command='], { reject: false, timeout: 10_000 });
  const running = (stdout ?? '')
    .split('\n')
    .flatMap((line) => (/mysqld|mariadbd/.test(line) && line.split(`${run}/`)[1]?.split('/')[0]) || []);
  const socketOf = (site: string): string => join(run, site, 'mysql/mysqld.sock');
  const newest = globSync('*/mysql', { cwd: run, onlyDirectories: true })
    .map((folder) => folder.split('/')[0] ?? '')
    .filter((site) => existsSync(socketOf(site)))
    .sort((a, b) => statSync(socketOf(b)).mtimeMs - statSync(socketOf(a)).mtimeMs);
  for (const site of [...newest.filter((name) => running.includes(name)), ...newest]) {
    if ((id === undefined || site === id) && (await isLive(socketOf(site)))) return socketOf(site);
  }
  return undefined;
}

/** Asks the open app to start the site, as its own window does. Says whether it took the order. */
export async function startLocalSite({ id }: LocalSite): Promise<boolean> {
  const file = readOptional(join(localFolder(), 'graphql-connection-info.json'));
  const api = parseJsonWith(file, z.object({ url: z.string(), authToken: z.string() }));
  if (!api) return false;
  return fetch(api.url, {
    method: 'POST',
    headers: { authorization: `Bearer ${api.authToken}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query: 'mutation ($id: ID!) { startSite(id: $id) { id } }', variables: { id } }),
    signal: AbortSignal.timeout(120_000),
  }).then(
    ({ ok }) => ok,
    () => false,
  );
}
