import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { parseConfig } from '../../server/src/model/config';
import { lineclear } from '../support/cli';
import { makeRepo, tempFolder } from '../support/repo';

const PLUGIN = {
  'shop.php': '<?php\n// Plugin Name: Shop\n',
  'src/Plugin.php': '<?php\n$all = [\n  Tax::class,\n  Ship::class,\n];',
  'src/Features/Tax.php': '<?php',
  'src/Features/Ship.php': '<?php',
  'composer.json': '{ "require-dev": { "a/b": "1" }, "scripts": { "test": "phpunit", "lint": "phpcs" } }',
  'docs/use.md': '# Use',
};

/** A PATH with git, no sandbox, and empty programs under these agents' names. */
function machine(...agents) {
  const PATH = tempFolder('bin');
  symlinkSync(which.sync('git'), join(PATH, 'git'));
  for (const name of agents) writeFileSync(join(PATH, name), '#!/bin/sh\n', { mode: 0o755 });
  return { PATH };
}
const read = (root, path) => readFileSync(join(root, path), 'utf8');
const configIn = (root) => parseConfig(read(root, '.lineclear/config.yml')).config;

describe('lineclear init', () => {
  for (const [kind, files] of Object.entries({ 'a plugin': PLUGIN, 'a bare project': { 'a.txt': '' } }))
    it(`writes files that lint clean for ${kind}, and nothing more the second time`, async () => {
      const { root: cwd, git, commit } = makeRepo(files);
      const env = machine('claude', 'codex');
      assert.equal((await lineclear(['init', '--yes'], { cwd, env })).exitCode, 0);
      assert.deepEqual(configIn(cwd).runtimes, { default: { kind: 'claude-code' }, review: { kind: 'codex' } });
      const lint = await lineclear(['lint', '--format', 'json'], { cwd });
      assert.deepEqual(JSON.parse(lint.stdout), []);
      const implementer = read(cwd, '.claude/agents/implementer.md');
      assert.doesNotMatch(implementer, /\{\{/);
      for (const word of ['composer test', 'WordPress']) assert.equal(implementer.includes(word), files === PLUGIN);
      assert.ok(git('check-ignore', '.lineclear/config.local.yml'));
      assert.match(read(cwd, '.claude/settings.json'), /lineclear resume \*--waive/);
      commit();
      await lineclear(['init', '--yes'], { cwd, env });
      assert.equal(git('status', '--porcelain'), '');
    });

  for (const flags of [['--yes'], []])
    it(`weakens nothing ${flags[0] ? 'on --yes' : 'with no terminal'}, and says what to do`, async () => {
      const { root: cwd } = makeRepo(PLUGIN);
      const { stdout, exitCode } = await lineclear(['init', ...flags], { cwd, env: machine('claude') });
      assert.equal(exitCode, 0);
      assert.deepEqual([configIn(cwd).review.same_vendor, configIn(cwd).sandbox], [false, true]);
      assert.match(stdout, /same_vendor: true.*blind spots/);
      assert.match(stdout, /sandbox: false/);
    });

  it('weakens what a flag names', async () => {
    const { root: cwd } = makeRepo(PLUGIN);
    await lineclear(['init', '--yes', '--same-vendor', '--no-sandbox'], { cwd, env: machine('codex') });
    const { review, sandbox, runtimes } = configIn(cwd);
    assert.deepEqual([review.same_vendor, sandbox, runtimes.default.kind], [true, false, 'codex']);
  });

  it("keeps the user's files, and fits the rest to their config", async () => {
    const { root: cwd, git } = makeRepo({
      ...PLUGIN,
      '.lineclear/config.yml': 'version: 1\ntests: make mine\n',
      '.claude/settings.json': '{}',
      '.claude/agents/reviewer.md': '---\nname: reviewer\ndescription: Mine.\n---\nReview.',
      '.claude/agents/plan.md':
        '---\nname: plan\nmetadata: { pipeline: feature-request-to-pr, stage: 1-scope }\n---\nPlan.',
    });
    const { stdout } = await lineclear(['init', '--yes'], { cwd, env: machine() });
    assert.equal(git('diff', '--stat'), '');
    assert.match(read(cwd, '.claude/agents/lineclear-reviewer.md'), /^name: lineclear-reviewer$/m);
    assert.ok(!existsSync(join(cwd, '.claude/agents/scoper.md')));
    assert.match(read(cwd, '.claude/agents/implementer.md'), /make mine/);
    assert.match(stdout, /settings\.json was kept/);
    await lineclear(['init', '--yes', '--upgrade'], { cwd, env: machine() });
    assert.match(read(cwd, '.claude/settings.json'), /lineclear resume \*--approve/);
    assert.match((await lineclear(['guidance', 'scope'], { cwd })).stdout, /^Plan\.[^]*make mine[^]*ESCALATE:/);
    assert.equal((await lineclear(['guidance', 'boss'], { cwd })).exitCode, 2);
  });

  it('finds a project in a sub-folder, and writes nothing on --detect', async () => {
    const { root, git } = makeRepo({
      'web/package.json': '{"scripts":{"test":"mocha"}}',
      'web/lib/a.js': '',
      'api/a.py': '',
    });
    const { stdout } = await lineclear(['init', '--detect'], { cwd: join(root, 'web/lib'), env: machine('opencode') });
    const { project, source, tests, agents } = JSON.parse(stdout);
    assert.deepEqual([project, source, tests, agents], [join(root, 'web'), ['lib'], 'npm test', ['opencode']]);
    assert.equal(git('status', '--porcelain'), '');
  });

  it('names a file that stands where its folder belongs', async () => {
    const { exitCode, stderr } = await lineclear(['init', '--yes'], { cwd: makeRepo({ '.claude': '' }).root });
    assert.equal(exitCode, 2);
    assert.match(stderr, /Make \.claude\/agents a folder/);
  });

  it('refuses a folder outside git, a broken manifest and a broken config', async () => {
    const cases = [
      [tempFolder(), /not in a git repository/],
      [makeRepo({ 'package.json': '{' }).root, /package\.json is not valid JSON/],
      [makeRepo({ '.lineclear/config.yml': 'version: 1\n' }).root, /config\.yml.*tests/],
    ];
    for (const [cwd, message] of cases) {
      const { exitCode, stderr } = await lineclear(['init', '--yes'], { cwd });
      assert.equal(exitCode, 2);
      assert.match(stderr, message);
      assert.ok(!existsSync(join(cwd, '.claude')));
    }
  });
});
