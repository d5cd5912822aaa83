import assert from 'node:assert/strict';
import { lineclear } from '../support/cli';
import { makeRepo } from '../support/repo';
import { pullRequestOf } from '../support/scripted';

const suite = (tests) =>
  `const test = require('node:test');\nconst assert = require('node:assert');\nconst isAdult = require('../src/age');\n${Object.entries(
    tests,
  )
    .map(([name, claim]) => `test('${name}', () => assert.ok(${claim}));\n`)
    .join('')}`;
const manifest = (test) => JSON.stringify({ name: 'age', scripts: { test } });
const PROJECT = {
  'package.json': manifest('node --test'),
  'src/age.js': 'module.exports = (age) => {\n  return age > 17;\n};\n',
  'test/age.test.js': suite({ 'needs another Node': 'false', 'an adult': 'isAdult(30)', 'a child': '!isAdult(3)' }),
};
const TIDIED = { 'src/age.js': 'module.exports = (age) => {\n  return age >= 18;\n};\n' };

async function proved(files, change) {
  const { root, write } = makeRepo({ ...PROJECT, ...files });
  write(change);
  return JSON.parse((await lineclear(['prove', '--working-tree', '--json'], { cwd: root })).stdout);
}

describe('tests that fail on the base too', () => {
  it('are set aside with no config, and faults are still tried', async () => {
    const { status, reason, unproved, record } = await proved({}, TIDIED);
    assert.equal(status, 'clear', reason);
    assert.match(unproved[0].fault, /with `>=` as `>`/);
    assert.match(pullRequestOf(record), /Set aside: `needs another Node` fails, and did on the base/);
  });

  it('hide no test that newly fails', async () => {
    const { gate, reason } = await proved({}, { 'src/age.js': 'module.exports = () => true;\n' });
    assert.equal(gate, 'tests');
    assert.match(reason, /1 test failed: `a child`/);
  });

  it('block where they keep another suite from running', async () => {
    const files = {
      'package.json': manifest('node --test test && node --test more'),
      'more/a.test.js': suite({ a: '1' }),
    };
    const { gate, reason } = await proved(files, TIDIED);
    assert.deepEqual([gate, reason.includes('what follows `&&` did not run')], ['tests', true], reason);
  });

  it('block with a config, which is told the entry that sets them aside', async () => {
    const { gate, reason } = await proved({ '.lineclear/config.yml': 'version: 1\ntests: npm test\n' }, TIDIED);
    assert.equal(gate, 'tests');
    assert.match(reason, /fail on the base too.*\n\s*known_failures:\n\s+- "needs another Node"/);
  });
});
