import assert from 'node:assert/strict';
import { chownSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { APPROVAL, CHECK_FOLDER, CHECKS, FEATURE, PAGE, SPEC } from '../support/sample';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { pullRequestOf, scriptedProject, turnsOf } from '../support/scripted';

const docs = { target: 'files', path: 'docs' };

describe('a run, with a scripted agent', () => {
  describe('that is honest', () => {
    let project, result, untouched;
    const userState = ({ repo }) => ({
      status: repo.git('status', '--porcelain'),
      staged: repo.git('diff', '--cached'),
      unstaged: repo.git('diff'),
      head: repo.git('rev-parse', '--symbolic-full-name', 'HEAD', 'main'),
      config: readFileSync(join(repo.root, '.git/config'), 'utf8'),
      entries: readdirSync(join(repo.root, '.git')),
    });

    before(async () => {
      project = scriptedProject({ config: { docs } });
      project.repo.write({ 'README.md': 'staged\n' });
      project.repo.git('add', 'README.md');
      project.repo.write({ 'src/greet.js': 'half-finished work', 'notes.txt': 'mine' });
      writeFileSync(join(project.cwd, '.git/hooks/reference-transaction'), '#!/bin/sh\ntouch hook-ran\n', {
        mode: 0o755,
      });
      untouched = userState(project);
      result = await project.run();
    });

    it('ends in pr_opened, and prints the fields that scripts rely on', () => {
      const { stderr, record, head, unproved, fails_before, not_judged, ...fields } = result;
      assert.ok([unproved, fails_before, not_judged].every(Array.isArray));
      const expected = {
        run: 'shout-1',
        status: 'pr_opened',
        stage: 'publish',
        gate: null,
        reason: null,
        branch: 'lineclear/shout',
        exitCode: 0,
      };
      assert.deepEqual(fields, expected, stderr);
      assert.equal(project.repo.git('rev-parse', 'lineclear/shout'), head);
      assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'document', 'review']);
    });

    it('leaves one commit on the base, with the change, its spec, checks and page', () => {
      const { git, first } = project.repo;
      assert.equal(git('log', '--format=%P %s', 'main..lineclear/shout'), `${first} Shout the greeting`);
      const expected = [...Object.keys({ ...FEATURE, ...CHECKS }), '.lineclear/specs/shout.md', 'docs/shout.md'];
      assert.deepEqual(git('diff', '--name-only', 'main', 'lineclear/shout').split('\n'), expected.sort());
      assert.match(
        git('show', 'lineclear/shout:.lineclear/specs/shout.md'),
        new RegExp(`^---\nrequest: shout\nbase: "?${first}`),
      );
      assert.equal(git('fsck', '--no-dangling'), '');
    });

    it("leaves the user's work alone, and says that the run does not include it", () => {
      assert.deepEqual(userState(project), untouched);
      assert.match(result.stderr, /does not include your uncommitted work \(README\.md/);
    });

    it('writes a pull request with the request, the evidence, each gate, the reviewer and the cost', () => {
      const text = pullRequestOf(result.record);
      for (const part of [
        'A scripted agent did this work',
        '> Please add a format that is all capitals.',
        '| `src/registry.js` | gains a registration |',
        'head passes, base fails, unplugged fails, hollow fails',
        'greeting: HELLO, WORLD',
        '- [ ] **3.** It reads well aloud.',
        '| `tests` | clear |',
        '| `static` | not applicable | the config names no static command |',
        '| `ci` | not applicable |',
        'approved by scripted-two',
        'cost unknown',
      ]) {
        assert.ok(text.includes(part), `${part}\n\n${text}`);
      }
    });

    it('lists and shows the run, and has removed its checkouts', async () => {
      const listed = JSON.parse((await project.cli(['runs', '--json'])).stdout);
      assert.deepEqual(
        listed.map(({ run, status }) => [run, status]),
        [['shout-1', 'pr_opened']],
      );
      assert.match((await project.cli(['runs', 'shout'])).stdout, /✓ real-path[^]*git merge lineclear\/shout/);
      assert.equal(existsSync(result.record.replace('/runs/', '/checkouts/')), false);
    });

    it('never moves the branch that it left', async () => {
      const again = await project.run();
      assert.deepEqual([again.exitCode, again.gate, turnsOf(again.record)], [2, 'preflight', []]);
      assert.match(again.reason, /lineclear\/shout exists/);
      assert.equal(project.repo.git('rev-parse', 'lineclear/shout'), result.head);
    });
  });

  it('tells each role what it needs, and the instructions of the folders concerned', async () => {
    const files = { 'CLAUDE.md': 'ROOT RULE', 'src/formats/AGENTS.md': 'FORMAT RULE', 'other/AGENTS.md': 'OTHER RULE' };
    const told = (...hears) => ({
      hears: ['ROOT RULE', 'FORMAT RULE', 'all capitals', ...hears],
      neverHears: ['OTHER RULE'],
    });
    const script = {
      scope: [{ ...told('Do the scope stage.'), say: SPEC }],
      implement: [{ ...told('One new format'), files: FEATURE }],
      verify: [{ ...told('+module.exports = (text) => text.toUpperCase();'), files: CHECKS }],
      document: [{ ...told('One new format'), say: PAGE }],
      review: [
        { ...told('+  shout,', 'One new format', "require('node:assert')", 'greeting: HELLO, WORLD'), say: APPROVAL },
      ],
    };
    const { status, reason } = await scriptedProject({ files, script, config: { docs, attempts: 1 } }).run();
    assert.equal(status, 'pr_opened', reason);
  });

  it('pins its config at the start', async () => {
    const project = scriptedProject({ config: { attempts: 1 } });
    const loosen = `sed -i 's#- README.md#- src#' '${project.cwd}/.lineclear/config.yml'`;
    project.setScript({
      scope: [{ sh: loosen, say: SPEC.replace('  register:', '  edit: [src/greet.js]\n  register:') }],
    });
    const { status, gate } = await project.run();
    assert.deepEqual([status, gate], ['blocked', 'additive']);
  });

  it('stops after scope when asked, and goes on when resumed', async () => {
    const project = scriptedProject();
    const scoped = await project.json(['run', 'shout', '--until', 'scope']);
    assert.deepEqual([scoped.status, scoped.exitCode, turnsOf(scoped.record)], ['clear', 0, ['scope']]);
    assert.equal((await project.json(['resume', scoped.run])).status, 'pr_opened');
    assert.deepEqual(turnsOf(scoped.record), ['scope', 'implement', 'verify', 'review']);
  });

  it('shows the reviewer and the pull request a check that was disputed and rewritten', async () => {
    const wrong = {
      ...CHECKS,
      [`${CHECK_FOLDER}/1.js`]: CHECKS[`${CHECK_FOLDER}/1.js`].replace("'HELLO, WORLD'", "'HELLO, WORLD!'"),
    };
    const script = {
      implement: [
        { files: FEATURE },
        { hears: ['HELLO, WORLD!'], say: 'DISPUTE: item 1: the spec asks for no exclamation mark.' },
      ],
      verify: [{ files: wrong }, { hears: ['no exclamation mark'], files: CHECKS }],
      review: [
        { hears: ['no exclamation mark', "-require('node:assert').equal(text, 'HELLO, WORLD!');"], say: APPROVAL },
      ],
    };
    const { status, reason, record } = await scriptedProject({ script }).run();
    assert.equal(status, 'pr_opened', reason);
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'implement', 'verify', 'review']);
    assert.match(pullRequestOf(record), /disputed a check[^]*<summary>Rewritten checks[^]*-require.*HELLO, WORLD!/);
  });

  describe('in an awkward repository', () => {
    it('works in a sub-folder, with spaces in the path, autocrlf and an inherited GIT_DIR', async () => {
      const project = scriptedProject({ folder: 'packages/my plugin', name: 'with space' });
      const other = makeRepo({ 'a.txt': 'a' });
      project.repo.git('config', 'core.autocrlf', 'true');
      const { status, reason } = await project.run({
        env: { GIT_DIR: join(other.root, '.git'), GIT_INDEX_FILE: join(other.root, '.git/index') },
      });
      assert.equal(status, 'pr_opened', reason);
      assert.equal(
        `${project.repo.git('show', 'lineclear/shout:packages/my plugin/src/registry.js')}\n`,
        FEATURE['src/registry.js'],
      );
      assert.equal(other.git('branch', '--format=%(refname:short)') + other.git('status', '--porcelain'), 'main');
    });

    it('refuses a change outside its sub-folder', async () => {
      const script = { implement: [{ files: { ...FEATURE, '../outside.js': '1' } }] };
      const { status, gate, reason } = await scriptedProject({ folder: 'plugin', script }).run();
      assert.deepEqual([status, gate], ['blocked', 'additive']);
      assert.match(reason, /outside\.js/);
    });

    it("fills submodules from the user's copies", async () => {
      const library = makeRepo({ 'index.js': 'module.exports = 1;\n' });
      const project = scriptedProject({
        files: { 'test/library.test.js': "require('node:test')('loads', () => void require('../library'));\n" },
      });
      project.repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'library');
      project.repo.commit();
      // As in a container: the folder is another user's, and only the user's own settings trust it.
      const HOME = tempFolder('home');
      writeFiles(HOME, { '.gitconfig': '[safe]\ndirectory = *\n' });
      const own = join(project.cwd, 'library');
      if (process.getuid() === 0) chownSync(own, 65534, 65534);
      const { status, reason } = await project.run({ env: { HOME } });
      chownSync(own, process.getuid(), process.getgid());
      assert.equal(status, 'pr_opened', reason);
      assert.equal(project.repo.git('status', '--porcelain'), '');
    });

    it('keeps to the base that it pinned when the branch moves', async () => {
      const project = scriptedProject();
      const move = `git -C '${project.cwd}' -c user.name=T -c user.email=t@example.invalid commit -q --allow-empty -m Moved`;
      project.setScript({ implement: [{ sh: move, files: FEATURE }] });
      assert.equal((await project.run()).status, 'pr_opened');
      assert.notEqual(project.repo.git('rev-parse', 'main'), project.repo.first);
      assert.equal(project.repo.git('rev-parse', 'lineclear/shout^'), project.repo.first);
    });

    it('works in a shallow clone that knows the base only as a remote branch', async () => {
      const project = scriptedProject();
      project.repo.commit({ 'README.md': 'Later.\n' });
      const clone = `${project.cwd}-clone`;
      project.repo.git('clone', '-q', '--depth=1', `file://${project.cwd}`, clone);
      project.repo.git('-C', clone, 'branch', '-m', 'mine');
      const { status, reason } = await project.run({ cwd: clone });
      assert.equal(status, 'pr_opened', reason);
    });
  });
});
