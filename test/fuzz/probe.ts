import { fork } from 'node:child_process';
import { once } from 'node:events';

const HANG_SECONDS = 10;
const HEAP_MB = 512;

let worker;

/** Has a process of its own read the text, so that a hang can be ended and the heap capped. */
export async function probe(target, text) {
  if (!worker) {
    // With no helper threads, the collector's and the compiler's work falls on the input that caused it.
    const execArgv = [...process.execArgv, `--max-old-space-size=${HEAP_MB}`, '--single-threaded-gc'];
    worker = fork(new URL('worker.ts', import.meta.url), { execArgv, serialization: 'advanced', stdio: 'ignore' });
    await once(worker, 'message');
  }
  const asked = worker;
  asked.send({ target, text });
  const timer = setTimeout(() => asked.kill('SIGKILL'), HANG_SECONDS * 1000);
  const result = await new Promise((resolve) => {
    asked.once('message', resolve).once('exit', (_code, signal) => {
      worker = undefined;
      const crash = signal === 'SIGKILL' ? `No answer in ${HANG_SECONDS} s` : `Out of memory, with ${HEAP_MB} MB`;
      resolve({ ms: HANG_SECONDS * 1000, crash });
    });
  });
  clearTimeout(timer);
  asked.removeAllListeners('message').removeAllListeners('exit');
  return result;
}

export const stopProbe = () => worker?.kill();
