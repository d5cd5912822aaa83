import assert from 'node:assert/strict';
import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { isInstalledAlready } from '../../server/src/app/init/installed';
import { commitTree } from '../../server/src/repo/commit-tree';
import { lineclear } from '../support/cli';
import { makeRepo } from '../support/repo';

const NOTE = 'node_modules/.package-lock.json';
const lockOf = (version, more = {}) =>
  JSON.stringify({ lockfileVersion: 3, packages: { 'node_modules/two': { version, integrity: 'sha512-a' }, ...more } });
const manifestOf = (scripts = {}) =>
  JSON.stringify({ scripts: { test: 'node --test', ...scripts }, dependencies: { two: '1.0.0' } });

function installed({ base = {}, head = {}, disk = {} } = {}) {
  const repo = makeRepo({
    '.gitignore': 'node_modules\n',
    'package.json': manifestOf(),
    'package-lock.json': lockOf('1.0.0', { 'node_modules/mac-only': { version: '1.0.0', optional: true } }),
    'a.test.js': "require('node:test')('two', () => require('node:assert').equal(require('two'), 2));\n",
    ...base,
  });
  const commit = repo.commit({ 'notes.txt': 'New.\n', ...head });
  repo.write({ 'node_modules/two/index.js': 'module.exports = 2;\n' });
  repo.write({ [NOTE]: lockOf('1.0.0'), 'node_modules/.cache/later': '', ...disk });
  const trees = [repo.first, commit].map((one) => commitTree({ root: repo.root, prefix: '' }, one));
  return { root: repo.root, serves: () => isInstalledAlready(repo.root, 'npm ci', ...trees) };
}

describe("the user's own node_modules, in a proof with no config,", () => {
  it('is copied where it holds just what the lock names', async () => {
    const { stdout, exitCode } = await lineclear(['prove', 'HEAD'], { cwd: installed().root });
    assert.equal(exitCode, 0, stdout);
    assert.match(stdout, /setup `npm ci`.*so it was copied instead[^]*1 test passed/);
  });

  const others = {
    'holds another version': { disk: { [NOTE]: lockOf('0.9.0') } },
    'holds one more package': { disk: { [NOTE]: lockOf('1.0.0', { 'node_modules/.cache': { version: '1.0.0' } }) } },
    'has no note of npm': { disk: { [NOTE]: '' } },
    'would not serve the base': {
      base: { 'package-lock.json': lockOf('0.9.0') },
      head: { 'package-lock.json': lockOf('1.0.0') },
    },
    'is not all that an install makes': { base: { 'package.json': manifestOf({ prepare: 'node build.js' }) } },
  };
  for (const [name, files] of Object.entries(others))
    it(`is not where it ${name}`, async () => assert.equal(await installed(files).serves(), false));

  it('is not where a package was edited or removed since', async () => {
    const [edited, removed] = [installed(), installed()];
    utimesSync(join(edited.root, 'node_modules/two/index.js'), new Date(), new Date(Date.now() + 5000));
    rmSync(join(removed.root, 'node_modules/two'), { recursive: true });
    assert.deepEqual([await edited.serves(), await removed.serves()], [false, false]);
  });
});
