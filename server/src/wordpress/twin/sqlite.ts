import { cp, mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sqliteDriver } from '../supplies/sqlite-driver';
import type { TwinDatabase } from './database';

/** An empty SQLite database in `folder`. A reset copies its files back. */
export async function sqliteDatabase(folder: string, signal: AbortSignal): Promise<TwinDatabase> {
  const driver = await sqliteDriver(signal);
  const [live, saved] = [join(folder, 'live'), join(folder, 'saved')];
  await mkdir(live, { recursive: true });
  let isSaved = false;
  return {
    connection: {
      ...{ host: 'localhost', port: 0, socket: null, user: 'twin', password: '', name: 'twin', flags: 0 },
      sqlite: { file: join(live, 'twin.sqlite'), driver },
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
