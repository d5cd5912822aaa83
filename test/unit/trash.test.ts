import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { throwAway } from '../../server/src/adapters/trash';
import { tempFolder, writeFiles } from '../support/repo';
import { until } from '../support/until';

describe('throwing a large folder away', () => {
  const home = process.env.LINECLEAR_HOME;
  after(() => (home === undefined ? delete process.env.LINECLEAR_HOME : (process.env.LINECLEAR_HOME = home)));

  it('frees its place at once, follows no link, and takes along only what an earlier remover left', async () => {
    const state = (process.env.LINECLEAR_HOME = tempFolder('state'));
    const [large, own, trash] = ['large', 'own', 'trash'].map((name) => join(state, name));
    writeFiles(state, { 'own/kept.txt': '', 'large/locked/a': '' });
    writeFiles(large, Object.fromEntries(Array.from({ length: 600 }, (_, name) => [name, ''])));
    symlinkSync(own, join(large, 'link'));
    chmodSync(join(large, 'locked'), 0o500);
    for (const name of [`1000-${randomUUID()}`, '2019-photos']) mkdirSync(join(trash, name), { recursive: true });
    await throwAway(large);
    assert.equal(existsSync(large), false);
    await until(() => readdirSync(trash).length < 2);
    assert.deepEqual(readdirSync(trash), ['2019-photos']);
    assert.deepEqual(readdirSync(own), ['kept.txt']);
  });
});
