import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until the probe gives something, and gives that. */
export async function until(probe, seconds = 90) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(50)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${probe}`);
}
