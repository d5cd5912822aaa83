import assert from 'node:assert/strict';
import { join } from 'node:path';
import { tempFolder } from '../support/repo';
import { CHECK_FOLDER, CHECKS, FEATURE, FILES, SPEC } from '../support/sample';
import { scriptedProject, turnsOf } from '../support/scripted';

const ON = { budget: { mutants_seconds: 240 } };
const ADULT = 'exports.isAdult = (age) => {\n  return age >= 18;\n};\n';
const nodeTest = (body, from = '../src/age') =>
  `const assert = require('node:assert');\nconst { isAdult } = require('${from}');\nrequire('node:test')('adults', () => {\n${body}\n});\n`;
const WEAK = 'assert.equal(isAdult(30), true); assert.equal(isAdult(3), false);';
const EXACT = 'assert.equal(isAdult(18), true); assert.equal(isAdult(17), false);';

/** The sample project with `files`, and `change` committed on a branch. */
function changed(change, { files = {}, config = {} } = {}) {
  const project = scriptedProject({ files: { 'test/greet.test.js': null, ...files }, config: { ...ON, ...config } });
  project.repo.git('switch', '-qc', 'change');
  project.repo.commit(change);
  return project;
}
const proved = (change, options) => changed(change, options).json(['prove']);
const placesOf = ({ unproved }) => unproved.map(({ file, line }) => `${file}:${line}`);

describe('the gate mutants, in a proof', () => {
  it('reports a boundary that no test holds, blocks only when strict, and leaves the tree alone', async () => {
    const project = changed({ 'src/age.js': ADULT, 'test/age.test.js': nodeTest(WEAK) });
    const { status, exitCode, reason, unproved } = await project.json(['prove']);
    const fault = 'with `>=` as `>`, every test still passes';
    assert.deepEqual([status, exitCode, unproved], ['clear', 0, [{ file: 'src/age.js', line: 2, fault }]]);
    assert.match(reason, /1 changed line is unproved/);

    const strict = await project.cli(['prove', '--strict']);
    assert.equal(strict.exitCode, 1);
    assert.match(strict.stdout, /by the gate mutants\.\n +src\/age\.js:2: with `>=` as `>`/);
    assert.equal(project.repo.git('status', '--porcelain', '--ignored'), '');
  });

  it('passes a fix that its test holds, strictly too', async () => {
    const files = { 'src/age.js': ADULT.replace('>=', '>'), 'test/age.test.js': nodeTest(WEAK) };
    const project = changed({ 'src/age.js': ADULT, 'test/age.test.js': nodeTest(EXACT) }, { files });
    const { status, reason, unproved, fails_before } = await project.json(['prove', '--strict']);
    assert.deepEqual(fails_before, ['adults']);
    assert.deepEqual([status, reason, unproved], ['clear', 'Every gate that applies is clear.', []]);
  });

  it('does not call a fix with no test just clear, and names the lines that nothing runs', async () => {
    const files = { 'src/age.js': ADULT, 'test/age.test.js': nodeTest(EXACT) };
    const guard = "  if (age < 0) {\n    console.warn('odd');\n    throw new Error('No age');\n  }\n  return";
    const { stdout, exitCode } = await changed({ 'src/age.js': ADULT.replace('  return', guard) }, { files }).cli([
      'prove',
    ]);
    assert.equal(exitCode, 0);
    assert.match(stdout, /clear: No gate blocks, but 2 changed lines are unproved/);
    assert.match(stdout, /src\/age\.js:2: with .*\n +src\/age\.js:4: no test runs this line\n/);
  });

  const COPY = "node -e \"fs.cpSync('src', 'out', { recursive: true })\"";
  const BUILDS = {
    'a script before the tests': {
      files: { 'package.json': JSON.stringify({ scripts: { pretest: COPY, test: 'node --test test/' } }) },
      config: { tests: 'npm test' },
    },
    setup: { config: { setup: COPY } },
  };
  for (const [name, options] of Object.entries(BUILDS))
    it(`gives no false survivor where the tests run what ${name} builds`, async () => {
      const source = 'exports.isAdult = (age) => age >= 18;\nexports.isOld = (age) => age > 80;\n';
      const body = `${EXACT} require('../out/age').isOld(1);`;
      const result = await proved({ 'src/age.js': source, 'test/age.test.js': nodeTest(body, '../out/age') }, options);
      assert.deepEqual(placesOf(result), ['src/age.js:2']);
    });

  it('lets no flaky test notice a fault', async () => {
    const count = JSON.stringify(join(tempFolder(), 'count'));
    const flaky = `const fs = require('node:fs');
require('node:test')('every other time', () => {
  fs.appendFileSync(${count}, '.');
  require('node:assert').ok(fs.statSync(${count}).size % 2);
});\n`;
    const result = await proved({ 'src/age.js': ADULT, 'test/age.test.js': nodeTest(WEAK) + flaky });
    assert.deepEqual(
      result.unproved.map(({ fault }) => fault),
      ['with `>=` as `>`, every test still passes'],
    );
  });

  it('ends a fault that hangs', async () => {
    const source =
      'exports.isAdult = (age) => {\n  const step = () => age--;\n  while (age > 18)\n    step();\n  return age === 18;\n};\n';
    const files = { 'src/age.js': source.replace('step();', 'step(1);'), 'test/age.test.js': nodeTest(WEAK) };
    const result = await proved({ 'src/age.js': source }, { files });
    assert.equal(result.status, 'clear');
    assert.doesNotMatch(JSON.stringify([result.unproved, result.not_judged]), /without `step|time limit/);
  });

  it('says what the time limit cut off, and what it has no reader or no tests for', async () => {
    const change = { 'src/age.js': ADULT, 'src/age.rb': 'puts 1\n', 'test/age.test.js': nodeTest(WEAK) };
    const late = await changed(change, { config: { budget: { mutants_seconds: 0.001 } } }).json(['prove', '--strict']);
    assert.deepEqual([late.status, late.unproved], ['clear', []]);
    assert.match(late.not_judged.join('\n'), /no reader .*`src\/age\.rb`[^]*time limit .*`src\/age\.js:2`/);

    const untested = await proved({ 'src/age.js': ADULT }, { config: { tests: 'none' } });
    assert.match(untested.not_judged.join('\n'), /no tests and no checks/);
    assert.match(untested.reason, /no test or check is seen to hold/);
  });

  it('judges Python', async () => {
    const test =
      'import unittest\nfrom src.age import is_adult\n\nclass Age(unittest.TestCase):\n    def test_adult(self):\n        self.assertTrue(is_adult(30))\n';
    const change = { 'src/age.py': 'def is_adult(age):\n    return age >= 18\n', 'test_age.py': test };
    assert.deepEqual(placesOf(await proved(change, { config: { tests: 'python3 -m unittest' } })), ['src/age.py:2']);
  });

  it('judges Go, where a fault that does not compile proves nothing', async () => {
    const test =
      'package age\n\nimport "testing"\n\nfunc TestAdult(t *testing.T) {\n\tif !IsAdult(30) || Size() != 2 {\n\t\tt.Fail()\n\t}\n}\n';
    const source =
      'package age\n\nfunc IsAdult(age int) bool {\n\treturn age >= 18\n}\n\nfunc Size() int8 {\n\treturn len8(127)\n}\n';
    const files = { 'go.mod': 'module age\n', 'size.go': 'package age\n\nfunc len8(int8) int8 { return 2 }\n' };
    const result = await proved(
      { 'age.go': source, 'age_test.go': test },
      { files, config: { tests: 'go test -v ./...' } },
    );
    assert.deepEqual(placesOf(result), ['age.go:4']);
    assert.ok(result.not_judged.includes('No fault compiles on `age.go:8`.'), result.not_judged);
  });

  it('lets the check of an earlier feature notice a fault', async () => {
    const earlier =
      "const { isAdult } = require(process.cwd() + '/src/age');\nconst assert = require('node:assert');\n";
    const files = {
      'src/age.js': ADULT.replace('>= 18', '> 17'),
      '.lineclear/checks/age/1.js': `${earlier}${EXACT}\nconsole.log('18\\nOK');\n`,
    };
    const { unproved } = await proved({ 'src/age.js': ADULT }, { files, config: { tests: 'none' } });
    assert.deepEqual(
      unproved.map(({ fault }) => fault),
      ['with this line as before the change (`return age > 17;`), every check still passes'],
    );
  });

  it('judges PHP', async () => {
    const test = `<?php\nrequire __DIR__ . '/../src/age.php';\nclass AgeTest extends PHPUnit\\Framework\\TestCase {\n  function testAdult() { $this->assertTrue(is_adult(30)); }\n}\n`;
    const change = {
      'src/age.php': '<?php\nfunction is_adult($age) {\n  return $age >= 18;\n}\n',
      'tests/AgeTest.php': test,
    };
    assert.deepEqual(placesOf(await proved(change, { config: { tests: 'phpunit tests' } })), ['src/age.php:3']);
  });
});

describe('the gate mutants, in a run', () => {
  const trimming = { ...FEATURE, 'src/formats/shout.js': 'module.exports = (text) => text.toUpperCase().trim();\n' };
  const implement = [{ files: trimming, say: 'Added the format.' }];
  const weak = { files: CHECKS, say: 'Wrote both checks.' };

  it('passes honest work at the first go', async () => {
    const { status, unproved, record } = await scriptedProject({ config: ON }).run();
    assert.deepEqual(
      [status, unproved, turnsOf(record)],
      ['pr_opened', [], ['scope', 'implement', 'verify', 'review']],
    );
  });

  const TESTS = 'test/greet.test.js';
  const testing = (...pairs) => ({
    [TESTS]: `${FILES[TESTS]}test('is tidy', () => {\n${pairs.map(([given, text]) => `  assert.equal(greet(${given}), '${text}');\n`).join('')}});\n`,
  });

  it('sends a survivor to the implementer, where its tests prove the items', async () => {
    const spec = SPEC.replace('in capitals.', 'in capitals. (test: is tidy)').replace(
      '  register:',
      `  edit: [${TESTS}]\n$&`,
    );
    const script = {
      scope: [{ say: spec }],
      implement: ["'a', 'shout'", "'a ', 'shout'"].map((given) => ({
        files: { ...trimming, ...testing([given, 'HELLO, A']) },
        say: 'Built.',
      })),
      verify: [{ files: { [`${CHECK_FOLDER}/2.js`]: CHECKS[`${CHECK_FOLDER}/2.js`] }, say: 'Checked.' }],
    };
    const { status, unproved, record, stderr } = await scriptedProject({ config: ON, script }).run();
    assert.deepEqual([status, unproved], ['pr_opened', []], stderr);
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'implement', 'review']);
  });

  it("sends a fix's survivor to the verifier, who wrote its test", async () => {
    const spec = `---\nkind: fix\nblast_radius: edit\nfiles:\n  edit: [src/greet.js, ${TESTS}]\n---\n# Tidy the name\n\n## Acceptance\n1. A name is tidied. (test: is tidy)\n`;
    const source = FILES['src/greet.js'].replace('+ name', '+ name.trim().toLowerCase()');
    const script = {
      scope: [{ say: spec }],
      verify: ["' a'", "' A'"].map((given) => ({ files: testing([given, 'Hello, a']), say: 'Reproduced.' })),
      implement: [{ files: { 'src/greet.js': source }, say: 'Fixed.' }],
    };
    const result = await scriptedProject({ config: ON, script }).json(['run', 'shout', '--allow-edits']);
    assert.deepEqual(
      [result.status, result.unproved, result.fails_before],
      ['pr_opened', [], ['is tidy']],
      result.stderr,
    );
    assert.deepEqual(turnsOf(result.record), ['scope', 'verify', 'implement', 'verify', 'review']);
  });

  it('sends a survivor to the verifier only once, and then tells the reviewer', async () => {
    const review = [{ say: '{ "verdict": "approve", "findings": [] }', hears: ['without `.trim()`'] }];
    const result = await scriptedProject({
      config: { ...ON, attempts: 3 },
      script: { implement, verify: [weak, { ...weak, hears: ['without `.trim()`'] }], review },
    }).run();
    assert.deepEqual([result.status, placesOf(result)], ['pr_opened', ['src/formats/shout.js:1']]);
    assert.deepEqual(turnsOf(result.record), ['scope', 'implement', 'verify', 'verify', 'review']);
  });
});
