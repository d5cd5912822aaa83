import { chmodSync, lstatSync, readdirSync, rmdirSync, unlinkSync, type Stats } from 'node:fs';
import { rm } from 'node:fs/promises';

/**
 * Removes a file or a folder, also one in which a command has left read-only folders. It follows no link.
 * Node's own `rm` starts on every file at once, which takes several times as long, and far more memory.
 */
export function removeSync(
  path: string,
  found: Pick<Stats, 'isDirectory'> | undefined = lstatSync(path, { throwIfNoEntry: false }),
): void {
  if (!found) return;
  if (!found.isDirectory()) return unlinkSync(path);
  chmodSync(path, 0o700);
  for (const entry of readdirSync(path, { withFileTypes: true })) removeSync(`${path}/${entry.name}`, entry);
  rmdirSync(path);
}

/** Like `removeSync`, but tries again when another program is at work on the same files. */
export async function remove(path: string): Promise<void> {
  try {
    removeSync(path);
  } catch {
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
  }
}
