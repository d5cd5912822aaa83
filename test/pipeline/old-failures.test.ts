import assert from 'node:assert/strict';
import { resolve } from 'node:path';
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
    assert.deepEqual([gate, reason.includes('stopped before its later steps')], ['tests', true], reason);
  });

  it('block where the runner stops at the first of them, and so never sees what the change broke', async () => {
    const files = {
      'package.json': manifest(`${resolve('node_modules/.bin/mocha')} --bail`),
      'test/age.test.js': suite({ loads: 'true', offline: 'false', 'a child': '!isAdult(3)' }).replace(/= .*/, '= it;'),
      '.lineclear/config.yml': 'version: 1\nsandbox: false\ntests: npm test\nknown_failures: [offline]\n',
    };
    const { gate, reason } = await proved(files, { 'src/age.js': 'module.exports = () => true;\n' });
    assert.deepEqual([gate, reason.includes('stop at its first failure')], ['tests', true], reason);
  });

  it('leave a passing test of a like name to notice faults', async () => {
    const tests = suite({ limit: 'false', 'age: limit': 'isAdult(18) && !isAdult(17)' });
    const { status, reason, unproved } = await proved({ 'test/age.test.js': tests }, TIDIED);
    assert.deepEqual([status, unproved.filter(({ fault }) => !fault.includes('as before'))], ['clear', []], reason);
  });

  it('block with a config, which is told the entry that sets them aside', async () => {
    const { gate, reason } = await proved({ '.lineclear/config.yml': 'version: 1\ntests: npm test\n' }, TIDIED);
    assert.equal(gate, 'tests');
    assert.match(reason, /fail on the base too.*\n\s*known_failures:\n\s+- "needs another Node"/);
  });
});
