import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { execa } from 'execa';
import { tempFolder, writeFiles } from '../support/repo';

async function mocha(files) {
  const cwd = tempFolder('suite');
  writeFiles(cwd, files);
  const flags = ['--parallel', '--jobs', '2', '--fail-zero', '--reporter', resolve('test/support/reporter.cjs')];
  const { stdout, exitCode } = await execa(resolve('node_modules/.bin/mocha'), [...flags, '*.js'], {
    cwd,
    reject: false,
  });
  return [stdout.split('\n').at(-1), exitCode];
}

describe("the last line of this project's tests", () => {
  const passes = "it('passes', () => {});";

  it('counts no failure when the exit code is 0', async () => {
    assert.deepEqual(await mocha({ 'a.js': passes, 'b.js': passes }), ['2 passed, 0 failed', 0]);
  });

  it('counts a failed test, a file that does not load and a file without a test', async () => {
    const files = { 'a.js': passes, 'b.js': "it('fails', () => { throw new Error(); });", 'c.js': '(', 'd.js': '' };
    assert.deepEqual(await mocha(files), ['1 passed, 3 failed', 3]);
  });
});
