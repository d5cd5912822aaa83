import assert from 'node:assert/strict';
import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { throwAway } from '../../server/src/adapters/trash';
import { tempFolder, writeFiles } from '../support/repo';
import { until } from '../support/until';

describe('throwing a large folder away', () => {
  const home = process.env.LINECLEAR_HOME;
  after(() => (home === undefined ? delete process.env.LINECLEAR_HOME : (process.env.LINECLEAR_HOME = home)));

  it('frees its place at once, follows no link, and takes along what an earlier remover left', async () => {
    const state = (process.env.LINECLEAR_HOME = tempFolder('state'));
    const [large, own, trash] = ['large', 'own', 'trash'].map((name) => join(state, name));
    writeFiles(state, { 'own/kept.txt': '', 'large/locked/a': '' });
    writeFiles(large, Object.fromEntries(Array.from({ length: 600 }, (_, name) => [name, ''])));
    symlinkSync(own, join(large, 'link'));
    chmodSync(join(large, 'locked'), 0o500);
    mkdirSync(join(trash, '1000-old'), { recursive: true });
    await throwAway(large);
    assert.equal(existsSync(large), false);
    await until(() => readdirSync(trash).length === 0);
    assert.deepEqual(readdirSync(own), ['kept.txt']);
  });
});
