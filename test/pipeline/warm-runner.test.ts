import assert from 'node:assert/strict';
import { join } from 'node:path';
import { IN_SANDBOX, proved, RUNNERS } from '../support/proved';
import { tempFolder } from '../support/repo';
import { itInFull } from '../support/table';

const SOURCE = 'const isAdult = (age) =>\n  age >= 18;\nconst isOld = (age) =>\n  age >= 80;\n';
const EXACT = 'assert.deepEqual([isAdult(18), isAdult(17)], [true, false]);';
const WEAK = 'assert.deepEqual([isOld(90), isOld(3)], [true, false]);';
const BOUNDARY = [{ file: 'src/age.js', line: 4, fault: 'with `>=` as `>`, every test still passes' }];

const commonJs = (tests) => ({
  'src/age.js': `${SOURCE}module.exports = { isAdult, isOld };\n`,
  'test/age.test.js': `const assert = require('assert');\nconst fs = require('fs');\nconst { isAdult, isOld } = require('../src/age');\n${tests}\n`,
});
const modules = (tests) => ({
  'src/age.js': `${SOURCE}export { isAdult, isOld };\n`,
  'test/age.test.js': `import assert from 'assert';\nimport { isAdult, isOld } from '../src/age.js';\n${tests}\n`,
});
const MODULE = { 'package.json': '{ "type": "module" }' };
const AGES = `it('knows ages', () => { ${EXACT} ${WEAK} });`;

describe('faults in a runner that stays loaded', () => {
  const PROJECTS = {
    mocha: [RUNNERS.mocha, commonJs(AGES), { config: IN_SANDBOX }],
    'mocha with ES modules and a flag for Node': [`${RUNNERS.mocha} --no-warnings`, modules(AGES), { files: MODULE }],
    jest: [RUNNERS.jest, commonJs(`it('exits', () => void (isAdult(18) || process.exit(1)));${AGES}`)],
    vitest: [RUNNERS.vitest, modules(AGES), { files: MODULE }],
    'vitest 4': [RUNNERS.vitest4, modules(AGES), { files: MODULE }],
    'vitest with CommonJS': [RUNNERS.vitest4, commonJs(AGES)],
  };
  for (const [name, [tests, change, options]] of Object.entries(PROJECTS)) {
    it(`tries all in one start of ${name}, and has the real command confirm the survivor`, async () => {
      const { unproved, jobs } = await proved(tests, change, options);
      assert.deepEqual([unproved, jobs], [BOUNDARY, ['mutant-warm', 'mutant-tests']]);
    });

    (name === 'mocha' ? it : itInFull)(`finds the same when ${name} starts anew for each fault`, async () => {
      const { unproved, jobs } = await proved(`cd . && ${tests}`, change, { files: options?.files });
      assert.deepEqual([unproved, jobs.includes('mutant-warm')], [BOUNDARY, false]);
    });
  }

  it("proves a project whose test refuses any flag on the runner's command line", async () => {
    const refuses = `it('parses', () => {
  if (process.argv.some((word) => /^--(verbose|bail|coverage)/.test(word))) process.exit(1);
});`;
    const { unproved } = await proved(`${RUNNERS.jest} -i`, commonJs(AGES), {
      files: { 'test/argv.test.js': refuses },
    });
    assert.deepEqual(unproved, BOUNDARY);
  });

  it('tries all in one start of pytest, whose variables and files it keeps', async () => {
    const source = (old) => ({
      'lib/age.py': `def is_adult(age):\n    return age ${old ? '> 20' : '>= 18'}\n\ndef is_old(age):\n    return age ${old ? '> 85' : '>= 80'}\n`,
    });
    const test =
      'from age import *\n\ndef test_ages():\n    assert [is_adult(18), is_adult(17), is_old(82), is_old(3)] == [True, False, True, False]\n';
    const files = { ...source(true), 'tests/test_other.py': 'def test_other():\n    pass\n' };
    const change = { ...source(false), 'tests/test_age.py': test };
    const { unproved, jobs, fails_before } = await proved('PYTHONPATH=lib pytest-3 tests', change, { files });
    assert.deepEqual(
      [unproved, jobs, fails_before],
      [
        [{ ...BOUNDARY[0], file: 'lib/age.py', line: 5 }],
        ['mutant-warm', 'mutant-tests'],
        ['tests/test_age.py::test_ages'],
      ],
    );
  });

  for (const [name, tests] of Object.entries(RUNNERS))
    (name === 'mocha' ? it : itInFull)(`names a test that fails on the base as ${name} itself does`, async () => {
      const change = commonJs(`describe('ages', () => { describe('limits', () => { ${AGES} }); });`);
      const files = { 'src/age.js': change['src/age.js'].replace('>= 18', '> 18') };
      const [warm, cold] = [
        await proved(tests, change, { files }),
        await proved(`cd . && ${tests}`, change, { files }),
      ];
      assert.deepEqual(
        [warm, cold].map(({ labels }) => labels.includes('tests-base-source')),
        [false, true],
      );
      assert.match(warm.fails_before.join(), /limits . knows ages$/);
      assert.deepEqual(warm.fails_before, cold.fails_before);
    });

  for (const name of ['vitest', 'vitest4'])
    (name === 'vitest4' ? it : itInFull)(`gives ${name} new threads where a test cannot run twice in one`, async () => {
      const once = 'assert.ok(!Math.wasLoaded);\nMath.wasLoaded = true;\n';
      const { unproved, output, jobs } = await proved(RUNNERS[name], modules(once + AGES), { files: MODULE });
      assert.match(output, /"isFresh":true/);
      assert.deepEqual([unproved, jobs.at(-1), jobs.at(-2)], [BOUNDARY, 'mutant-tests', 'mutant-warm']);
    });

  const SLOW = "it('waits', () => new Promise((done) => setTimeout(done, 300)));\n";

  for (const name of ['mocha', 'jest'])
    (name === 'mocha' ? it : itInFull)(`asks ${name} for a single test where its file is slow`, async () => {
      const { unproved, output } = await proved(RUNNERS[name], commonJs(SLOW + AGES));
      assert.match(output, /"passes":1,"failures":\[\]/);
      assert.deepEqual(unproved, BOUNDARY);
    });

  it('counts no failure of a single test that needs the one before it', async () => {
    const needs = `let isReady;\nit('prepares', () => void (isReady = true));\nit('knows ages', () => { assert.ok(isReady); ${EXACT} ${WEAK} });`;
    const { unproved, jobs } = await proved(RUNNERS.mocha, commonJs(SLOW + needs));
    assert.deepEqual([unproved, jobs], [BOUNDARY, ['mutant-warm', 'mutant-tests']]);
  });

  it('stays loaded beside a test that probes break', async () => {
    const size = "it('is small', () => require('assert').ok(require('fs').statSync('src/age.js').size < 300));";
    const { unproved, jobs } = await proved(RUNNERS.mocha, { ...commonJs(AGES), 'test/size.test.js': size });
    assert.deepEqual([unproved, jobs], [BOUNDARY, ['mutant-warm', 'mutant-tests']]);
  });

  itInFull("takes a changed snapshot for its test file's change", async () => {
    const snapshot = (value) => ({
      'test/__snapshots__/age.test.js.snap': `// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[\`is 1\`] = \`${value}\`;\n`,
    });
    const { 'src/age.js': source, ...test } = commonJs("it('is', () => expect(isAdult(18)).toMatchSnapshot());");
    const files = { ...test, ...snapshot(false), 'src/age.js': source.replace('>= 18', '> 18') };
    const { fails_before, labels } = await proved(RUNNERS.jest, { ...snapshot(true), 'src/age.js': source }, { files });
    assert.deepEqual([fails_before, labels.includes('tests-base-source')], [['test/age.test.js › is'], false]);
  });

  it('reports no undone hunk beside a fault within it', async () => {
    const source = (body) => ({ 'src/name.js': `exports.name = (text) => {\n${body}\n};\n` });
    const files = {
      ...source('  return text;'),
      'test/name.test.js': "it('names', () => require('assert').equal(require('../src/name').name('a'), 'a'));",
    };
    const { unproved } = await proved(RUNNERS.mocha, source('  const given = text;\n  return given.trim();'), {
      files,
    });
    assert.deepEqual(
      unproved.map(({ fault }) => fault),
      ['without `.trim()`, every test still passes'],
    );
  });

  it('lets no snapshot that is not committed notice a fault', async () => {
    const change = commonJs(`${AGES}\nit('is as it is', () => expect(isOld(80)).toMatchSnapshot());`);
    assert.deepEqual((await proved(RUNNERS.jest, change)).unproved, BOUNDARY);
  });

  it('sees every file run a line whose result is kept in a global', async () => {
    const source = (limit) =>
      `function make() {\n  return ${limit};\n}\nexport const limit = () => (globalThis.kept ??= make());\n`;
    const test = (body) => `import { limit } from '../src/limit.js';\nit('has a limit', () => ${body});\n`;
    const files = {
      ...MODULE,
      'src/limit.js': source(4),
      'test/exact.test.js': test('expect(limit()).toBeLessThan(6)'),
    };
    const change = { 'src/limit.js': source(5), 'test/limit.test.js': test('expect(limit()).toBeGreaterThan(4)') };
    const { unproved, jobs } = await proved(RUNNERS.vitest4, change, { files });
    assert.deepEqual([unproved, jobs], [[], ['mutant-warm']]);
  });

  it('reports no fault that only an older test file notices', async () => {
    const older = commonJs("it('knows the limit', () => assert.deepEqual([isOld(80), isOld(79)], [true, false]));");
    const files = {
      'src/age.js': 'exports.isOld = (age) => age > 79;\n',
      'test/limit.test.js': older['test/age.test.js'],
    };
    const { unproved } = await proved(RUNNERS.mocha, commonJs(AGES), { files });
    assert.deepEqual(
      unproved.filter(({ fault }) => !fault.includes('as before')),
      [],
    );
  });

  itInFull('stays loaded beside a known failure, which notices nothing', async () => {
    const files = { 'test/age.test.js': "it('needs a network', () => { throw new Error('offline'); });" };
    const change = commonJs(`it('needs a network', () => { throw new Error('offline'); });${AGES}`);
    const { unproved, jobs } = await proved(RUNNERS.mocha, change, {
      files,
      config: { known_failures: ['needs a network'] },
    });
    assert.deepEqual([unproved, jobs], [BOUNDARY, ['mutant-warm', 'mutant-tests']]);
  });

  itInFull('stays loaded where vitest cannot run the tests in a thread', async () => {
    const { unproved, jobs } = await proved(RUNNERS.vitest, modules(`process.chdir('.');${AGES}`), { files: MODULE });
    assert.deepEqual([unproved, jobs], [BOUNDARY, ['mutant-warm', 'mutant-tests']]);
  });

  it("gives a survivor to all tests where vitest's files share their modules", async () => {
    const source = (limit) =>
      `let kept;\nfunction make() {\n  return ${limit};\n}\nexport const limit = () => (kept ??= make());\n`;
    const test = (body) => `import { limit } from '../src/limit.js';\nit('has a limit', () => ${body});\n`;
    const files = {
      ...MODULE,
      'vitest.config.js': 'export default { test: { isolate: false, fileParallelism: false } };\n',
      'src/limit.js': source('4'),
      // Vitest starts with the larger file, so only that one runs `make`.
      'test/first.test.js': test('void limit()') + '//'.repeat(100),
      'test/second.test.js': test('expect(limit()).toBe(5)'),
    };
    const { unproved } = await proved(RUNNERS.vitest, { 'src/limit.js': source('5') }, { files });
    assert.deepEqual(unproved, []);
  });

  itInFull('gives a survivor only to the test files that run its line', async () => {
    const { 'src/age.js': source, 'test/age.test.js': test } = commonJs(AGES);
    const files = { 'src/age.js': source.replace('age >= 80', 'age > 80.5'), 'test/people.test.js': test };
    const { unproved, output } = await proved(RUNNERS.jest, { 'src/age.js': source }, { files });
    assert.deepEqual(
      unproved.map(({ line }) => line),
      [4],
    );
    assert.match(output, /Test Suites: 1 passed, 1 total\n[^]*within paths "\.\/test\/people\.test\.js"/);
  });

  it('ends a fault that hangs, and goes on', async () => {
    const hung = JSON.stringify(join(tempFolder(), 'hung'));
    const hangsOnce = `if (!isAdult(18) && !fs.existsSync(${hung})) for (fs.writeFileSync(${hung}, ''); ; );`;
    const { unproved, jobs } = await proved(RUNNERS.mocha, commonJs(hangsOnce + AGES));
    assert.deepEqual([unproved, jobs], [BOUNDARY, ['mutant-warm', 'mutant-warm', 'mutant-tests']]);
  });

  it('lets no flaky test notice a fault', async () => {
    const count = JSON.stringify(join(tempFolder(), 'count'));
    const flaky = `it('every other time', () => { fs.appendFileSync(${count}, '.'); assert.ok(fs.statSync(${count}).size % 2 || fs.statSync(${count}).size < 3); });`;
    const { unproved, output } = await proved(RUNNERS.mocha, commonJs(flaky + AGES));
    assert.match(output, /"name":"every other time"/);
    assert.deepEqual(unproved, BOUNDARY);
  });

  /** Once a fault has failed it, this test fails whatever the code does. */
  const spoilable = (isSpoilt, spoil) =>
    `it('knows ages', () => { assert.ok(!${isSpoilt}, 'spoilt'); if (!isAdult(18)) ${spoil}; ${EXACT} ${WEAK} });`;
  const LEAKS = {
    "a package's module": [RUNNERS.mocha, spoilable('fs.isSpoilt', 'fs.isSpoilt = true')],
    "a thread's globals": [RUNNERS.vitest4, spoilable('Math.isSpoilt', 'Math.isSpoilt = true')],
    'a file': [RUNNERS.jest, spoilable("fs.existsSync('spoilt')", "fs.writeFileSync('spoilt', '')")],
  };
  for (const [name, [tests, test]] of Object.entries(LEAKS))
    it(`counts no failure that an earlier fault left behind in ${name}`, async () => {
      const { unproved, output } = await proved(tests, commonJs(test));
      assert.match(output, /lineclear-warm: .*spoilt/);
      assert.deepEqual(unproved, BOUNDARY);
    });

  itInFull('turns to the real command where the tests cannot run twice in one process', async () => {
    const once = 'assert.ok(!fs.wasLoaded);\nfs.wasLoaded = true;\n';
    const { unproved, output } = await proved(RUNNERS.mocha, commonJs(once + AGES));
    assert.match(output, /lineclear-warm: .*AssertionError/);
    assert.deepEqual(unproved, BOUNDARY);
  });
});
