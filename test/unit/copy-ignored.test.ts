import assert from 'node:assert/strict';
import { lstatSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { copyIgnored } from '../../server/src/adapters/git/copy-ignored';
import { tempFolder, writeFiles } from '../support/repo';

describe('what `copy` names', () => {
  it('keeps its inner links, and has none that leads back out', async () => {
    const root = tempFolder();
    writeFiles(root, { 'modules/tool/main.js': 'tool', 'outside.txt': 'outside' });
    symlinkSync(join('tool', 'main.js'), join(root, 'modules/bin'));
    symlinkSync(join('..', 'outside.txt'), join(root, 'modules/out'));
    symlinkSync(join(root, 'modules/tool/main.js'), join(root, 'modules/absolute'));
    symlinkSync(join(root, 'gone'), join(root, 'modules/dead'));
    await copyIgnored(join(root, 'modules'), join(root, 'copy'));
    assert.equal(realpathSync(join(root, 'copy/bin')), join(root, 'copy/tool/main.js'));
    for (const name of ['out', 'absolute']) assert.ok(lstatSync(join(root, 'copy', name)).isFile());
    assert.equal(readFileSync(join(root, 'copy/out'), 'utf8'), 'outside');
    assert.equal(lstatSync(join(root, 'copy/dead'), { throwIfNoEntry: false }), undefined);
  });
});
