import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tempFolder } from '../support/repo';
import { scriptedProject } from '../support/scripted';
import { itInFull } from '../support/table';

const RUNNERS = {
  mocha: resolve('node_modules/.bin/mocha'),
  jest: resolve('.components/runners/node_modules/.bin/jest'),
  vitest: `${resolve('.components/runners/node_modules/.bin/vitest')} run --globals`,
};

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

/** `jobs` are the commands that were given faults. */
async function proved(tests, change, { files = {}, config = {} } = {}) {
  const before = { 'package.json': '{}', 'test/greet.test.js': "it('loads', () => {});\n", ...files };
  const project = scriptedProject({ files: before, config: { tests, budget: { mutants_seconds: 240 }, ...config } });
  project.repo.git('switch', '-qc', 'change');
  project.repo.commit(change);
  const { status, unproved, not_judged, record, stderr } = await project.json(['prove']);
  assert.deepEqual([status, not_judged.filter((why) => /fault/.test(why))], ['clear', []], stderr);
  const logs = readdirSync(join(record, 'evidence')).filter((name) => /-(mutant|reach)-.*\.log$/.test(name));
  const output = logs.map((name) => readFileSync(join(record, 'evidence', name), 'utf8')).join('');
  return { unproved, output, jobs: logs.map((name) => name.replace(/^\d+-|\.log$/g, '')) };
}

describe('faults in a runner that stays loaded', () => {
  const PROJECTS = {
    mocha: [RUNNERS.mocha, commonJs(AGES), { config: { sandbox: true, allow: { read: [resolve('node_modules')] } } }],
    'mocha with ES modules and a flag for Node': [`${RUNNERS.mocha} --no-warnings`, modules(AGES), { files: MODULE }],
    jest: [RUNNERS.jest, commonJs(`it('exits', () => void (isAdult(18) || process.exit(1)));${AGES}`)],
    vitest: [RUNNERS.vitest, modules(AGES), { files: MODULE }],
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
  if (process.argv.includes('--verbose')) process.exit(1);
});`;
    const { unproved } = await proved(`${RUNNERS.jest} -i`, commonJs(AGES), {
      files: { 'test/argv.test.js': refuses },
    });
    assert.deepEqual(unproved, BOUNDARY);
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
