import { existsSync } from 'node:fs';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { readOptional } from '../../adapters/exec/home';
import type { SiteFacts, SiteLocation } from './inspect';
import type { TwinDatabase } from './database';
import { claimSite, pendingFiles } from './pending';
import { onDatabase } from './php';

export interface Restored {
  restored: string[];
  /** Options that differ from the backup, and that no check was seen to touch. */
  left: string[];
  /** Other tables that differ. */
  changed: string[];
}

/** What WordPress rewrites at any visit: `_transient_feed`, `cron`. */
const HOUSEKEEPING = /^(?:_site)?_transient_|^cron$/;

/** By table, the options that WordPress was about to write. A star stands for a query that names none. */
function readJournal(file: string): Record<string, string[]> {
  const touched: Record<string, string[]> = {};
  for (const [, table = '', name = ''] of readOptional(file).matchAll(/^\["(\w+)",("(?:[^"\\]|\\.)*")\]$/gm)) {
    (touched[table] ??= []).push(JSON.parse(name) as string);
  }
  return touched;
}

/**
 * Puts a pending backup back, and only then drops it. `all` takes in the options that no check was seen to touch.
 * Where those were left, the backup is set aside, and `all` can still use it.
 */
export async function restoreBackup(
  site: SiteLocation,
  { database, prefix }: SiteFacts,
  all: boolean,
): Promise<Restored> {
  const { backup, aside, journal } = pendingFiles(site.path);
  const file = [backup, ...(all ? [aside] : [])].find(existsSync);
  if (file === undefined) return { restored: [], left: [], changed: [] };
  const input = {
    do: 'restore',
    database,
    prefix,
    all,
    backup: await readFile(file, 'utf8'),
    touched: readJournal(journal),
  };
  const result = await onDatabase<Restored>(site, 'options', input);
  await (result.left.length > 0 ? rename(file, aside) : rm(file));
  await rm(journal, { force: true });
  return result;
}

/** The user's own database, held by this run alone. */
export async function claimDatabase(site: SiteLocation, facts: SiteFacts): Promise<TwinDatabase> {
  const { database, prefix } = facts;
  const { claim, backup, aside, journal } = pendingFiles(site.path);
  await claimSite(site.path);
  await rm(aside, { force: true });
  return {
    connection: database,
    access: {
      writable: [dirname(journal)],
      ...(database.socket ? { sockets: [database.socket] } : { hosts: [`${database.host}:${database.port}`] }),
    },
    saveState: () => Promise.resolve(),
    async beforeRound() {
      // A restore that failed is finished first, so that its backup is never overwritten.
      await restoreBackup(site, facts, false);
      const saved = await onDatabase<string>(site, 'options', { do: 'back-up', database, prefix });
      await writeFile(`${backup}.tmp`, saved, { mode: 0o600, flush: true });
      await rename(`${backup}.tmp`, backup);
    },
    async afterRound() {
      // An option that the round did not write through WordPress may be one that a person has just saved.
      const { changed, left } = await restoreBackup(site, facts, false);
      const names = left.filter((name) => !HOUSEKEEPING.test(name));
      return [...changed, ...names.map((name) => `${prefix}options (${name})`)];
    },
    async close() {
      if (!existsSync(backup)) await rm(claim, { force: true });
    },
  };
}
