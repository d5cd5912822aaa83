import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { IN_SANDBOX, proofOfChange, RUNNERS } from '../support/proved';
import { tempFolder } from '../support/repo';
import { itInFull } from '../support/table';

const kinds = (...names) => ({ 'src/kinds.js': `exports.kinds = ${JSON.stringify(names)};\n` });
const FOR_EACH_KIND = "for (const kind of require('../src/kinds').kinds) it(`knows ${kind}`, () => {});";
const NO_FAULTS = { budget: { mutants_seconds: 0 } };
const suitesIn = ({ labels }) => labels.filter((label) => label.startsWith('tests-')).sort();

const proof = (tests, test, change, config) =>
  proofOfChange(tests, { ...kinds('cat', 'dog'), 'test/kinds.test.js': test }, change, { ...NO_FAULTS, ...config });

describe("the list of the base's tests, in a proof", () => {
  for (const [name, tests, config] of [
    ['mocha', RUNNERS.mocha, IN_SANDBOX],
    ['jest', RUNNERS.jest, {}],
    ['vitest', RUNNERS.vitest, {}],
  ]) {
    it(`stands in for their run under ${name}, once for each base`, async () => {
      const first = await proof(tests, FOR_EACH_KIND, kinds('cat', 'dog', 'eel'), config);
      assert.deepEqual([first.status, suitesIn(first)], ['clear', ['tests-base-listed', 'tests-head']]);
      assert.deepEqual(suitesIn(await first.again()), ['tests-head']);
    });

    it(`has them run under ${name} before a lost one blocks`, async () => {
      const lost = await proof(tests, FOR_EACH_KIND, kinds('cat', 'eel'), config);
      assert.deepEqual([lost.gate, suitesIn(lost)], ['tests', ['tests-base', 'tests-base-listed', 'tests-head']]);
      assert.match(lost.reason, /knows dog/);
    });
  }

  it('holds the tests that a hook adds', async () => {
    const test = `before(() => void describe('late', () => { ${FOR_EACH_KIND} }));\nit('starts', () => {});`;
    assert.match((await proof(RUNNERS.mocha, test, kinds('cat', 'eel'))).reason, /knows dog/);
  });

  it('runs no test but one that may skip itself', async () => {
    const ran = join(tempFolder(), 'ran');
    const notes = `it('notes', () => { if (require('../src/kinds').kinds.length === 2) require('fs').writeFileSync(${JSON.stringify(ran)}, ''); });`;
    const result = await proof(RUNNERS.mocha, `${notes}\nit('skips', function () { this.skip(); });`, kinds('cat'));
    assert.deepEqual([result.status, suitesIn(result)], ['clear', ['tests-base-listed', 'tests-head']]);
    assert.ok(!existsSync(ran));
  });

  it('does not stand for a test that only it skips', async () => {
    const [makes, uses] = [
      "let id;\nit('makes', () => { id = 1; });\n",
      "it('uses', function () { if (!id) this.skip(); });\n",
    ];
    for (const left of ['', uses.replace('it(', 'it.skip(')])
      assert.match((await proof(RUNNERS.mocha, makes + uses, { 'test/kinds.test.js': makes + left })).reason, /uses/);
  });

  it('ends though a test would have closed what a hook opened', async () => {
    const test =
      "let timer;\nbefore(() => { timer = setInterval(() => {}, 1000); });\nit('closes', () => clearInterval(timer));";
    assert.deepEqual(suitesIn(await proof(RUNNERS.mocha, test, kinds('cat'))), ['tests-base-listed', 'tests-head']);
  });

  it('does not block the removal of a test that failed on the base', async () => {
    const test = `${FOR_EACH_KIND}\nit('fails', () => { throw new Error('no'); });`;
    assert.equal((await proof(RUNNERS.mocha, test, { 'test/kinds.test.js': FOR_EACH_KIND })).status, 'clear');
  });

  itInFull('gives way to their run where files cannot share their modules', async () => {
    const once = "it('is first', () => { expect(globalThis.isSet).toBeUndefined(); globalThis.isSet = true; });";
    const files = { ...kinds('cat'), 'test/a.test.js': once, 'test/b.test.js': once };
    const result = await proofOfChange(`${RUNNERS.vitest} --no-file-parallelism`, files, kinds('dog'), NO_FAULTS);
    assert.deepEqual([result.status, suitesIn(result)], ['clear', ['tests-base', 'tests-base-listed', 'tests-head']]);
  });
});
