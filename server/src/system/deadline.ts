import { UserError } from './errors';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Rejects with `message` once the time is up. The work is not ended: its owner ends what it started. */
export async function withDeadline<T>(seconds: number, message: string, work: () => Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new UserError(message)), Math.min(seconds * 1000, LONGEST_TIMER_MS));
  });
  try {
    return await Promise.race([work(), late]);
  } finally {
    clearTimeout(timer);
  }
}
