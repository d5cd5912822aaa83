import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** How exFAT, a network share or a virtual machine's shared folder refuses `link()`. Windows says EISDIR. */
export const lacksHardLinks = ({ code = '' }: NodeJS.ErrnoException): boolean =>
  ['EPERM', 'ENOTSUP', 'EOPNOTSUPP', 'ENOSYS', 'EXDEV', 'EMLINK', 'EINVAL', 'EISDIR', 'EACCES'].includes(code);

/**
 * Writes a file that is never removed, whole or not at all.
 * Of two processes that write the same name, one is rejected with `EEXIST`.
 */
export async function createFileOnce(file: string, text: string): Promise<void> {
  const draft = join(dirname(file), `${randomUUID()}.tmp`);
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(draft, text, { flush: true });
    await link(draft, file).catch((error: NodeJS.ErrnoException) =>
      lacksHardLinks(error) ? publishByRename(draft, file) : Promise.reject(error),
    );
  } finally {
    await rm(draft, { force: true });
  }
}

/**
 * `rename` replaces a file, but never a folder that holds one. So the name is won by renaming a folder that holds the
 * content. The winner or any loser then moves the content into place, so that a winner who dies holds nobody up.
 */
async function publishByRename(draft: string, file: string): Promise<void> {
  const taken = Object.assign(new Error(`${file} exists.`), { code: 'EEXIST' });
  if (existsSync(file)) throw taken;
  const [offer, claim] = [`${draft}.d`, join(dirname(file), `.${basename(file)}.claim`)];
  await mkdir(join(offer, 'taken'), { recursive: true });
  try {
    await rename(draft, join(offer, 'content'));
    const hasWon = await rename(offer, claim).then(
      () => true,
      (error: Error) => (existsSync(claim) ? false : Promise.reject(error)),
    );
    await rename(join(claim, 'content'), file).catch((error: Error) => existsSync(file) || Promise.reject(error));
    if (!hasWon) throw taken;
  } finally {
    await rm(offer, { recursive: true, force: true });
  }
}
