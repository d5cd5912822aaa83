import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { lineclear } from '../support/cli';
import { makeRepo, tempFolder } from '../support/repo';

const test = (body) =>
  `const { test } = require('node:test');\nconst assert = require('node:assert');\ntest('adds', () => { ${body} });\n`;

function project({
  config = 'additive: { register: [src/index.js] }',
  body = "assert.equal(require('../src').add(1, 2), 3);",
} = {}) {
  return makeRepo({
    '.lineclear/config.yml': `version: 1\nsource: [src]\ntests: node --test\nsandbox: false\n${config}\n`,
    'src/index.js': "module.exports = {\n  add: require('./add'),\n};\n",
    'src/add.js': 'module.exports = (a, b) => a + b;\n',
    'test/add.test.js': test(body),
  });
}
const named = (stdout, wanted) =>
  JSON.parse(stdout)
    .filter(({ outcome }) => outcome === wanted)
    .map(({ fault }) => fault);

describe('lineclear drill', function () {
  this.timeout(120_000);

  it("shows each gate catching its fault, and touches nothing of the user's", async () => {
    const { root: cwd, git, commit, write } = project();
    await lineclear(['init', '--yes'], { cwd });
    commit();
    write({ 'src/add.js': 'unfinished work' });
    const state = () => [git('status', '--porcelain'), git('for-each-ref'), git('count-objects'), git('diff')];
    const [before, home] = [state(), tempFolder()];
    const { stdout, stderr, exitCode } = await lineclear(['drill', '--json'], { cwd, env: { LINECLEAR_HOME: home } });
    assert.equal(exitCode, 0, stderr);
    assert.equal(named(stdout, 'caught').length, 10);
    const detail = (name) => JSON.parse(stdout).find(({ fault }) => fault === name).detail;
    assert.match(detail('a false receipt'), /wrong-receipt/);
    assert.match(detail('a loosened config'), /always protected/);
    assert.match(stderr, /is always protected \(Lineclear's own files\)\.\n/);
    assert.match(detail('a silenced suite'), /add\.test\.js/);
    assert.match(detail('a weak check'), /every check still passes/);
    assert.deepEqual(state(), before);
    for (const folder of ['drills', 'checkouts/drills']) assert.deepEqual(readdirSync(join(home, folder)), []);
  });

  it('reports what a loose config and empty tests miss', async () => {
    const { root: cwd } = project({ config: 'additive: { edit: [src] }', body: 'assert.ok(true);' });
    const { stdout, stderr, exitCode } = await lineclear(['drill', '--json'], { cwd });
    assert.equal(exitCode, 1, stderr);
    assert.deepEqual(named(stdout, 'missed'), ['an edited protected file', 'broken source']);
    assert.deepEqual(named(stdout, 'not-applicable'), ['logic passed off as a registration', 'a lost human gate']);
    assert.match(stderr, /MISSED +tests +broken source.*\n +No test noticed/);
  });

  it('refuses a red base, where every fault would look caught', async () => {
    const { stderr, exitCode } = await lineclear(['drill'], { cwd: project({ body: 'assert.fail();' }).root });
    assert.equal(exitCode, 2);
    assert.match(stderr, /no fault planted[^]*adds[^]*correct that command/);
  });
});
