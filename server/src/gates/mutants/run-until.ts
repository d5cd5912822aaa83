import type { Capture, Checkout, Job } from '../../engine/ports';
import { timerDelay } from '../../system/deadline';

/** Runs a job with a second time limit, which becomes known only while it runs. */
export async function runUntil(checkout: Checkout, job: Job, limit: Promise<number>): Promise<Capture> {
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;
  let isLate = false as boolean;
  const talk: Job['talk'] = (running) => {
    const start = performance.now();
    running.input.end();
    const startTimer = (seconds: number): void => {
      const end = (): void => ((isLate = true), running.end());
      if (!isOver) timer = setTimeout(end, Math.max(0, timerDelay(seconds) - (performance.now() - start)));
    };
    limit.then(startTimer, () => running.end());
  };
  try {
    const capture = await checkout.run({ ...job, talk });
    return isLate ? { ...capture, exit: undefined, timedOut: true } : capture;
  } finally {
    isOver = true;
    clearTimeout(timer);
  }
}
