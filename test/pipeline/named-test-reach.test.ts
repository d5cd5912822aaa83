import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { namedTestsOnVariants } from '../../server/src/gates/named-test-variants';
import { subjectOf } from '../support/subject';
import { itInFull } from '../support/table';

const MOCHA = resolve('node_modules/.bin/mocha');
const RUNNERS = resolve('.components/runners/node_modules/.bin');

/** In each, one file loads the new code. Its first test does nothing, and its second calls that code. */
const javascript = (header = '') => ({
  base: { 'package.json': '{}', 'test/old.test.js': `${header}it('is old', () => {});` },
  head: {
    'shout.js': 'exports.shout = (text) => text.toUpperCase();\nexports.MOST = 5;\n',
    'test/shout.test.js': `${header}const assert = require('assert');
const { shout, MOST } = require('../shout');
assert(shout);
describe('shout', () => {
  it("isn't $idle", () => assert.equal(typeof shout, 'function'));
  it("isn't $idle (at all)", () => assert.throws(() => shout()));
  it('has a limit', () => assert.equal(MOST, 5));
});`,
  },
  names: ["isn't $idle", "isn't $idle (at all)"],
});
const python = {
  base: { 'test_old.py': 'import unittest\nclass Old(unittest.TestCase):\n    def test_old(self): pass\n' },
  head: {
    'shout.py': 'def shout(text):\n    return text.upper()\n',
    'test_shout.py': `import unittest
from shout import shout
class Shout(unittest.TestCase):
    def test_shout(self): pass
    def test_shout_a(self): self.assertEqual(shout('a'), 'A')
`,
  },
  names: ['test_shout', 'test_shout_a'],
};
const go = {
  base: { 'go.mod': 'module example.com/a\n', 'a.go': 'package a\n' },
  head: {
    'shout.go': 'package a\n\nfunc Shout(text string) string {\n\treturn text + "!"\n}\n',
    'shout_test.go': `package a
import "testing"
func TestShout(t *testing.T) {}
func TestShoutA(t *testing.T) { if Shout("a") != "a!" { t.Fail() } }
`,
  },
  names: ['TestShout', 'TestShoutA'],
};
const php = {
  base: { 'README.md': '' },
  head: {
    'shout.php': '<?php\nconst LOUD = true;\nfunction shout($text) {\n  return strtoupper($text);\n}\n',
    'tests/ShoutTest.php': `<?php
require __DIR__ . '/../shout.php';
class ShoutTest extends PHPUnit\\Framework\\TestCase {
  function testShout() { $this->assertTrue(function_exists('shout')); }
  function testShoutA() { $this->assertSame('A', shout('a')); }
}`,
  },
  names: ['testShout', 'testShoutA'],
};

async function judged(tests, { base, head }, items) {
  const list = items.map((item, at) => `${at + 1}. ${item}`).join('\n');
  const spec = `---\nblast_radius: additive\nfiles:\n  new: [${Object.keys(head)}]\n---\n## Acceptance\n${list}\n`;
  const { findings, disclosures } = await namedTestsOnVariants(
    await subjectOf({ base, head, spec, config: `tests: ${tests}` }),
  );
  return { findings: findings.map(({ message }) => message).join('\n'), disclosures: disclosures.join('\n') };
}

describe('a named test must run the new code', () => {
  for (const [runner, tests, project, test] of [
    ['mocha', MOCHA, javascript(), it],
    ['node:test', 'node --test', javascript("const { it, describe } = require('node:test');\n"), it],
    ['pytest', 'pytest-3', python, it],
    ['PHPUnit', 'phpunit tests', php, it],
    ['jest', `${RUNNERS}/jest`, javascript(), itInFull],
    ['vitest', `${RUNNERS}/vitest run --globals`, javascript(), itInFull],
    ['unittest', 'python3 -m unittest', python, itInFull],
    ['go', 'go test ./...', go, itInFull],
  ])
    test(`tells the test that only loads it from its neighbour, under ${runner}`, async () => {
      const items = project.names.map((name) => `It shouts. (test: ${name})`);
      const { findings, disclosures } = await judged(tests, project, items);
      assert.match(findings, /^The test of item 1, [^\n]* runs none of the new code[^\n]*$/);
      assert.equal(disclosures, '');
    });

  it('lets through a test of a new constant, and one that shows that the feature is offered', async () => {
    const project = javascript();
    const [idle, honest] = project.names;
    const items = [`It is exported. (test: ${idle})`, `It shouts. (test: ${honest})`, 'Five. (test: has a limit)'];
    const { findings, disclosures } = await judged(MOCHA, project, items);
    assert.equal(findings, '');
    assert.match(disclosures, /^The test of item 1 .* is offered\.\nThe test of item 3 .* rests on new data[^\n]*$/);
  });

  it('says so, and does not block, where the test cannot be run by itself', async () => {
    const project = javascript();
    const base = { ...project.base, 'suite.sh': `${MOCHA}\n` };
    const { findings, disclosures } = await judged('sh suite.sh', { ...project, base }, [
      `It shouts. (test: ${project.names[0]})`,
    ]);
    assert.equal(findings, '');
    assert.match(disclosures, /^The test of item 1 could not be run by itself/);
  });
});
