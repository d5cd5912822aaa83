import { chmod, lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

const OPTIONS = { recursive: true, force: true, maxRetries: 3 };

/** Removes a file or a folder, also one in which a command has left read-only folders. */
export async function remove(path: string): Promise<void> {
  await rm(path, OPTIONS).catch(async () => {
    await makeWritable(path);
    await rm(path, OPTIONS);
  });
}

async function makeWritable(path: string): Promise<void> {
  if (!(await lstat(path).catch(() => undefined))?.isDirectory()) return;
  await chmod(path, 0o700);
  for (const name of await readdir(path)) await makeWritable(join(path, name));
}
