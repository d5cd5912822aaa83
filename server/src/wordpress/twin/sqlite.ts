import { cp, mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sqliteDriver } from '../supplies/sqlite-driver';
import type { CopyOptions } from './copy';
import type { TwinDatabase } from './database';
import { onDatabase } from './php';

/** A copy of the user's SQLite database, or an empty one where there is none. A reset copies its files back. */
export async function sqliteDatabase({
  site,
  facts,
  address,
  folder,
  signal,
}: Omit<CopyOptions, 'mysqld'>): Promise<TwinDatabase> {
  const driver = await sqliteDriver(signal);
  const [live, saved] = [join(folder, 'live'), join(folder, 'saved')];
  const file = join(live, 'twin.sqlite');
  await mkdir(live, { recursive: true });
  const { database: from, prefix, network } = facts;
  if (from) await onDatabase(site, 'copy-sqlite', { from, file, prefix, network, ...address }, signal);
  let isSaved = false;
  return {
    connection: {
      ...{ host: 'localhost', port: 0, socket: null, user: 'twin', password: '', name: 'twin', flags: 0 },
      sqlite: { file, driver },
    },
    access: { writable: [live], readable: [driver] },
    async saveState() {
      await cp(live, saved, { recursive: true });
      isSaved = true;
    },
    async beforeRound() {
      if (!isSaved) return;
      // The folder stays, since an agent's sandbox holds it open.
      for (const name of await readdir(live)) await rm(join(live, name), { recursive: true, force: true });
      await cp(saved, live, { recursive: true });
    },
    afterRound: () => Promise.resolve([]),
    close: () => Promise.resolve(),
  };
}
