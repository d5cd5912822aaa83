// Tries the limit that is named, and exits with 1 unless it lies where it is said to.
import { UserError } from '../../server/src/system/errors';
import { cpuTime } from '../../server/src/system/time-limit';
import { LIMITS } from './limit-cases';

const [, most, refusal, read] = LIMITS.find(([name]) => name === process.argv[2]);

for (const size of [most, most + 1]) {
  const start = cpuTime();
  let said;
  try {
    said = (await read(size)) ?? '';
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    said = error.message;
  }
  console.log(`${size > most ? 'past it' : 'at it'} ${Math.round(cpuTime() - start)} ms`);
  if (refusal.test(said) !== size > most || /could not be checked/.test(said)) {
    console.log(`said "${said.slice(0, 150)}"`);
    process.exitCode = 1;
  }
}
console.log(`peak ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
