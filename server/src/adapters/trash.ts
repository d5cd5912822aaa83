import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stateFolder } from '../record/home';
import { remove } from '../system/remove';
import { pathsIn } from './exec/home';
import { isLargeFolder } from './exec/large-folders';

/** What is still in the trash after this long has lost its remover, as when a container stops. */
const ABANDONED_MS = 600_000;
/** The state folder is the user's choice, so its trash may hold other things too. */
const OWN_NAME = /^(\d+)-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
/** Neither program follows a link that it meets. Go, and tests of permissions, leave read-only folders. */
const SCRIPT = 'rm -rf "$@" || { chmod -R u+rwx "$@"; rm -rf "$@"; }';

function removeInBackground(path: string): void {
  const trash = join(stateFolder(), 'trash');
  const abandoned = pathsIn(trash).filter(
    (old) => Date.now() - Number(OWN_NAME.exec(basename(old))?.[1]) > ABANDONED_MS,
  );
  const moved = join(trash, `${Date.now()}-${randomUUID()}`);
  mkdirSync(trash, { recursive: true, mode: 0o700 });
  renameSync(path, moved);
  const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` };
  spawn('/bin/sh', ['-c', SCRIPT, 'lineclear-trash', moved, ...abandoned], {
    cwd: '/',
    detached: true,
    stdio: 'ignore',
    env,
  })
    .on('error', () => undefined)
    .unref();
}

/**
 * Takes a path of the state folder away. A large one can take longer to remove than the tests took to run, so it goes
 * to the trash, where a process that outlives this one removes it.
 */
export async function throwAway(path: string): Promise<void> {
  try {
    if (process.platform !== 'win32' && isLargeFolder(path)) return removeInBackground(path);
  } catch {
    // It is on another disk, or holds a folder that cannot be read.
  }
  await remove(path);
}
