import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lineclear } from '../support/cli';
import { makeRepo } from '../support/repo';

const TEST = `const { test } = require('node:test');
const assert = require('node:assert');
test('adds', () => assert.equal(require('../src/add')(1, 2), 3));
`;
const PROJECT = {
  'package.json': '{ "scripts": { "test": "node --test" } }',
  '.gitignore': 'ignored.js\n',
  'src/add.js': 'module.exports = (a, b) => a + b;\n',
  'src/old.js': '// Not used.\n',
  'test/add.test.js': TEST,
};
const KEY = `const key = 'ghp_${'aB3xK9mQ2'.repeat(4)}';\n`;

async function prove(cwd, ...args) {
  const { stdout, stderr, exitCode } = await lineclear(['prove', '--json', ...args], { cwd });
  return { ...JSON.parse(stdout), stderr, exitCode };
}

describe('lineclear prove --working-tree', () => {
  it('clears an ordinary edit in a project with no config, says what it used, and changes nothing', async () => {
    const { root, git, write } = makeRepo(PROJECT);
    write({ 'src/sum.js': 'module.exports = (a, b) => 0;\n' });
    git('add', 'src/sum.js');
    write({
      'src/sum.js': 'module.exports = (a, b) => b + a;\n',
      'src/add.js': "module.exports = require('./new one');\n",
      'src/new one.js': "module.exports = require('./sum');\n",
      'src/old.js': null,
      'ignored.js': KEY,
    });
    const seen = () => [
      readFileSync(join(root, '.git/index')),
      git('--no-optional-locks', 'status', '--porcelain', '--ignored'),
      git('for-each-ref'),
      git('count-objects'),
    ];
    const before = seen();
    const { status, reason, record, stderr } = await prove(root, '--working-tree');
    assert.equal(status, 'clear', reason);
    assert.match(stderr, /no config.*init.*tests `npm test`/);
    assert.match(readFileSync(join(record, 'change.diff'), 'utf8'), /src\/old\.js\ndeleted file/);
    assert.deepEqual(seen(), before);
  });

  it("judges a branch's commits along with what is not committed", async () => {
    const { root, git, write, commit } = makeRepo(PROJECT);
    git('checkout', '-q', '-b', 'work');
    commit({ 'src/key.js': KEY });
    write({ 'notes.txt': 'More.\n' });
    assert.equal((await prove(root, '--working-tree')).gate, 'secrets');
  });

  it('keeps the tests of the base when the change leaves none to be found', async () => {
    const { root, write } = makeRepo(PROJECT);
    write({ 'package.json': '{}', 'test/add.test.js': null });
    const { gate, exitCode } = await prove(root, '--working-tree');
    assert.deepEqual([gate, exitCode], ['tests', 1]);
  });

  it('takes the project that `init` would, in a repository with several', async () => {
    const inFolder = Object.entries(PROJECT).map(([path, text]) => [`one/${path}`, text]);
    const { root, write } = makeRepo({ ...Object.fromEntries(inFolder), 'two/package.json': '{}' });
    write({ 'one/src/add.js': 'module.exports = (a, b) => a - b;\n' });
    assert.equal((await prove(join(root, 'one/src'), '--working-tree')).gate, 'tests');
  });

  it('annotates an unproved line in GitHub Actions, apart from the JSON', async () => {
    const { root: cwd, write } = makeRepo(PROJECT);
    write({ 'src/add.js': 'module.exports = (a, b) => {\n  if (a >= 50) return 0;\n  return a + b;\n};\n' });
    const env = { GITHUB_ACTIONS: 'true' };
    const { stdout, stderr } = await lineclear(['prove', '--working-tree', '--json'], { cwd, env });
    assert.equal(JSON.parse(stdout).status, 'clear');
    assert.match(stderr, /^::warning file=src\/add\.js,line=2,/m);
  });

  it('refuses a clean tree, and a commit beside the flag', async () => {
    const { root: cwd } = makeRepo(PROJECT);
    const clean = await lineclear(['prove', '--working-tree'], { cwd });
    assert.deepEqual([clean.exitCode, /changes nothing against main/.test(clean.stderr)], [2, true]);
    const both = await lineclear(['prove', 'HEAD', '--working-tree'], { cwd });
    assert.deepEqual([both.exitCode, /not both/.test(both.stderr)], [2, true]);
  });
});
