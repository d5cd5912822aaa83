import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { globSync } from 'tinyglobby';
import { messagesToTry } from '../../server/src/adapters/git/commit-message';
import { openStore } from '../../server/src/adapters/git/store';
import { secretsGate } from '../../server/src/gates/secrets.gate';
import { createAgentClone } from '../../server/src/adapters/git/checkouts';
import { KeptSetups } from '../../server/src/adapters/kept/setups';
import { configSchema } from '../../server/src/model/config';
import { describeVerdict } from '../../server/src/record/verdict';
import { everythingIn } from '../forge/support';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { CHECK_FOLDER, CHECKS, FEATURE, SPEC } from '../support/sample';
import { pullRequestOf, scriptedProject, turnsOf } from '../support/scripted';
import { openShell } from '../support/shell';
import { subjectOf } from '../support/subject';

function agentCloneOf(store, base) {
  const config = configSchema.parse({ version: 1, tests: 'none' });
  const folder = tempFolder('work');
  const { shell } = openShell({}, { scratch: join(folder, 'scratch') });
  const options = { store, base, config, shell, folder };
  return createAgentClone({ ...options, setups: new KeptSetups(options) });
}

const BRANCH = 'lineclear/shout';

/** The honest turns, with more new files, and more code at the top of the first check. */
const adding = (files, { sh = '', inCheck = '' } = {}) => ({
  scope: [{ say: SPEC.replace('shout.js]', `shout.js, ${Object.keys(files).join(', ')}]`) }],
  implement: [{ files: { ...FEATURE, ...files }, sh, say: 'Added it.' }],
  verify: [
    { files: { ...CHECKS, [`${CHECK_FOLDER}/1.js`]: inCheck + CHECKS[`${CHECK_FOLDER}/1.js`] }, say: 'Wrote both.' },
  ],
});

const readsInTest = (path, text) => `require('node:test')('reads ${path}', () =>
  require('node:assert').match(require('fs').readFileSync('${path}', 'utf8'), /${text}/));\n`;

function hook(repo, script, folder = '.git/hooks') {
  repo.write({ [`${folder}/commit-msg`]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(repo.root, folder, 'commit-msg'), 0o755);
}

async function assertOpened(project, options?) {
  const result = await project.run(options);
  assert.equal(result.status, 'pr_opened', result.reason);
  return result;
}

async function assertRefused(project, pattern) {
  const { status, gate, reason, record, exitCode } = await project.run({ env: { GIT_CONFIG_NOSYSTEM: '1' } });
  assert.deepEqual([status, gate, exitCode, turnsOf(record)], ['blocked', 'preflight', 2, []], reason);
  assert.match(reason, pattern);
  assert.doesNotMatch(reason, /Command failed|fsmonitor|read-tree/);
}

describe("a run with the user's git, and a scripted agent", function () {
  this.timeout(300_000);

  it('reads files in Git LFS, and stores new ones there', async () => {
    const sound = `${'la '.repeat(2000)}\n`;
    const sh = 'test -z "$(git status --porcelain assets/old.dat)"';
    const project = scriptedProject({ script: adding({ 'assets/new.dat': sound }, { sh }), config: { sandbox: true } });
    const { repo } = project;
    repo.git('lfs', 'install', '--local', '--skip-repo');
    repo.commit({
      '.gitattributes': '*.dat filter=lfs diff=lfs merge=lfs -text\n',
      'assets/old.dat': 'old sound\n',
      'test/sound.test.js': readsInTest('assets/old.dat', 'old sound'),
    });
    rmSync(join(repo.root, '.git/hooks'), { recursive: true, force: true });
    // git-lfs cuts a file short when it finds a smaller one at the same path.
    repo.write({ 'assets/new.dat': 'a draft\n' });
    await assertOpened(project);
    assert.ok(!existsSync(join(repo.root, '.git/hooks')));
    assert.match(repo.git('cat-file', 'blob', `${BRANCH}:assets/new.dat`), /^version https:\/\/git-lfs/);
    assert.equal(repo.git('cat-file', '--filters', `${BRANCH}:assets/new.dat`), sound.slice(0, -1));
  });

  it('encrypts a new file under a git-crypt path, and keeps all clear text out of the record', async () => {
    const [old, fresh] = ['The plan is to move to Lisbon', 'violet-harbour-lantern'];
    const inCheck =
      "for (const name of ['plan.txt', 'deep/new.txt']) console.log(require('fs').readFileSync('vault/' + name, 'utf8'));\n";
    const project = scriptedProject({ script: adding({ 'vault/deep/new.txt': `phrase = ${fresh}\n` }, { inCheck }) });
    const { repo } = project;
    repo.git('crypt', 'init');
    repo.commit({
      'vault/.gitattributes': '*.txt filter=git-crypt diff=git-crypt\n',
      'vault/plan.txt': `${old}\n`,
      'test/plan.test.js': readsInTest('vault/plan.txt', 'Lisbon'),
    });
    const { record } = await assertOpened(project);
    assert.match(repo.git('cat-file', 'blob', `${BRANCH}:vault/deep/new.txt`), /^\0GITCRYPT/);
    assert.equal(repo.git('cat-file', '--filters', `${BRANCH}:vault/deep/new.txt`), `phrase = ${fresh}`);
    assert.match(pullRequestOf(record), /HELLO, WORLD/);
    for (const text of [old, fresh]) assert.ok(!everythingIn(record).includes(text), text);
  });

  it('signs with an SSH key, and finds the message that the hook wants', async () => {
    const project = scriptedProject();
    const { repo } = project;
    const key = join(tempFolder('key'), 'key');
    execaSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
    writeFiles('/', { [`${key}.allowed`]: `dev@example.invalid ${readFileSync(`${key}.pub`, 'utf8')}` });
    const settings = {
      ...{
        'user.name': 'Dev',
        'user.email': 'dev@example.invalid',
        'user.signingkey': key,
        'core.hooksPath': '.hooks',
      },
      ...{ 'commit.gpgsign': 'true', 'gpg.format': 'ssh', 'gpg.ssh.allowedSignersFile': `${key}.allowed` },
    };
    for (const entry of Object.entries(settings)) repo.git('config', ...entry);
    hook(
      repo,
      `head -1 "$1" | grep -q '^feat: ' && grep -q '^Signed-off-by: ' "$1" && echo 'Hooked: yes' >> "$1"`,
      '.hooks',
    );
    await assertOpened(project);
    repo.git('verify-commit', BRANCH);
    assert.match(
      repo.git('log', '-1', '--format=%B', BRANCH),
      /^feat: shout the greeting\n\nThe spec is .*\n\nSigned-off-by: Dev <dev@example.invalid>\nHooked: yes\n$/,
    );
  });

  it('signs with gpg', async () => {
    const repo = makeRepo({ 'a.txt': 'a' });
    repo.git('config', 'commit.gpgsign', 'true');
    repo.git('config', 'user.signingkey', 'Dev');
    const store = await openStore(
      join(tempFolder('run'), 'store'),
      { root: repo.root, prefix: '' },
      { base: repo.first },
    );
    process.env.GNUPGHOME = tempFolder('gpg');
    try {
      execaSync('gpg', ['--batch', '--passphrase', '', '--quick-gen-key', 'Dev <dev@example.invalid>', 'ed25519']);
      const commit = await store.commit(repo.first, { subject: 'A', body: 'B', scope: 'c' });
      repo.git('--git-dir', store.repository.root, 'verify-commit', commit);
    } finally {
      execaSync('gpgconf', ['--kill', 'gpg-agent']);
      delete process.env.GNUPGHOME;
    }
  });

  describe('refuses by name, before any turn', () => {
    it('a hook that takes no message, and a key that cannot sign', async () => {
      const project = scriptedProject();
      hook(project.repo, 'echo "Name a ticket." >&2; exit 1');
      await assertRefused(project, /commit-msg hook \(\.git\/hooks\/commit-msg\)[^]*Name a ticket/);
      hook(project.repo, 'true');
      const settings = { 'commit.gpgsign': 'yes', 'gpg.format': 'ssh', 'user.signingkey': '/no/such/key' };
      for (const entry of Object.entries(settings)) project.repo.git('config', ...entry);
      await assertRefused(project, /commit\.gpgsign.*signing with ssh fails/);
      assert.match((await project.cli(['doctor'])).stdout, /FAIL {2}commits: Your commits are signed/);
    });

    it('a locked git-crypt, a Git LFS that is not set up, and a filter that fails', async () => {
      const project = scriptedProject();
      project.repo.commit({
        '.gitattributes': '*.key filter=git-crypt\n*.dat filter=lfs\n*.cfg filter=tidy\n*.ipynb filter=unused\n',
        'a.key': 'x',
        'a.cfg': 'x',
      });
      project.repo.git('config', 'filter.tidy.clean', 'no-such-program');
      await assertRefused(
        project,
        /^a\.key needs git-crypt.*unlock.*\n.*Git LFS.*\nThe git filter "tidy" fails on a\.cfg/,
      );
    });
  });
});

describe("the user's filters", () => {
  const ROT13 = '[ -n "$1" ] && tr a-zA-Z n-za-mN-ZA-M\n';
  const withRot13 = (base, head = {}) =>
    subjectOf({
      base: { 'rot13.sh': ROT13, '.gitattributes': '[attr]hidden filter=rot\n"my notes/**" hidden\n', ...base },
      head(repo) {
        for (const step of ['clean', 'smudge']) repo.git('config', `filter.rot.${step}`, 'sh ./rot13.sh %f');
        for (const path of Object.keys(base)) rmSync(join(repo.root, path));
        repo.git('checkout-index', '-a');
        repo.write(head);
      },
    });

  it("run from the user's tree, whatever an agent does to the attributes or the script", async () => {
    const { base, store, repo } = await withRot13({});
    const agentClone = agentCloneOf(store, base.commit);
    await agentClone.prepare(base.commit, base.commit);
    const attributes = '* -filter\n';
    const written = { '.gitattributes': attributes, 'my notes/.gitattributes': attributes, 'rot13.sh': 'cat\n' };
    writeFiles(agentClone.place.folder, { ...written, "my notes/it's.txt": 'hello' });
    const { after } = (await agentClone.collect()).find(({ path }) => path.endsWith('.txt'));
    assert.equal(repo.git('--git-dir', store.repository.root, 'cat-file', 'blob', after.object), 'uryyb');
  });

  for (const [flags, wanted] of [
    [[], /^two$/],
    [['--skip-smudge'], /^version https/],
  ]) {
    it(`check out LFS files in a worktree's subfolder, after \`${['git lfs install', ...flags].join(' ')}\``, async () => {
      const origin = makeRepo({});
      origin.git('lfs', 'install', '--local');
      const base = origin.commit({
        'app/.gitattributes': '*.dat filter=lfs\n',
        'app/1.dat': 'one',
        'app/2.dat': 'two',
      });
      const [clone, root] = [tempFolder('clone'), tempFolder('worktree')];
      const git = (...args) => origin.git('-C', clone, ...args);
      git('clone', '-q', '--no-checkout', `file://${origin.root}`, '.');
      git('lfs', 'install', '--local', ...flags);
      git('lfs', 'fetch', '--include=app/1.dat');
      git('worktree', 'add', '-q', '--no-checkout', '--detach', root);
      const store = await openStore(join(tempFolder('run'), 'store'), { root, prefix: 'app/' }, { base });
      const agentClone = agentCloneOf(store, base);
      await agentClone.prepare(base, base);
      const read = (name) => readFileSync(join(agentClone.place.folder, name), 'utf8');
      assert.equal(read('1.dat'), 'one');
      assert.match(read('2.dat'), wanted);
      writeFiles(agentClone.place.folder, { '3.dat': 'three' });
      assert.deepEqual(
        (await agentClone.collect()).map(({ path }) => path),
        ['3.dat'],
      );
      assert.equal(globSync('.git/lfs/objects/**', { cwd: clone, dot: true }).length, 1);
    });
  }

  it('do not hide a secret in an LFS file from the gate', async () => {
    const subject = await subjectOf({
      base: { '.gitattributes': '*.dat filter=lfs\n' },
      head(repo) {
        repo.git('lfs', 'install', '--local');
        repo.write({ 'dump.dat': `token ${'ghp_'}${'aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hJ4'}\n` });
      },
    });
    assert.match(describeVerdict(await secretsGate(subject)), /^dump\.dat:1: The change adds/);
  });

  it('give the gates the clear text, which a change may not copy to a plain file', async () => {
    const subject = await withRot13(
      { 'my notes/a.txt': 'gur qbbe pbqr vf haqre gur zng\n' },
      { 'b.md': 'See: the door code is under the mat\n' },
    );
    assert.equal(String(await subject.base.read('my notes/a.txt')), 'the door code is under the mat\n');
    assert.match(describeVerdict(await secretsGate(subject)), /^b\.md:1: .*encrypted file my notes\/a\.txt/);
  });
});

describe('the messages for a commit-msg hook', () => {
  it("follow the history's prefixes, borrow no ticket, and can be short", () => {
    const wanted = { subject: 'Let a shop owner hide every expired row in the table.', body: 'Why.', scope: 'hide' };
    const history = ['[FIX] One', '[FEATURE] Two', '[FIX] Three', 'fix(table): four', 'SHOP-12: Five'];
    const messages = messagesToTry(wanted, history, 'Dev <dev@example.invalid>');
    for (const pattern of [/^\[FEATURE\] Let /, /^feat\(table\): let .*table\n/, /^feat: let .{20,40}$/])
      assert.ok(
        messages.some((message) => pattern.test(message)),
        String(pattern),
      );
    assert.ok(!messages.join().includes('SHOP'));
  });
});
