import { randomUUID } from 'node:crypto';
import { link, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Ledger, Entry } from './backend';

export function emptyIfMissing(error: NodeJS.ErrnoException): never[] {
  if (error.code === 'ENOENT') return [];
  throw error;
}

/** An entry is a file, published with `link()`, which refuses a name that exists. */
export function folderLedger(root: string): Ledger {
  return {
    async read(collection, only) {
      const entries = new Map<string, Entry>();
      for (const key of only === undefined ? await readdir(join(root, collection)).catch(emptyIfMissing) : [only]) {
        const folder = join(root, collection, key);
        const last = (await readdir(folder).catch(emptyIfMissing)).filter((name) => /^\d+\.json$/.test(name)).length;
        if (last > 0) entries.set(key, JSON.parse(await readFile(join(folder, `${last}.json`), 'utf8')) as Entry);
      }
      return entries;
    },
    async append(collection, key, entry) {
      const folder = join(root, collection, key);
      const draft = join(folder, `${randomUUID()}.tmp`);
      await mkdir(folder, { recursive: true });
      try {
        await writeFile(draft, JSON.stringify(entry), { flush: true });
        await link(draft, join(folder, `${entry.step}.json`));
        return true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
        throw error;
      } finally {
        await rm(draft, { force: true });
      }
    },
  };
}
