import assert from 'node:assert/strict';
import { IN_SANDBOX, proofOfChange, RUNNERS } from '../support/proved';

const source = (limit) => ({ 'src/age.js': `exports.isOld = (age) =>\n  age ${limit};\n` });
const BASE = {
  ...source('> 90'),
  'test/age.test.js': "it('knows ages', () => require('assert').ok(!require('../src/age').isOld(3)));\n",
};
const proof = (more) => proofOfChange(RUNNERS.mocha, BASE, { ...source('>= 80'), ...more }, IN_SANDBOX);
const LINE = [{ file: 'src/age.js', line: 2, fault: 'with `>=` as `>`, every test still passes' }];

describe('faults that are tried while the suite runs', () => {
  it('have a checkout of their own', async () => {
    const { status, unproved, read } = await proof({
      'test/place.test.js': "it('is here', () => console.log(process.cwd()));",
    });
    assert.deepEqual([status, unproved], ['clear', LINE]);
    assert.match(read(/tests-head/).join(), /\/head$/m);
    assert.match(read(/mutant-tests/).join(), /\/spare$/m);
  });

  it('are ended where the whole suite hangs on one', async () => {
    const hangs = "it('waits for 80', () => { while (!require('../src/age').isOld(80)); });";
    const before = { ...BASE, ...source('> 79'), 'test/old.test.js': hangs };
    const { status, unproved } = await proofOfChange(RUNNERS.mocha, before, source('>= 80'), IN_SANDBOX);
    assert.deepEqual([status, unproved.filter(({ fault }) => fault.includes('`>=` as `>`'))], ['clear', []]);
  });

  it('are dropped when the suite fails, before it runs again', async () => {
    const {
      gate,
      unproved = [],
      labels,
    } = await proof({ 'test/red.test.js': "it('fails', () => { throw new Error('no'); });" });
    assert.deepEqual([gate, unproved, labels.at(-1)], ['tests', [], 'tests-head-again']);
  });
});
