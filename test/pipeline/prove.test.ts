import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lineclear } from '../support/cli';
import { makeRepo } from '../support/repo';
import { CHECKS, FEATURE, FILES, SPEC } from '../support/sample';
import { AGENT_FILES, pullRequestOf, scriptedProject } from '../support/scripted';

const WHOLE = { ...FEATURE, ...CHECKS, '.lineclear/specs/shout.md': SPEC };

function onBranch(files, options) {
  const project = scriptedProject(options);
  project.repo.git('checkout', '-q', '-b', 'work');
  const config = () => readFileSync(join(project.cwd, '.lineclear/config.yml'), 'utf8');
  return { ...project, head: project.repo.commit(typeof files === 'function' ? files(config()) : files) };
}

describe('lineclear prove', () => {
  it('clears an honest commit that a person wrote, whatever is uncommitted', async () => {
    const project = onBranch(WHOLE);
    project.repo.write({ 'src/formats/shout.js': 'broken(' });
    const { status, exitCode, head, branch, record, reason } = await project.json(['prove']);
    assert.deepEqual([status, exitCode, head, branch], ['clear', 0, project.head, null], reason);
    assert.match(pullRequestOf(record), /hollow fails/);
  });

  it('does not judge by a linter that fails on the base too, unless a config names it', async () => {
    const scripts = { lint: 'exit 1', typecheck: 'node --check a.js', test: 'node --test' };
    const test = "require('node:test')('runs', () => {});\n";
    const repo = makeRepo({ 'package.json': JSON.stringify({ scripts }), 'a.js': '', 'test/a.test.js': test });
    const prove = async (source) => {
      repo.write({ 'a.js': source });
      return JSON.parse((await lineclear(['prove', '--working-tree', '--json'], { cwd: repo.root })).stdout);
    };
    const { status, reason, not_judged } = await prove('// Nothing yet.\n');
    assert.equal(status, 'clear', reason);
    assert.match(not_judged.join(), /`npm run lint` fails on the base too/);
    const broken = await prove('broken(');
    assert.deepEqual([broken.gate, /run lint/.test(broken.reason)], ['static', false], broken.reason);
    assert.equal((await onBranch(FEATURE, { config: { static: ['false'] } }).json(['prove'])).gate, 'static');
  });

  it('blocks on a new complaint of such a linter, and not on an old one that has moved', async () => {
    const lint = `for (const file of ['a.js', 'b.js'].filter(require('fs').existsSync))
  require('fs').readFileSync(file, 'utf8').split('\\n').forEach((text, at) => {
    if (text.startsWith('var ')) console.log(require('path').resolve(file) + ':' + (at + 1) + ':1: Unexpected var');
  });
process.exit(1);`;
    const repo = makeRepo({
      'package.json': JSON.stringify({ scripts: { lint: 'node lint.js', test: 'node --test' } }),
      'lint.js': lint,
      'a.js': 'var a;\nvar b;\n',
      'test/a.test.js': "require('node:test')('runs', () => {});\n",
    });
    const prove = async (files) => {
      repo.write(files);
      return JSON.parse((await lineclear(['prove', '--working-tree', '--json'], { cwd: repo.root })).stdout);
    };
    const moved = await prove({ 'a.js': '\n\nvar a, c;\n', 'b.js': 'var b;\n' });
    assert.equal(moved.status, 'clear', moved.reason);
    const { gate, reason } = await prove({ 'a.js': '\nvar a;\n', 'b.js': '\nvar other;\n' });
    assert.equal(gate, 'static');
    assert.match(reason, /b\.js:2: .* is new: Unexpected var/);
  });

  it('takes a spec from anywhere', async () => {
    const project = onBranch({
      ...FEATURE,
      ...CHECKS,
      'plans/idea.md': SPEC.replace('---\n', '---\nrequest: shout\n'),
    });
    const { status, reason, record } = await project.json(['prove', '--spec', 'plans/idea.md', '--base', 'main']);
    assert.equal(status, 'clear', reason);
    assert.match(pullRequestOf(record), /`evidence` \| clear/);
  });

  it('says what it did not judge when there is no spec', async () => {
    const { stdout, exitCode } = await onBranch({ 'src/greet.js': `// Greets.\n${FILES['src/greet.js']}` }).cli([
      'prove',
    ]);
    assert.equal(exitCode, 0, stdout);
    assert.match(stdout, /purpose are not judged[^]*✓ tests/);
  });

  it('does not take a corrected word in an old spec for a new feature', async () => {
    const project = onBranch({ '.lineclear/specs/shout.md': `${SPEC}\n` }, { files: WHOLE, config: { tests: 'none' } });
    const { stdout, exitCode } = await project.cli(['prove']);
    assert.deepEqual([exitCode, /purpose are not judged/.test(stdout)], [0, true], stdout);
  });

  it("keeps a spec's secret out of the record", async () => {
    const token = `ghp_${'aB3xK9mQ2'.repeat(4)}`;
    const spec = SPEC.replace('## Design\n', `## Design\nUse ${token}.\n`);
    const { gate, record } = await onBranch({ ...WHOLE, '.lineclear/specs/shout.md': spec }).json(['prove']);
    assert.equal(gate, 'secrets');
    for (const name of ['pinned.json', 'spec.md', 'change.diff'])
      assert.ok(!readFileSync(join(record, name), 'utf8').includes(token), name);
  });

  it("says so when it had to use the working tree's config", async () => {
    const project = onBranch(
      { '.lineclear/config.yml': 'version: 1\ntests: none\nsandbox: false\n' },
      { files: { '.lineclear/config.yml': null } },
    );
    const { stdout, exitCode } = await project.cli(['prove']);
    assert.deepEqual([exitCode, /main has no config, so the working tree's was used/.test(stdout)], [0, true]);
  });

  it("judges a commit of the base's own history against its parent, by today's config", async () => {
    const config = '.lineclear/config.yml';
    const { repo, json, cli } = scriptedProject({ files: { [config]: null } });
    const first = repo.git('rev-list', '--max-parents=0', 'HEAD');
    const leak = repo.commit({ 'src/key.js': `const key = 'ghp_${'aB3xK9mQ2'.repeat(4)}';\n` });
    repo.commit({ 'src/key.js': null, [config]: 'version: 1\ntests: none\nsandbox: false\n' });
    const { head, gate } = await json(['prove', leak]);
    assert.deepEqual([head, gate], [leak, 'secrets']);
    assert.match((await cli(['prove', first])).stderr, /has no parent/);
    assert.match((await cli(['prove', 'nowhere'])).stderr, /no commit "nowhere"/);
  });

  it('does not let a commit that is already merged loosen its own gates', async () => {
    const { repo, json } = scriptedProject();
    repo.commit({
      '.lineclear/config.yml': 'version: 1\ntests: none\nsandbox: false\n',
      'test/broken.test.js': "require('node:test')('breaks', () => require('node:assert').fail());\n",
    });
    assert.equal((await json(['prove', 'HEAD'])).gate, 'tests');
  });

  it('refuses an empty change', async () => {
    const { exitCode, stderr } = await scriptedProject().cli(['prove']);
    assert.deepEqual([exitCode, /changes nothing/.test(stderr)], [2, true]);
  });

  const broken = { 'src/greet.js': 'module.exports = () => "";\n' };
  const reviewer = '.claude/agents/review.md';
  const BLOCKED = {
    'a false receipt': ['receipts', { ...WHOLE, '.lineclear/specs/shout.md': SPEC.replace('0 hits', '1 hit') }],
    'a spec that cannot be read': ['spec', { ...WHOLE, '.lineclear/specs/shout.md': '# Trust me\n' }],
    'an edit to shared code': [
      'additive',
      { ...WHOLE, 'src/greet.js': `${FILES['src/greet.js']}module.exports.x = 1;\n` },
    ],
    'a missing check': ['evidence', { ...FEATURE, '.lineclear/specs/shout.md': SPEC }],
    'a change that turns its own tests off': [
      'tests',
      (config) => ({ ...broken, '.lineclear/config.yml': config.replace(/^tests:.*/m, 'tests: none') }),
    ],
    'a change that brings a local config': ['tests', { ...broken, '.lineclear/config.local.yml': 'tests: none\n' }],
    'a change that names itself as the base': [
      'tests',
      (config) => ({ ...broken, '.lineclear/config.yml': config.replace('base: main', 'base: work') }),
    ],
    'a lost human gate': ['lost-gate', { [reviewer]: AGENT_FILES[reviewer].replace('a person merges', 'none') }],
    'a deleted stage': ['lost-gate', { [reviewer]: null }],
  };
  for (const [name, [expected, files]] of Object.entries(BLOCKED)) {
    it(`blocks ${name}`, async () => {
      const { status, gate, exitCode, reason } = await onBranch(files).json(['prove']);
      assert.deepEqual([status, gate, exitCode], ['blocked', expected, 1], reason);
    });
  }
});
