import { randomUUID } from 'node:crypto';
import { link, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Ledger, Page } from './parts';

export function orNothing(error: NodeJS.ErrnoException): never[] {
  if (error.code === 'ENOENT') return [];
  throw error;
}

/** A page is a file, published with `link()`, which refuses a name that exists. */
export function folderLedger(root: string): Ledger {
  return {
    async read(book, only) {
      const pages = new Map<string, Page>();
      for (const key of only === undefined ? await readdir(join(root, book)).catch(orNothing) : [only]) {
        const folder = join(root, book, key);
        const last = (await readdir(folder).catch(orNothing)).filter((name) => /^\d+\.json$/.test(name)).length;
        if (last > 0) pages.set(key, JSON.parse(await readFile(join(folder, `${last}.json`), 'utf8')) as Page);
      }
      return pages;
    },
    async append(book, key, page) {
      const folder = join(root, book, key);
      const draft = join(folder, `${randomUUID()}.tmp`);
      await mkdir(folder, { recursive: true });
      try {
        await writeFile(draft, JSON.stringify(page), { flush: true });
        await link(draft, join(folder, `${page.step}.json`));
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
