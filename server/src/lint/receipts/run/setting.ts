import { BATCH_SECONDS } from '../../../repo/scan';
import type { Place, Roots } from '../files/places';
import { Void } from '../void';

/** Where a search runs. */
export interface Setting {
  roots: Roots;
  /** The page with the receipt, whose own text is no hit. */
  ownPath?: string;
  signal?: AbortSignal;
  /** Set on the second try of a search that a busy machine kept from running. */
  patience?: number;
}

/** In milliseconds, for each step that runs a user's pattern or wildcard without a pause. */
export const STEP_LIMIT = BATCH_SECONDS * 1000;
const MOST_MEGABYTES = 100;

export function isOwnPage({ tree, path }: Place, { roots, ownPath }: Setting): boolean {
  return path === ownPath && tree === roots.get('')?.tree;
}

export function refuseLarge({ folders, path, label }: Place): void {
  const entry = folders.entries.get(path);
  if (entry?.kind === 'file' && entry.size > MOST_MEGABYTES * 1_000_000)
    throw new Void(`${label} is over the limit of ${MOST_MEGABYTES} MB. Leave it out of the search.`);
}
