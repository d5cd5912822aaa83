// `npm run fuzz -- [--seed N] [--seconds N] [TARGET…]` looks for crashes, hangs and time that is worse than linear.
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { mutated, pumped, pumps } from './generators';
import { probe, stopProbe } from './probe';
import { TARGETS } from './targets';

/** For ten times the input. Linear is 10, and quadratic 100. */
const WORST_GROWTH = 30;
/** Below this, the clock and the collector say more than the input does. */
const NOTICEABLE_MS = 200;
/** For twice the input. A step, as when the parser's window grows or the collector sets in, does not go on. */
const WORST_DOUBLING = 2.8;
const BATCH = 20;

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, seconds: { type: 'string', default: '300' } },
  allowPositionals: true,
});
const [seed, seconds] = [Number(values.seed), Number(values.seconds)];
const names = positionals.length > 0 ? positionals : Object.keys(TARGETS);
if (!Number.isInteger(seed) || !(seconds > 0) || !names.every((name) => Object.hasOwn(TARGETS, name))) {
  console.error(`Give a whole --seed, --seconds over 0, and any of: ${Object.keys(TARGETS).join(', ')}.`);
  process.exit(2);
}

/** Tries each size only if the last grew too fast. A large one is tried now and then anyway, for deep recursion. */
async function growthFault(read, parts, thorough) {
  let smaller = await read(pumped(parts, 600));
  for (const size of [6000, 60_000]) {
    if (smaller.crash) break;
    const text = pumped(parts, size);
    let larger = await read(text);
    const isSteep = () => !larger.crash && larger.ms > NOTICEABLE_MS && larger.ms > WORST_GROWTH * smaller.ms;
    if (isSteep()) larger = await read(text);
    if (isSteep()) {
      const doubled = await read(pumped(parts, 2 * size));
      if (doubled.crash || doubled.ms > WORST_DOUBLING * larger.ms)
        return `${[smaller, larger, doubled].map(({ ms }) => ms.toFixed(0)).join(', ')} ms for ${size / 10}, ${size} and ${2 * size} characters`;
    }
    if (!larger.crash && !thorough && (larger.ms < 3 || larger.ms < 12 * smaller.ms)) return undefined;
    smaller = larger;
  }
  return smaller.crash;
}

async function fuzz(name) {
  const seeds = TARGETS[name].seeds();
  const tally = { inputs: 0, faults: 0, ms: 0 };
  const read = async (text) => {
    const result = await probe(name, text);
    tally.inputs++;
    tally.ms += result.ms;
    return result;
  };
  const crashes = new Set();
  const report = (fault, input) => {
    const place = /^\w*Error \S* .{0,25}/.exec(fault ?? '')?.[0];
    if (!fault || crashes.has(place)) return;
    if (place) crashes.add(place);
    tally.faults++;
    console.log(`${name}: ${fault}\n  ${JSON.stringify(input)}`);
  };
  const hasTime = () => tally.ms < (seconds * 1000) / names.length;
  for (let round = 0; hasTime(); round++) {
    const sample = (inputs) => fc.sample(inputs, { seed: seed * 1_000_003 + round, numRuns: BATCH });
    for (const text of sample(mutated(seeds))) report((await read(text)).crash, text);
    for (const [index, parts] of sample(pumps(seeds)).entries())
      if (hasTime()) report(await growthFault(read, parts, index === 0), parts);
  }
  console.log(`${name}: ${tally.inputs} inputs in ${Math.round(tally.ms / 1000)} s of CPU, ${tally.faults} faults`);
  return tally;
}

const tallies = [];
for (const name of names) tallies.push(await fuzz(name));
stopProbe();
const sum = (key) => tallies.reduce((all, tally) => all + tally[key], 0);
console.log(`Seed ${seed}: ${sum('inputs')} inputs, ${sum('faults')} faults.`);
process.exitCode = sum('faults') > 0 ? 1 : 0;
