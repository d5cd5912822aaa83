// The branches for macOS and Windows, as far as Linux can stand in. This is no run on those systems.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fromFolder } from '../../server/src/gates/tests/run-tests';
import { identify, isAlive } from '../../server/src/record/process';
import { resolveProgram } from '../../server/src/system/programs';
import { tempFolder } from '../support/repo';

function as(platform, look) {
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  try {
    return look();
  } finally {
    Object.defineProperty(process, 'platform', { value: real });
  }
}

describe('Linux standing in for another system', () => {
  it('knows a live process from a dead one, and on macOS from a later one with its id', async () => {
    const child = spawn('cat');
    const ids = ['darwin', 'win32'].map((platform) => [platform, as(platform, () => identify(child.pid))]);
    const alive = (change) => ids.map(([platform, id]) => as(platform, () => isAlive({ ...id, ...change })));
    const [now, renamed, [later]] = [{}, { host: 'elsewhere' }, { since: 'Mon Jan  1 00:00:00 2001' }].map(alive);
    child.stdin.end();
    await once(child, 'exit');
    assert.deepEqual([now, renamed, later, alive({})], [[true, true], [true, false], false, [false, false]]);
  });

  it('starts a program on Windows by its whole path, from no relative folder of PATH', () => {
    const folder = tempFolder('bin');
    writeFileSync(join(folder, 'mocha'), '', { mode: 0o755 });
    const PATH = ['node_modules/.bin', `"${folder}"`].join(delimiter);
    const found = as('win32', () => ['mocha', 'tools/agent', 'absent'].map((name) => resolveProgram(name, PATH)));
    assert.deepEqual(found, [join(folder, 'mocha'), 'tools/agent', 'absent']);
  });

  it('names a test alike, however Windows spells its folder', () => {
    const printed = ['C:\\lc\\head\\a.js', 'C:/lc/head/a.js', 'C:\\\\lc\\\\head\\\\a.js'];
    assert.deepEqual(new Set(printed.map((path) => fromFolder('C:\\lc\\head', path))), new Set(['a.js']));
  });
});
