import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { failuresIn } from '../../server/src/engine/report/suite-failures';
import { readOutput } from '../../server/src/gates/tests/reports/read-output';
import { namedTestsEvidence } from '../../server/src/gates/tests/named/evidence';
import { namedTestsOnVariants } from '../../server/src/gates/named-test-variants';
import { changedExpectations } from '../../server/src/gates/tests/changed-tests';
import { failsBefore } from '../../server/src/gates/tests/fails-before';
import { findTest } from '../../server/src/gates/tests/reports/find-test';
import { newResult } from '../../server/src/gates/tests/reports/results';
import { readTestMarks } from '../../server/src/model/test-marks';
import { tempFolder } from '../support/repo';
import { check, FEATURE, FILES, SPEC } from '../support/sample';
import { scriptedProject } from '../support/scripted';
import { subjectOf } from '../support/subject';

const HEADER = "const assert = require('node:assert');\nconst { test } = require('node:test');\n";
const SHOUTS = "test('shouts', () => assert.equal(require('../src/greet')('a', 'shout'), 'HELLO, A'));\n";
const DIRECT = "test('shouts', () => assert.equal(require('../src/formats/shout')('a'), 'A'));\n";
const NAMED = SPEC.replace('shout.js]', 'shout.js, test/shout.test.js]')
  .replace('in capitals.', 'in capitals. (test: shouts)')
  .replace('(unchanged)', '(unchanged) (test: greets by name)');
const MOCHA = `node ${resolve('node_modules/mocha/bin/mocha.js')}`;
const messagesOf = ({ findings }) => findings.map(({ message }) => message).join('\n');

const feature = (test, config = 'tests: node --test', more = {}) =>
  subjectOf({ base: FILES, head: { ...FEATURE, 'test/shout.test.js': HEADER + test, ...more }, spec: NAMED, config });

describe('an item that names a test', () => {
  it('reads the names, whatever their quotes and brackets', () => {
    assert.deepEqual(readTestMarks('It works. (test: parse() throws)').tests, ['parse() throws']);
    assert.deepEqual(readTestMarks('It works. (Tests: `a`, "b")').tests, ['a', 'b']);
    assert.deepEqual(readTestMarks('Still. (unchanged, test: a)'), { tests: ['a'], rest: 'Still. (unchanged)' });
    assert.deepEqual(readTestMarks('It prints (test: x) and ends.').tests, []);
  });

  for (const [runner, name, wanted, expected] of [
    ['jest', 'a.test.js › dates › reads a year', 'reads a year', 'passed'],
    ['jest', 'a.test.js › dates › reads a year', 'dates reads a year', 'passed'],
    ['jest', 'a.test.js › dates › reads a year', 'times > reads a year', 'absent'],
    ['jest', 'a.test.js › dates › reads a year', 'reads a', 'absent'],
    ['TAP', 'reads a year', 'test/a.test.js > reads a year', 'passed'],
    ['mocha', 'dates › reads a year', 'dates parse reads a year', 'passed'],
    ['pytest', 'tests/test_a.py::test_year[2000]', 'test_year', 'passed'],
    ['go', 'example.com/a.TestYear/leap', 'TestYear', 'passed'],
    ['PHPUnit', 'Acme\\DateTest › testYear with data set #0', 'DateTest::testYear', 'passed'],
  ])
    it(`finds "${wanted}" ${expected} in ${runner}'s "${name}"`, () => {
      const run = { ...newResult(runner), passed: 1, names: { passed: [name], failed: [], skipped: [] } };
      assert.equal(findTest({ runs: [run], faults: [] }, wanted), expected);
    });

  it("finds a test of tape by its title, and shows that test's failure", async () => {
    const lines = [
      'TAP version 13',
      '# adds',
      'ok 1 equal',
      '# trims',
      'ok 2 equal',
      'not ok 3 equal',
      '# ends',
      'ok 4 equal',
      '1..4',
      '# fail 1',
    ];
    const report = await readOutput([Buffer.from(lines.join('\n'))]);
    assert.deepEqual(
      ['adds', 'trims', 'fail 1'].map((title) => findTest(report, title)),
      ['passed', 'failed', 'absent'],
    );
    const record = tempFolder();
    writeFileSync(join(record, 'tests.log'), lines.join('\n'));
    assert.equal(await failuresIn(record, 'tests.log', 21), 'not ok 3 equal\n# ends');
    const labelled = ['✓ own', ' FAIL  a > old', 'was red', ' FAIL  a > own', 'got 1'].map(
      (line) => `web test: ${line}`,
    );
    writeFileSync(join(record, 'tests.log'), labelled.join('\n').replace('got', '\x1b[31mgot'));
    assert.equal(await failuresIn(record, 'tests.log', 99, 'own'), labelled.slice(3).join('\n'));
  });

  it('needs no check, and goes back to the implementer until the test is there and goes through the product', async () => {
    const turn = (test, hears = []) => ({ files: { ...FEATURE, 'test/shout.test.js': HEADER + test }, hears });
    const implement = [
      turn(SHOUTS.replace('shouts', 'yells')),
      turn(DIRECT, ['missing, skipped or never collected']),
      turn(SHOUTS, ['still passes with the registration taken out']),
    ];
    const script = { scope: [{ say: NAMED }], implement, verify: [{ say: '' }] };
    const { status, stderr } = await scriptedProject({ script, config: { attempts: 3 } }).run();
    assert.equal(status, 'pr_opened', stderr);
  });

  it('blocks when the test is skipped, or passes on the base', async () => {
    assert.match(messagesOf(await namedTestsEvidence(await feature(SHOUTS.replace('test(', 'test.skip(')))), /skipped/);
    assert.match(
      messagesOf(await namedTestsEvidence(await feature("test('shouts', () => {});"))),
      /passes on the base/,
    );
  });

  it('says so when it is an old test, in a file that no longer loads on the base', async () => {
    const path = 'test/greet.test.js';
    const head = { ...FEATURE, [path]: `require('../src/formats/shout');\n${FILES[path]}` };
    const spec = NAMED.replace('(test: shouts)', '(test: greets by name)');
    const outcome = await namedTestsEvidence(
      await subjectOf({ base: FILES, head, spec, config: 'tests: node --test' }),
    );
    assert.match(outcome.disclosures.join('\n'), /^Item 1 names an old test, which passes on the base[^\n]*$/);
  });

  it('blocks a test that only reads the source', async () => {
    const read = (path) => `require('fs').readFileSync('${path}', 'utf8')`;
    const test = `test('shouts', () => assert.match(${read('src/formats/shout.js')}, /toUpper/));`;
    const spec = NAMED.replace('  register: [src/registry.js]\n', '');
    const head = { 'src/formats/shout.js': FEATURE['src/formats/shout.js'], 'test/shout.test.js': HEADER + test };
    const subject = await subjectOf({ base: FILES, head, spec, config: 'tests: node --test' });
    assert.match(messagesOf(await namedTestsOnVariants(subject)), /new code commented out/);
  });

  it('may rest on the edit alone, in an edit that also has a registration', async () => {
    const test = "test('shouts', () => assert.equal(require('../src/greet')(' a'), 'Hello, a'));";
    const head = {
      ...FEATURE,
      'src/greet.js': FILES['src/greet.js'].replace('+ name', '+ name.trim()'),
      'test/shout.test.js': HEADER + test,
    };
    const spec = NAMED.replace('additive', 'edit').replace('  register:', '  edit: [src/greet.js]\n  register:');
    const outcome = await namedTestsOnVariants(
      await subjectOf({ base: FILES, head, spec, config: 'tests: node --test' }),
    );
    assert.deepEqual([messagesOf(outcome), outcome.runs.map(({ variant }) => variant)], ['', ['unplugged', 'hollow']]);
  });

  it('is left to a check where there is no suite', async () => {
    const checks = { '.lineclear/checks/feature/2.js': check("'a'", 'Hello, a') };
    const outcome = await namedTestsEvidence(await feature(SHOUTS, 'tests: none', checks));
    assert.match(messagesOf(outcome), /^Item 1 cannot be proved .* Write a check for it[^\n]*$/);
    assert.match(outcome.disclosures[0], /^Item 2 .* Its check stands alone/);
  });

  it('counts an old test that gains a case, though the output names only failures', async () => {
    const table = (rows) =>
      `it('other', () => {});\nit('doubles', () => [\n${rows}\n].forEach(([a, b]) => require('assert').equal(require('../a')(a), b)));`;
    const subject = await subjectOf({
      base: { 'a.js': 'module.exports = (n) => n * n;', 'test/a.js': table('[2, 4]') },
      head: { 'a.js': 'module.exports = (n) => n + n;', 'test/a.js': table('[2, 4],\n[3, 6]') },
      spec: '---\nblast_radius: edit\nfiles:\n  edit: [a.js]\n---\n## Acceptance\n1. 6. (test: doubles)\n2. 4. (unchanged) (test: other)',
      config: `tests: ${MOCHA} -R dot`,
    });
    const outcome = await namedTestsEvidence(subject);
    assert.match(messagesOf(outcome), /^Item 2 .* does not name the tests that pass[^\n]*$/);
    assert.deepEqual(
      outcome.runs.map(({ variant, passed }) => [variant, passed]),
      [
        ['head', true],
        ['base', false],
      ],
    );
    assert.deepEqual(await changedExpectations(subject), []);
  });
});

describe("the change's tests on the base's source", () => {
  it('tells a failed assertion from a file that cannot load, with no spec', async () => {
    const loads = `${HEADER}require('../src/formats/shout');\ntest('loads', () => {});`;
    const head = { ...FEATURE, 'test/shout.test.js': HEADER + SHOUTS, 'test/load.test.js': loads };
    const result = await failsBefore(await subjectOf({ base: FILES, head, config: 'tests: node --test' }));
    assert.deepEqual(result.failsBefore, ['shouts']);
    assert.match(result.notJudged.join(), /^`test\/load\.test\.js` could not load/);
  });

  it('still sees an assertion when such a file stops the whole runner', async () => {
    const subject = await subjectOf({
      base: { 'a.js': 'exports.n = 1;', 'test/old.js': "it('is old', () => {});" },
      head: {
        'a.js': 'exports.n = 2;',
        'b.js': '',
        'test/loader.js': "require('../b');",
        'test/two.js': "it('is two', () => require('assert').equal(require('../a').n, 2));",
      },
      config: `tests: ${MOCHA}`,
    });
    const result = await failsBefore(subject);
    assert.deepEqual(result.failsBefore, ['is two']);
    assert.match(result.notJudged.join(), /^`test\/loader\.js` could not load/);
  });

  for (const [built, setup, tests, from] of [
    ['source', 'cp -r src out', 'node --test test/*.js', 'out'],
    ['source and tests', 'mkdir out && cp -r src test out', 'node --test out/test/*.js', 'src'],
  ])
    it(`is right where \`setup\` builds the ${built}`, async () => {
      const test = (n) => `${HEADER}test('counts', () => assert.equal(require('../${from}/n'), ${n}));`;
      const files = (n) => ({ 'src/n.js': `module.exports = ${n};`, 'test/n.js': test(n) });
      const config = `setup: ${setup}\ntests: ${tests}`;
      const subject = await subjectOf({ base: { '.gitignore': 'out', ...files(1) }, head: files(2), config });
      assert.deepEqual(await failsBefore(subject), { failsBefore: ['counts'], notJudged: [] });
    });

  it('says so when the change has no test', async () => {
    const result = await failsBefore(await subjectOf({ base: FILES, head: FEATURE, config: 'tests: node --test' }));
    assert.match(result.notJudged.join(), /no tests of its own/);
  });
});
