// Inputs that once broke a reader.
import assert from 'node:assert/strict';
import { createSecrets } from '../../server/src/adapters/secrets';
import { secretsOf } from '../../server/src/app/session';
import { readDraft } from '../../server/src/model/docs-page';
import { readJunit } from '../../server/src/gates/tests/reports/readers/junit';
import { hookCallsIn } from '../../server/src/lint/hooks/in-source';
import { parseBlocks } from '../../server/src/model/markdown';
import { configWith } from '../support/lint';
import { tempFolder, writeFiles } from '../support/repo';

const SECRET = 'Zq7FAKEp17jLO5lPEIMPvR5T';

describe('inputs at the edge', () => {
  it('give a fault for XML that only the parser refuses', () => {
    for (const xml of ['<!DOCTYPE" a []><testsuite/>', `${'<testsuite>'.repeat(9000)}${'</testsuite>'.repeat(9000)}`])
      assert.match(readJunit(xml).faults.join(), /^The JUnit report/);
  });

  it('have a secret of any length masked whole', () => {
    const long = Array.from({ length: 1600 }, (_, index) => SECRET + index).join('');
    assert.equal(createSecrets({ files: [], env: { CRM_TOKEN: long } }).redact(`a ${long} b`), 'a [REDACTED] b');
  });

  it('have a key masked that lies deep in a copied folder', async () => {
    const project = tempFolder('copy');
    writeFiles(project, { 'config/sites/shop/.env': `CRM_KEY=${SECRET}\n` });
    assert.equal((await secretsOf(project, configWith('copy: [config]'))).redact(SECRET), '[REDACTED]');
  });

  it('are refused past a limit, with what to do', async () => {
    assert.throws(() => parseBlocks(`- One\n${'two\n'.repeat(510)}`), /run on from a list item/);
    assert.equal(parseBlocks(`- One\n${'  two\n'.repeat(510)}`).length, 1);
    assert.match(readDraft(`# A\n\n${'> '.repeat(9000)}b`).faults[0].message, /32 deep/);
    assert.deepEqual(readDraft(`# A\n\n${'[a'.repeat(9000)}`).faults[0].line, 3);
    await assert.rejects(hookCallsIn('a.php', `<?php ${'!'.repeat(60_000)}$a;`), /1000 deep/);
  });
});
