import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { proofOf } from '../../server/src/gates/mutants/proof';
import { subjectOf } from '../support/subject';

const testOf = (title, body) => `require('node:test')('${title}', () => { ${body} });\n`;

describe("the change's tests on the base's source", () => {
  it('run alone, also in a chain of scripts, and where they leave a changed line out', async () => {
    const subject = await subjectOf({
      base: { 'a.js': 'exports.a = () => 1;\n', 'other.test.js': testOf('another test', '') },
      head: {
        'a.js': 'exports.a = () => 2;\nexports.b = () => {\n  return 3;\n};\n',
        'a.test.js': testOf('is two', "require('node:assert').equal(require('./a').a(), 2);"),
      },
      config: 'sandbox: true\ntests: node --test && node a.js',
    });
    assert.deepEqual((await proofOf(subject)).proof.failsBefore, ['is two']);
    const capture = readdirSync(subject.capturePath('evidence')).find((name) => name.endsWith('base-source.log'));
    assert.doesNotMatch(readFileSync(subject.capturePath(`evidence/${capture}`), 'utf8'), /another test/);
  });
});
