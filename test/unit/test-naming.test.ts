import assert from 'node:assert/strict';
import { assessTests } from '../../server/src/gates/tests/reports/assess';
import { lostTests } from '../../server/src/gates/tests/reports/lost-tests';
import { NAMES_FILE, commandListingTests } from '../../server/src/gates/tests/reports/naming';
import { readOutput } from '../../server/src/gates/tests/reports/read-output';
import { namesOf } from '../../server/src/gates/tests/reports/results';
import { casesOf } from '../support/runner-cases';

describe('the flag that has a runner name its tests', () => {
  const scripts = { test: 'jest --ci', unit: 'vitest run', both: 'jest && eslint .', jest: 'jest; tsc' };
  const FILES = {
    'package.json': JSON.stringify({ scripts }),
    'composer.json': JSON.stringify({ scripts: { test: '@php vendor/bin/phpunit', all: ['phpunit', 'phpcs'] } }),
  };
  const named = (command, more = {}) => commandListingTests(command, async (path) => ({ ...FILES, ...more })[path]);

  it('is added to one call of the runner, also through a script', async () => {
    for (const [command, added] of Object.entries({
      'npx jest -t "a|b"': '--verbose',
      'node --experimental-vm-modules node_modules/jest/bin/jest.js': '--verbose',
      'npm test': '-- --verbose',
      'npm test -- src': '--verbose',
      'yarn test': '--verbose',
      'pnpm run unit': '--reporter=verbose',
      'TZ=UTC pnpm exec vitest run': '--reporter=verbose',
      'uv run python3 -m unittest discover tests': '-v',
      'nyc --reporter=text mocha --reporter dot --recursive': '--reporter spec',
      'vendor/bin/phpunit -c a.xml': `--log-junit ${NAMES_FILE}`,
      'composer test': `-- --log-junit ${NAMES_FILE}`,
    }))
      assert.equal(await named(command), `${command} ${added}`);
    assert.equal(await named('pnpm test'), 'pnpm run test --verbose');
  });

  it('is left out where another program would get it, or the call has chosen its output', async () => {
    for (const command of [
      'jest | tee log',
      'mocha --reporter xunit',
      'jest # all',
      'jest -- a.js',
      'jest $MORE',
      'jest\ntsc',
      'jest --verbose=false',
      'bin/run-jest',
      './docker-phpunit',
      'node scripts/jest.js',
      'npm run both',
      'npm run missing',
      'npm test --workspace a',
      'npm test -- a && tsc',
      'yarn jest --ci',
      'composer all',
      'vitest run --reporter=dot',
      'vitest run -c other.ts',
      'python -m unittest -bq',
    ])
      assert.equal(await named(command), command);
    assert.equal(await named('npm test', { 'package.json': '{' }), 'npm test');
  });

  it("never replaces the reporters of vitest's config", async () => {
    const config = "export default { test: { reporters: ['default', './fail-on-warning.js'] } };";
    assert.equal(await named('npm run unit', { 'vite.config.mts': config }), 'npm run unit');
  });
});

// Recorded from mocha 12, jest 30 and vitest 4.
describe('reporters that name tests', () => {
  const CASES = casesOf('runners-naming');
  const outputOf = (id) => CASES.find((entry) => entry.id === id).output;
  const read = (text) => readOutput([Buffer.from(text)]);
  const isGreen = async (text, exit = 0) => assessTests({ report: await read(text), exit }).problems.length === 0;
  const lost = async (base, head) => lostTests((await read(base)).runs, (await read(head)).runs);

  it("lose no test when a new file lengthens ava's names", async () => {
    const ava = (...names) =>
      `\n${names.map((name) => `  ✔ ${name}\n`).join('')}  ─\n\n  ${names.length} tests passed\n`;
    assert.deepEqual((await lost(ava('one', 'two'), ava('a › one', 'a › two', 'b › new'))).problems, []);
    assert.match((await lost(ava('one', 'two'), ava('a › one', 'b › new'))).problems.join(), /two/);
  });

  it("name the tests of vitest's projects, also in colour", async () => {
    const vitest = (project, title) =>
      ` RUN  v4.1.0 /p\n ✓ ${project} a.test.js > ${title} 1ms\n Test Files  1 passed (1)\n      Tests  1 passed (1)\n   Duration  9ms\n`;
    const badge = '\x1b[30m\x1b[42m one \x1b[49m\x1b[39m';
    assert.deepEqual(await lost(vitest('|one|', 'old'), vitest(badge, 'old')), { problems: [], byName: true });
    assert.match((await lost(vitest(badge, 'old'), vitest(badge, 'new'))).problems.join(), /old/);
  });

  it('name a test whose title ends in a space alike, with its time or without', async () => {
    const jest = (time) =>
      `PASS a.test.js\n  ✓ one ${time}\n\nTest Suites: 1 passed, 1 total\nTests:       1 passed, 1 total\nTime:        1 s\n`;
    assert.deepEqual(await lost(jest(' (5 ms)'), jest('')), { problems: [], byName: true });
  });

  it('get their verdicts, also when the exit code is swallowed', async () => {
    for (const { id, output, exit, verdict } of CASES) {
      assert.equal(await isGreen(output, exit), verdict === 'pass', id);
      // Only its exit code tells of that error.
      if (id !== 'vitest-json-unhandled') assert.equal(await isGreen(output), verdict === 'pass', id);
    }
  });

  it('name each test once', async () => {
    const vitest = ['a.test.js > a > one "q"', 'a.test.js > a > two', 'b.test.js > b > four'];
    for (const [id, names] of Object.entries({
      'mocha-json-pass': ['a one "q"', 'a two'],
      'vitest-json-pass': vitest,
      'vitest-both': vitest,
      'vitest-named': vitest.map((name) => `test/${name}`),
    }))
      assert.deepEqual(namesOf((await read(outputOf(id))).runs, 'passed').sort(), names, id);
  });

  it('show which test an `only` hides', async () => {
    for (const [base, head] of [
      ['jest-named', 'jest-named-only'],
      ['vitest-named', 'vitest-named-only'],
      ['vitest-json-pass', 'vitest-json-only'],
    ])
      assert.match((await lost(outputOf(base), outputOf(head))).problems[0], /now skipped: `.*one "q"`/);
  });

  it('lose no test that passed on a retry', async () => {
    const base = outputOf('vitest-named');
    assert.deepEqual(await lost(base, base.replace(/two \d+ms/, '$& (retry x1)')), { problems: [], byName: true });
  });

  it('are not green when cut short', async () => {
    for (const id of ['mocha-json-pass', 'vitest-json-pass'])
      assert.equal(await isGreen(outputOf('jest-named') + outputOf(id).slice(0, -30)), false, id);
  });

  it("count for nothing when another runner's test prints them", async () => {
    const skipped = casesOf('runners').find(({ id }) => id === 'phpunit-all-skipped').output;
    for (const id of ['mocha-json-pass', 'vitest-json-pass'])
      assert.equal(await isGreen(skipped.replace('\n\n', `\n\n${outputOf(id)}\n`)), false, id);
  });
});
