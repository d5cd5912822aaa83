// Reads each text that it is sent, and answers with the CPU time that this took.
import { cpuTime } from '../../server/src/system/time-limit';
import { TARGETS } from './targets';

process.on('message', async ({ target, text }) => {
  const start = cpuTime();
  let crash;
  try {
    await TARGETS[target].read(text);
  } catch (error) {
    const where = /server\/src\/\S+:\d+/.exec(error.stack)?.[0] ?? '';
    crash = `${error.name} ${where} ${error.message.slice(0, 200)}`;
  }
  process.send({ ms: cpuTime() - start, crash });
});
process.send({});
