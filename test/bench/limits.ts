import { fileURLToPath } from 'node:url';
import { execaNode } from 'execa';
import { LIMITS } from './limit-cases';

const HEAP_MB = 512;
const SECONDS = 60;

/** Tries each limit at its last size and one past it, in a process with a cap on its heap and time. */
export async function run() {
  const only = new RegExp(process.env.LINECLEAR_BENCH_LIMITS ?? '');
  const chosen = LIMITS.filter(([name]) => only.test(name));
  let held = 0;
  for (const [name, most] of chosen) {
    const { stdout, stderr, failed, timedOut } = await execaNode(
      fileURLToPath(new URL('limit-trial.ts', import.meta.url)),
      [name],
      {
        nodeOptions: [...process.execArgv, `--max-old-space-size=${HEAP_MB}`],
        timeout: SECONDS * 1000,
        reject: false,
      },
    );
    const ending = timedOut
      ? ` FAILED: no end in ${SECONDS} s`
      : failed
        ? ` FAILED ${/.*error.*/i.exec(stderr)?.[0] ?? ''}`
        : '';
    console.log(`${name}, ${most.toLocaleString('en')}: ${stdout.replaceAll('\n', '; ')}${ending}`);
    if (failed) process.exitCode = 1;
    else held++;
  }
  console.log(`${held}/${chosen.length} limits hold, with ${HEAP_MB} MB of heap and ${SECONDS} s. Times are CPU time.`);
}
