import type { SiteFacts, SiteLocation } from './inspect';
import { onDatabase } from './php';
import { secretConstants } from './root';

/** In place, each phrase of the free text is held in memory. */
const MOST_FREE_TEXT_MB = 20;

/** The names and addresses of the site's people, and its keys. */
export async function privateValues(site: SiteLocation, facts: SiteFacts): Promise<string[]> {
  const { database, prefix } = facts;
  const keys = secretConstants(facts).flatMap(([, value]) => (value.length >= 8 ? value : []));
  return [...(await onDatabase<string[]>(site, 'private', { database, prefix })), ...keys];
}

/** The lines of the site's comments, entries and logs. */
export function freeTextOf(
  site: SiteLocation,
  { database, prefix }: SiteFacts,
  signal: AbortSignal,
): Promise<string[]> {
  return onDatabase(site, 'list-free-text', { database, prefix, megabytes: MOST_FREE_TEXT_MB }, signal);
}
