import { UserError } from './errors';

/** In milliseconds. A timer fires at once if its delay is 2^31 ms or more. */
export const timerDelay = (seconds: number): number => Math.min(seconds * 1000, 2 ** 31 - 1);

export const signalWithTimeout = (milliseconds: number, signal?: AbortSignal): AbortSignal =>
  AbortSignal.any([AbortSignal.timeout(milliseconds), ...(signal ? [signal] : [])]);

/** Rejects with `message` once the time is up. The work goes on until its session is closed. */
export async function withDeadline<T>(seconds: number, message: string, work: () => Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new UserError(message)), timerDelay(seconds));
  });
  try {
    return await Promise.race([work(), late]);
  } finally {
    clearTimeout(timer);
  }
}
