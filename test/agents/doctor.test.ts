import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { lineclear } from '../support/cli';
import { tempFolder } from '../support/repo';
import { scriptedProject } from '../support/scripted';
import { agentEnvironment, RUNTIME, startModel } from './support';

describe('lineclear doctor', () => {
  let model;
  before(async () => (model = await startModel(() => [{ status: 400 }])));
  after(() => model.stop());

  const all = { default: RUNTIME['claude-code'], verify: RUNTIME.opencode, review: RUNTIME.codex };
  const failures = ({ stdout }) => [...stdout.matchAll(/^FAIL {2}([^:]+)/gm)].map(([, name]) => name);

  it('passes a whole set-up, gives the versions, and asks no model', async () => {
    const { cli } = scriptedProject({ config: { sandbox: true, runtimes: all } });
    const { stdout, exitCode } = await cli(['doctor'], { env: agentEnvironment(model.url) });
    assert.equal(exitCode, 0, stdout);
    assert.match(stdout, /Claude Code \d.*\n.*OpenCode \d.*\n.*Codex \d.*\n.*openai reviews anthropic/);
    assert.doesNotMatch(stdout, /agent for .* the tested/);
    assert.equal(model.requests, 0);
  });

  it('says how to sign in to each agent', async () => {
    const runtimes = { ...all, verify: { kind: 'opencode', model: 'anthropic/claude-sonnet-4-5' } };
    const env = { PATH: agentEnvironment(model.url).PATH, HOME: tempFolder('home'), HTTPS_PROXY: model.url };
    const { stdout, exitCode } = await scriptedProject({ config: { runtimes } }).cli(['doctor'], { env });
    assert.equal(exitCode, 2);
    assert.match(stdout, /`claude auth login`.*\n.*`opencode auth login`.*\n.*`codex login`/);
  });

  it('names every fault at once, and a run stops on those of its tools', async () => {
    const PATH = tempFolder('bin');
    symlinkSync(which.sync('git'), join(PATH, 'git'));
    const { cli } = scriptedProject({
      config: {
        base: 'gone',
        references: { woo: '../nowhere' },
        sandbox: true,
        static: ['cd src && CI=1 no-such-linter .', 'export A=1; git status', 'vendor/bin/phpcs'],
        copy: ['.env'],
        runtimes: { default: { kind: 'codex' } },
      },
      files: { '.claude/agents/verify.md': null },
    });
    const result = await cli(['doctor'], { env: { PATH } });
    const agent = 'agent for scope, implement, verify, review';
    assert.deepEqual(failures(result), [
      'base',
      'tools',
      'agent files',
      'references',
      agent,
      'reviewer',
      'interpreters',
      'sandbox',
    ]);
    assert.match(result.stdout, /tools: .*`no-such-linter`.*\n.*`node`.*\n.*`copy` names \.env/);
    assert.equal(result.exitCode, 2);

    const { gate, reason, exitCode } = await scriptedProject({ config: { sandbox: true } }).run({ env: { PATH } });
    assert.deepEqual([gate, exitCode], ['preflight', 2]);
    assert.match(reason, /apt-get install bubblewrap/);
  });

  it('stops at a missing repository or a broken config', async () => {
    assert.deepEqual(failures(await lineclear(['doctor'], { cwd: tempFolder() })), ['git']);
    assert.deepEqual(failures(await scriptedProject({ config: { version: 9 } }).cli(['doctor'])), ['config']);
  });
});
