import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { DRIVER } from '../supplies/sqlite-driver';
import type { DatabaseConnection, TwinSource } from './inspect';
import { listingOf, type Listing, type MirrorSource } from './mirror';
import { CODE_FOLDERS, entriesOf, type Mount } from './mounts';
import { phpFile, phpValue } from './php';
import { privateFiles } from './private-files';

export interface TwinAddress {
  port: number;
  host: string;
  /** The twin's home. It keeps the path of the user's. */
  url: string;
}

export async function freeAddress({ home, network }: TwinSource, inPlace: boolean): Promise<TwinAddress> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  const host = `${network?.subdomains && !inPlace ? 'localhost' : '127.0.0.1'}:${port}`;
  return { port, host, url: `http://${host}${new URL(home).pathname.replace(/\/+$/, '')}` };
}

/** Constants that tie a site to its database, folders, address, caches or logs. */
const SITE_BOUND_CONSTANT =
  /^(ABSPATH|SHORTINIT|DB_(NAME|USER|PASSWORD|HOST|DIR|FILE)|FQDB(DIR)?|UPLOADS|BLOGUPLOADDIR|SUNRISE|NOBLOGREDIRECT|FORCE_SSL_\w+|\w*COOKIE_?(DOMAIN|PATH)|WP(MU)?_(HOME|SITEURL|CACHE|\w+_(DIR|URL)|DEBUG_(LOG|DISPLAY)|HTTP_BLOCK_EXTERNAL|PROXY_\w+|REDIS_\w+)|ALTERNATE_WP_CRON)$/;
/** Such as `AUTH_SALT` and `STRIPE_SECRET_LIVE`. */
const SECRET_CONSTANT =
  /(KEY|SALT|SECRET|TOKEN|PASS(WORD|WD)?|PWD|DSN|LICEN[SC]E|CREDENTIALS?)(_(LIVE|PROD|PRODUCTION|TEST|SANDBOX|\d+))?$/i;

export const secretConstants = ({ constants }: TwinSource): [string, string][] =>
  Object.entries(constants).flatMap(([name, value]) =>
    SECRET_CONSTANT.test(name) && typeof value === 'string' && value ? [[name, value] as [string, string]] : [],
  );

export const hostOf = ({ host, port, socket }: DatabaseConnection): string => `${host}:${socket ?? port}`;

export const databaseConstants = (connection: DatabaseConnection): Record<string, string | number> => ({
  ...{ DB_NAME: connection.name, DB_USER: connection.user, DB_PASSWORD: connection.password },
  ...{ DB_HOST: hostOf(connection), MYSQL_CLIENT_FLAGS: connection.flags },
});

/** How the twin gets code that is not the project's. Only a sandbox keeps a plugin from writing through a link. */
type Borrowing = 'link' | 'copy';

function borrow(path: string, code: Borrowing): MirrorSource {
  if (code === 'link') return { link: realpathSync.native(path) };
  return statSync(path).isDirectory() ? listingOf(path, 'copy') : { copy: path };
}

interface RootOptions {
  facts: TwinSource;
  address: TwinAddress;
  connection: () => Promise<DatabaseConnection>;
  inPlace: boolean;
  code: Borrowing;
  /** Keys are of use only where some host is allowed. */
  keepKeys: boolean;
}

function configText({ facts, address, inPlace, keepKeys }: RootOptions, connection: DatabaseConnection): string {
  const { constants: theirs, network, prefix, loaders } = facts;
  const constants = {
    ...Object.fromEntries(Object.entries(theirs).filter(([name]) => !SITE_BOUND_CONSTANT.test(name))),
    ...Object.fromEntries(secretConstants(facts).flatMap(([name]) => (keepKeys ? [] : [[name, randomUUID()]]))),
    ...databaseConstants(connection),
    ...{ DISABLE_WP_CRON: true, AUTOMATIC_UPDATER_DISABLED: true, CONCATENATE_SCRIPTS: false },
    ...{ WP_DEBUG_DISPLAY: false, COOKIE_DOMAIN: '' },
    // WordPress asks for FTP where its core has another owner than the files that it writes.
    FS_METHOD: 'direct',
    ...(network
      ? !inPlace && { DOMAIN_CURRENT_SITE: address.host }
      : { WP_HOME: address.url, WP_SITEURL: address.url }),
  };
  return `<?php
${[phpFile('harness/attach.php'), ...loaders].map((file) => `require_once ${phpValue(file)};`).join('\n')}
$_SERVER += lineclear_twin( 'server' );
// WordPress reports its own misuse only when it debugs.
lineclear_twin( 'strict' ) && define( 'WP_DEBUG', true );
foreach ( ${phpValue(constants)} as $lineclear_name => $lineclear_value ) {
	defined( $lineclear_name ) || define( $lineclear_name, $lineclear_value );
}
$table_prefix = ${phpValue(prefix)};
require_once ABSPATH . 'wp-settings.php';
`;
}

const INDEX = "<?php\ndefine( 'WP_USE_THEMES', true );\nrequire __DIR__ . '/wp-blog-header.php';\n";

/** The twin's WordPress: the user's core, this wp-content, and a config of its own. */
export function rootOf(options: RootOptions, content: Listing): Listing {
  const { core } = options.facts;
  const entries = new Map<string, MirrorSource>([['wp-content', content]]);
  for (const name of ['wp-admin', 'wp-includes']) entries.set(name, borrow(join(core, name), options.code));
  for (const name of entriesOf(core))
    if (/^(wp-(?!config).*|xmlrpc)\.php$/.test(name)) entries.set(name, { copy: join(core, name) });
  entries.set('index.php', { text: () => Promise.resolve(INDEX) });
  // Last, since it waits for the database.
  entries.set('wp-config.php', { text: async () => configText(options, await options.connection()) });
  return () => Promise.resolve(entries);
}

interface ContentOptions {
  facts: TwinSource;
  mounts: Mount[];
  /** The project's folder in the checkout of the moment. */
  checkout: { folder: string };
  code: Borrowing;
  uploads: 'link' | 'copy';
  sqlite: boolean;
}

/** The twin's wp-content. The site's drop-ins are left out: they lead to the user's caches. */
export function contentOf({ facts, mounts, checkout, code, uploads, sqlite }: ContentOptions): Listing {
  const borrowed = (path: string): MirrorSource => borrow(path, code);
  const codeIn =
    (kind: Mount['kind']): Listing =>
    () => {
      const folder = facts.folders[kind];
      // As a plugin, the site's own driver would load over the twin's.
      const names = entriesOf(folder).filter((name) => !(sqlite && kind === 'plugins' && name === DRIVER.slug));
      const entries = new Map(names.map((name) => [name, borrowed(join(folder, name))]));
      for (const { name, path } of mounts.filter((mount) => mount.kind === kind))
        entries.set(name, { link: join(checkout.folder, path) });
      return Promise.resolve(entries);
    };
  const others = (names: string[], source: (path: string) => MirrorSource): [string, MirrorSource][] =>
    names.flatMap((name) =>
      existsSync(join(facts.content, name))
        ? [[name, source(join(facts.content, name))] as [string, MirrorSource]]
        : [],
    );
  const entries = new Map<string, MirrorSource>([
    ...CODE_FOLDERS.map((kind): [string, MirrorSource] => [kind, codeIn(kind)]),
    ['uploads', listingOf(facts.folders.uploads, uploads, privateFiles(facts))],
    ...others(['blogs.dir', 'fonts'], (path) => listingOf(path, uploads)),
    ...others(['languages', 'vendor'], borrowed),
  ]);
  if (sqlite) entries.set('db.php', { copy: phpFile('harness/sqlite-drop-in.php') });
  return () => Promise.resolve(entries);
}
