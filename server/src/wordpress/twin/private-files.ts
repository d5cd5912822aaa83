import { basename, dirname, join } from 'node:path';
import type { TwinSource } from './inspect';
import { localFolder } from './local';
import { entriesOf } from './mounts';
import { stateOfSite } from './pending';

/**
 * Names under which plugins keep logs, backups, exports and what visitors sent, such as `wc-logs`, `debug.log`,
 * `gravity_forms` and `wp-personal-data-exports`.
 */
const PRIVATE_NAME =
  /(^|[._-])(logs?|backups?|exports?|dumps?|invoices|submissions|entries)([._-]|$)|\.sql(\.gz)?$|^(gravity_forms|wpforms|wpcf7_\w+|cfdb7_uploads|ninja-forms|formidable|fluentform|forminator|updraft|wflogs)$/i;

/** What the site's own wp-load.php reads in order to boot. */
export const configFiles = (site: string): string[] =>
  ['wp-config.php', '../wp-config.php', '.env'].map((name) => join(site, name));

/** The site's passwords, Local's token and the backups of in-place mode, which no agent may read. */
export const credentialFiles = (site: string): string[] => [
  ...configFiles(site),
  join(localFolder(), 'graphql-connection-info.json'),
  stateOfSite(site),
];

/** The driver's own folder whole, since SQLite's side files come and go. */
const sqliteFiles = (file: string): string[] =>
  basename(dirname(file)) === 'database' ? [dirname(file)] : ['', '-wal', '-journal'].map((end) => file + end);

/** What lies directly in wp-content or in uploads, or is an SQLite database, and no command of a run may read. */
export function privateFiles({ content, folders, network, database }: TwinSource): string[] {
  const sites = join(folders.uploads, 'sites');
  const places = [content, folders.uploads, ...(network ? entriesOf(sites).map((id) => join(sites, id)) : [])];
  const isPicture = (name: string): boolean => /\.(png|jpe?g|gif|webp|svg)$/i.test(name);
  const named = places.flatMap((place) =>
    entriesOf(place).flatMap((name) => (PRIVATE_NAME.test(name) && !isPicture(name) ? join(place, name) : [])),
  );
  return [...named, ...(database?.sqlite ? sqliteFiles(database.sqlite.file) : [])];
}
