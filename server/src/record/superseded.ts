import { statSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RECORD_FILES } from './files';

// A run is superseded when its request has been run again, and it has logged nothing since. It then needs no person.

/** The end of a record's path: "-2" in "runs/shop/hide-2". */
const RUN_NUMBER = /-(\d+)$/;

/** The same for all runs of one request in one project. */
export const requestKeyOf = (record: string): string => record.replace(RUN_NUMBER, '');

const numberOf = (record: string): number => Number(RUN_NUMBER.exec(record)?.[1]);

/** Synchronous, since a thousand of these take less time than one run takes to read. */
function modifiedAt(path: string): number {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return 0;
  }
}

/** When an event was last added. */
export const lastMovedAt = (record: string): number => modifiedAt(join(record, RECORD_FILES.events));

const supersedes = (later: string, record: string): boolean =>
  numberOf(later) > numberOf(record) && lastMovedAt(later) >= lastMovedAt(record);

/** `ofRequest` holds the records of the same request. */
export function isSuperseded(record: string, ofRequest: readonly string[]): boolean {
  const isMarked = modifiedAt(join(record, RECORD_FILES.superseded)) > lastMovedAt(record);
  return isMarked || ofRequest.some((other) => supersedes(other, record));
}

/** Before a record is removed, so that the runs which it superseded stay so. */
export async function markSupersededBy(record: string): Promise<void> {
  for (const name of await readdir(dirname(record))) {
    const other = join(dirname(record), name);
    if (requestKeyOf(other) === requestKeyOf(record) && supersedes(record, other))
      await writeFile(join(other, RECORD_FILES.superseded), `${new Date().toISOString()}\n`);
  }
}
