import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createFileOnce } from '../../system/create-file';
import type { Ledger, LedgerEntry } from './backend';

export function emptyIfMissing(error: NodeJS.ErrnoException): never[] {
  if (error.code === 'ENOENT') return [];
  throw error;
}

/** An entry is a file, which only one process can create. */
export function folderLedger(root: string): Ledger {
  return {
    async read(collection, only) {
      const entries = new Map<string, LedgerEntry>();
      for (const key of only === undefined ? await readdir(join(root, collection)).catch(emptyIfMissing) : [only]) {
        const folder = join(root, collection, key);
        const last = (await readdir(folder).catch(emptyIfMissing)).filter((name) => /^\d+\.json$/.test(name)).length;
        if (last > 0) entries.set(key, JSON.parse(await readFile(join(folder, `${last}.json`), 'utf8')) as LedgerEntry);
      }
      return entries;
    },
    async append(collection, key, entry) {
      try {
        await createFileOnce(join(root, collection, key, `${entry.step}.json`), JSON.stringify(entry));
        return true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
        throw error;
      }
    },
  };
}
