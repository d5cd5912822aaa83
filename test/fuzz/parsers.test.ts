import fc from 'fast-check';
import { mutated } from './generators';
import { TARGETS } from './targets';

const numRuns = process.env.LINECLEAR_TEST_FULL ? 5000 : 150;

describe('changed real inputs', () => {
  for (const [name, { seeds, read }] of Object.entries(TARGETS)) {
    it(`break no reader of ${name}`, () =>
      fc.assert(
        fc.asyncProperty(mutated(seeds()), async (text) => void (await read(text))),
        { seed: 1, numRuns },
      ));
  }
});
