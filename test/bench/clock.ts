import { readFileSync } from 'node:fs';

const TICK_MS = 10;

/** The CPU time of a process, and of its children that have ended. Linux counts it in ticks. */
export function cpuOf(pid = process.pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + ticks * TICK_MS, 0);
}

/** Wall time is what a user waits for. CPU time says more on a busy machine. */
export async function time(action) {
  const [wall, cpu] = [performance.now(), cpuOf()];
  await action();
  return { wall: performance.now() - wall, cpu: cpuOf() - cpu };
}

export function median(times) {
  const middle = (clock) => times.map((one) => one[clock]).sort((one, other) => one - other)[times.length >> 1];
  return { wall: middle('wall'), cpu: middle('cpu') };
}

export function report(what, ours, against, most) {
  const ratio = (clock) =>
    `${ours[clock].toFixed(1)} ms / ${against[clock].toFixed(1)} ms = ${(ours[clock] / against[clock]).toFixed(2)}`;
  console.log(`${what}: ${ratio('wall')}; CPU ${ratio('cpu')} (target: at most ${most})`);
}
