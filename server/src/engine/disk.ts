import { rm, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../system/errors';

const RESERVE_BYTES = 32 * 1024;
const NEARLY_FULL_BYTES = 1024 * 1024;

export function isDiskFull(error: unknown): boolean {
  return /\b(ENOSPC|EDQUOT)\b|No space left on device|Disk quota exceeded/.test(
    `${(error as NodeJS.ErrnoException).code} ${messageOf(error)}`,
  );
}

/** A command that failed on a full disk says nothing about the work. */
export async function throwIfFull(record: string): Promise<void> {
  const { bavail, bsize } = await statfs(record);
  if (bavail * bsize < NEARLY_FULL_BYTES) throw new Error('No space left on device');
}

/** Sets a little space aside, so that a run can still record that it is waiting for more. Gives the function that frees it. */
export async function reserveSpace(record: string): Promise<() => Promise<void>> {
  const file = join(record, 'reserve.tmp');
  await writeFile(file, Buffer.alloc(RESERVE_BYTES)).catch(() => undefined);
  return () => rm(file, { force: true });
}
