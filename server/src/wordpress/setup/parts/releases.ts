import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { tryGit } from '../../../repo/git';
import { headerIn, unmetVersion } from '../../header';
import { isAtLeast } from '../../versions';
import type { InstallFacts } from '../facts';

/** `v1.2.3`, in a line of `git ls-remote`. */
const VERSION_TAG = /(?<=\trefs\/tags\/)v?\d+(\.\d+)*$/gm;

/** Answers by repository, since one set-up makes its plan many times. */
const newest = new Map<string, string | undefined>();

export const isNewer = (tag: string, than: string): boolean =>
  !isAtLeast(than.replace(/^v/, ''), tag.replace(/^v/, ''));

/** A repository's highest version tag, pre-releases aside. Empty when it has none, and undefined when it does not answer. */
export async function newestRelease(url: string): Promise<string | undefined> {
  if (newest.has(url)) return newest.get(url);
  const options = { cwd: process.cwd(), env: { GIT_TERMINAL_PROMPT: '0' }, signal: AbortSignal.timeout(20_000) };
  const listing = await tryGit(['ls-remote', '--tags', '--refs', url], options);
  const tags = listing === undefined ? undefined : (listing.match(VERSION_TAG) ?? ['']);
  const highest = tags?.reduce((best, tag) => (isNewer(tag, best) ? tag : best));
  newest.set(url, highest);
  return highest;
}

/** Changes with the name or the content of any file in a folder. */
export function folderDigest(folder: string): string {
  const hash = createHash('sha256');
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const file of files.map(({ parentPath, name }) => join(parentPath, name)).sort())
    hash.update(`${relative(folder, file)}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

/** What a plugin's header asks for and this site lacks. */
export function unmetNeed(folder: string, { wordpress, php }: InstallFacts): string | undefined {
  const header = headerIn(folder);
  if (header?.kind !== 'plugins') return 'it holds no plugin';
  const unmet = unmetVersion(header, { wordpress, php });
  return unmet && `it needs ${unmet.name} ${unmet.least}`;
}
