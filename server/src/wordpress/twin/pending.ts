import { constants, existsSync } from 'node:fs';
import { copyFile, link, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../system/errors';
import { refuseNewerJson } from '../../model/newer';
import type { ProcessId } from '../../record/events';
import { FORMATS } from '../../record/formats';
import { stateFolder } from '../../record/home';
import { identify, isAlive } from '../../record/process';
import { lacksHardLinks } from '../../system/create-file';
import { realPath } from '../../system/paths';
import { readOptional } from '../../adapters/exec/home';
import { commandName } from '../../system/command-names';
import { sha256 } from '../../system/text';

/** One folder for each site, whichever project uses it. */
export function stateOfSite(path: string): string {
  return join(stateFolder(), 'sites', sha256(realPath(path)).slice(0, 12));
}

/** What an in-place run keeps while it works. Each outlives its death. */
export const pendingFiles = (path: string): Record<'claim' | 'backup' | 'aside' | 'journal', string> => ({
  claim: join(stateOfSite(path), 'claim.json'),
  backup: join(stateOfSite(path), 'backup'),
  aside: join(stateOfSite(path), 'backup-aside'),
  journal: join(stateOfSite(path), 'journal/touched.jsonl'),
});

/** Whether an in-place run holds the site, and whether it lives. */
export function claimOn(path: string): 'none' | 'live' | 'dead' {
  const { claim, backup } = pendingFiles(path);
  const text = readOptional(claim);
  if (text === '') return existsSync(backup) ? 'dead' : 'none';
  const holder = JSON.parse(text) as ProcessId;
  refuseNewerJson('site', holder, `The backup of ${path}`);
  return isAlive(holder) ? 'live' : 'dead';
}

const IN_USE =
  'Another run is working on the site in place, and it takes one at a time. Try again when that has ended.';

export function refuseClaimed(path: string): void {
  const claim = claimOn(path);
  if (claim === 'live') throw new UserError(IN_USE);
  if (claim === 'dead') {
    throw new UserError(
      `A run died while it worked on ${path} in place, so backups of its options may be pending. Run ${commandName('site restore')}, and try again.`,
    );
  }
}

export async function claimSite(path: string): Promise<void> {
  refuseClaimed(path);
  const { claim } = pendingFiles(path);
  const draft = `${claim}.${process.pid}`;
  await mkdir(join(stateOfSite(path), 'journal'), { recursive: true, mode: 0o700 });
  await writeFile(draft, JSON.stringify({ format: FORMATS.site, ...identify() }), { flush: true });
  await link(draft, claim)
    .catch((error: NodeJS.ErrnoException) =>
      lacksHardLinks(error) ? copyFile(draft, claim, constants.COPYFILE_EXCL) : Promise.reject(error),
    )
    .catch((error: NodeJS.ErrnoException) => Promise.reject(error.code === 'EEXIST' ? new UserError(IN_USE) : error))
    .finally(() => rm(draft));
}
