import { join } from 'node:path';
import { startDatabase } from './database-server';
import type { SiteLocation, TwinSource } from './inspect';
import type { TwinDatabase } from './database';
import { onDatabase } from './php';
import type { TwinAddress } from './root';

export interface CopyOptions {
  site: SiteLocation;
  facts: TwinSource;
  address: TwinAddress;
  mysqld: string;
  /** For the server's data. */
  folder: string;
  signal: AbortSignal;
}

/** A copy of the user's database, or an empty one where there is none, on a server of its own. */
export async function copyDatabase({
  site,
  facts,
  address,
  mysqld,
  folder,
  signal,
}: CopyOptions): Promise<TwinDatabase> {
  const server = await startDatabase(mysqld, folder, signal);
  const { database: from, prefix, network } = facts;
  try {
    if (from) await onDatabase(site, 'copy', { from, to: server.root, prefix, network, ...address }, signal);
  } catch (error) {
    await server.stop();
    throw error;
  }
  const undo = (step: 'mark' | 'reset'): Promise<void> =>
    onDatabase(site, 'undo', { do: step, database: server.root, plans: join(folder, 'plans') }, signal);
  let state: 'unmarked' | 'clean' | 'used' = 'unmarked';
  return {
    connection: server.twin,
    access: { sockets: [server.twin.socket ?? ''], hidden: [folder] },
    async saveState() {
      await undo('mark');
      state = 'clean';
    },
    async beforeRound() {
      if (state === 'used') await undo('reset');
      if (state === 'clean') state = 'used';
    },
    afterRound: () => Promise.resolve([]),
    close: () => server.stop(),
  };
}
