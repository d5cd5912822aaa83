import { rename } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const TRIES = 8;

/** Windows refuses a rename while anything has either name open, as a virus scanner or the editor does for a moment. */
export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (let tried = 1; ; tried++) {
    try {
      return await rename(from, to);
    } catch (error) {
      const isHeld = process.platform === 'win32' && /^E(PERM|BUSY|ACCES)$/.test((error as { code: string }).code);
      if (!isHeld || tried === TRIES) throw error;
      await sleep(10 * 2 ** tried);
    }
  }
}
