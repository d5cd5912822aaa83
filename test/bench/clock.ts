import { readFileSync } from 'node:fs';
import { execa } from 'execa';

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

/** Adopts the processes whose parents have ended, waits for them all, and tells the program's own seconds. 36 is PR_SET_CHILD_SUBREAPER. */
const REAPER = `
import ctypes, os, subprocess, sys, time
ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)
start = time.monotonic()
code = subprocess.call(sys.argv[1:])
os.write(3, b'%f' % (time.monotonic() - start))
try:
    while True: os.wait()
except ChildProcessError: sys.exit(code)`;

/** Times a program, with the CPU time of what it left behind, such as the insides of a sandbox. */
export async function timeProgram(command, options) {
  const cpu = cpuOf();
  const stdio = ['ignore', 'pipe', 'pipe', 'pipe'];
  const result = await execa('python3', ['-c', REAPER, ...command], { ...options, stdio });
  return { wall: result.stdio[3] * 1000, cpu: cpuOf() - cpu, result };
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
