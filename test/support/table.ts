import fc from 'fast-check';

/** Every case under `npm run test:full`; otherwise a seeded sample of them. */
export function sample(cases, size) {
  if (process.env.LINECLEAR_TEST_FULL) return cases;
  return fc.sample(fc.subarray(cases, { minLength: size, maxLength: size }), { seed: 7, numRuns: 1 })[0];
}

/** A test that only `npm run test:full` has, since CI has no time for it. No other test may depend on what it leaves. */
export function itInFull(title, test) {
  if (process.env.LINECLEAR_TEST_FULL) it(title, test);
}

export function describeInFull(title, tests) {
  if (process.env.LINECLEAR_TEST_FULL) describe(title, tests);
}
