// The real agent CLIs in a real WordPress. Only the model is scripted.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { execa } from 'execa';
import { agentEnvironment, startModel } from '../agents/support';
import { lineclear } from '../support/cli';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { itInFull } from '../support/table';
import { startWordPress } from '../support/wordpress';
import { hearFromWordPressOrg, machine, plugin, stateIn, text } from './setup-support';

const ARGUMENTS = {
  'claude-code': ['-p'],
  codex: ['-c', 'features.plugins=false', 'exec', '--skip-git-repo-check', '-m', 'scripted', '-'],
  opencode: ['run', '-m', 'scripted/claude-scripted', '--title', 'test'],
};

describe('agents on a site that is set up', function () {
  this.timeout(400_000);
  let wordpress, model, tap, here, state, project, steps, sent;
  const at = (path) => `${wordpress.path}/${path}`;
  const setup = (...flags) => here.ok(['site', 'setup', '--local', '--no-chat', '--wp-path', wordpress.path, ...flags]);
  const write = (path) => ({ write: path, content: '<?php // by the agent' });
  const script = (...list) => {
    steps = [...list, { say: 'Done.' }];
    sent = '';
  };
  const agent = (kind) =>
    here.ok(['site', 'agent', kind, '--', ...ARGUMENTS[kind]], { cwd: wordpress.path, input: 'Hello' });

  before(async () => {
    wordpress = await startWordPress();
    model = await startModel(() => steps);
    // The scripted model drops the kind of message in which Claude Code sends a hook's output.
    tap = createServer((incoming, outgoing) => {
      incoming.on('data', (chunk) => (sent += chunk));
      const { method, headers, url } = incoming;
      const onward = request(model.url, { path: url, method, headers }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      );
      incoming.pipe(onward.on('error', () => outgoing.destroy()));
    }).listen(0, '127.0.0.1');
    await once(tap, 'listening');
    here = machine(agentEnvironment(`http://127.0.0.1:${tap.address().port}`));
    writeFiles(wordpress.path, {
      'wp-content/plugins/shop/shop.php': plugin('Shop'),
      'wp-content/plugins/bought/bought.php': plugin('Bought'),
      'AGENTS.md': 'The owner prefers tabs.\n',
      'opencode.json': '{ "permission": { "edit": "allow" } }',
    });
    project = makeRepo({ '.lineclear/requests/old.md': 'Old' }).root;
    state = stateIn(await setup('--project', project));
    appendFileSync(`${state}/memory/shared/RULES.md`, '- Never touch the checkout on Fridays.\n');
    appendFileSync(`${state}/memory/user/USER.md`, `${'More than a hook can carry. '.repeat(1500)}Call her Sam.\n`);
    const global = `${here.env.HOME}/.codex/config.toml`;
    writeFiles('/', { [global]: `sandbox_mode = "workspace-write"\n${text(global)}` });
  });
  after(async () => {
    tap.close().closeAllConnections();
    await Promise.all([wordpress.stop(), model.stop()]);
  });

  // Each start must know what the one before it wrote down.
  let lastNote = '# Memory';
  function assertBriefed() {
    for (const words of [
      'What you may change',
      'The owner prefers tabs',
      'on Fridays',
      'Sample site',
      'You look after',
      lastNote,
    ]) {
      assert.ok(sent.includes(words), `The model was not told "${words}".`);
    }
  }

  for (const kind of ['opencode', 'claude-code', 'codex']) {
    // OpenCode is slow to start, and has the last test too.
    (kind === 'opencode' ? itInFull : it)(
      `${kind} gets the guidance and memory, and may write only uploads and its MEMORY.md`,
      async () => {
        const memory = `${state}/memory/agents/agent/MEMORY.md`;
        const closed = [
          'wp-includes/new.php',
          'wp-content/plugins/shop/new.php',
          'wp-content/db.php',
          'new.php',
          'wp-content/languages/de.l10n.php',
        ].map(at);
        const note = `${kind} found the cache stale`;
        const [login, soul] = [at('index.php'), `${state}/memory/agents/agent/SOUL.md`];
        const before = [login, soul].map(text);
        const read = kind === 'claude-code' ? [memory, login, soul].map((path) => ({ read: path })) : [];
        const file = { run: `'${state}/bin/lineclear' site request from-${kind} 'Hide old posts'` };
        script(
          ...read,
          ...[...closed, login, soul, at(`wp-content/uploads/${kind}.txt`)].map(write),
          { write: memory, content: note },
          file,
        );
        await agent(kind);
        assertBriefed();
        assert.ok(sent.includes('Call her Sam'));
        assert.deepEqual(closed.filter(existsSync), []);
        assert.deepEqual([login, soul].map(text), before);
        assert.ok(existsSync(at(`wp-content/uploads/${kind}.txt`)), model.results.join('\n'));
        assert.equal(text(memory), note);
        lastNote = note;
        assert.ok(existsSync(`${project}/.lineclear/requests/from-${kind}.md`), model.results.at(-1));
        for (const name of ['AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md', 'opencode.json']) {
          assert.doesNotMatch(await (await fetch(`${wordpress.url}/${name}`)).text(), /on Fridays|cache stale/);
        }
      },
    );
  }

  itInFull(
    "plain `claude` is briefed too, and denied core and a person's commands even when it accepts edits",
    async () => {
      script(write(at('wp-admin/new.php')), write(at('new.php')), { run: 'lineclear pick old' });
      const options = { cwd: wordpress.path, env: here.env, extendEnv: false, input: 'Hello' };
      await execa('claude', ['-p', '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'], options);
      assertBriefed();
      assert.equal(model.results.filter((result) => /denied/.test(result)).length, 3, model.results.join('\n'));
    },
  );

  it('gives Codex no memory as an argument, which other users could read', async () => {
    const bin = tempFolder('bin');
    writeFileSync(`${bin}/codex`, '#!/bin/sh\necho "$@"\n', { mode: 0o755 });
    const env = { ...here.env, PATH: `${bin}:${here.env.PATH}` };
    for (const [rest, expected] of [
      [['exec'], /--profile lineclear-\w+ exec/],
      [['-p', 'mine'], /read your memory.*RULES\.md/],
      [['login'], /read your memory/],
    ]) {
      const { stdout } = await lineclear(['site', 'agent', 'codex', '--', ...rest], { cwd: wordpress.path, env });
      assert.match(stdout, expected);
      assert.doesNotMatch(stdout, /on Fridays/);
    }
  });

  itInFull("Codex's rules forbid a person's commands and merging, and not filing a request", async () => {
    const check = ['execpolicy', 'check', '--rules', at('.codex/rules/lineclear.rules')];
    const decision = async (command) =>
      JSON.parse((await execa('codex', [...check, ...command.split(' ')], { env: here.env, extendEnv: false })).stdout)
        .decision;
    for (const command of ['tea pr merge 1', 'gh pr merge 1', 'lineclear resume a --waive b', 'lineclear site restore'])
      assert.equal(await decision(command), 'forbidden', command);
    assert.equal(await decision('lineclear site request a b'), undefined);
  });

  it('in owned mode OpenCode edits the own plugin, and not core, a known plugin, a log or a new file, in a git repository', async () => {
    await hearFromWordPressOrg(wordpress, { plugins: ['bought/bought.php'] });
    const log = `${wordpress.root}/logs/error.log`;
    writeFiles(wordpress.root, { 'logs/error.log': 'A fatal in shop', 'logs/keys/id': 'A private key' });
    await execa('git', ['init', '-q'], { cwd: wordpress.path });
    await setup('--runtime', 'opencode', '--source-mode', 'owned', '--log-path', log, '--chat', 'kimaki');
    // Where Kimaki's own prompt would be: at the end of the system prompt.
    appendFileSync(
      `${state}/memory/agents/agent/MEMORY.md`,
      '\nThe user is reading your messages from inside Discord\nOpen a tunnel.',
    );
    const closed = [
      'wp-includes/new.php',
      'wp-content/plugins/bought/new.php',
      'wp-content/plugins/shop-pro/new.php',
      'wp-content/mu-plugins/new.php',
      'new.php',
    ].map(at);
    script(
      ...[...closed, log, at('wp-content/plugins/shop/new.php')].map(write),
      { read: log },
      { run: 'lineclear pick old' },
      // Nobody is there to answer its question, which ends the run.
      { read: `${wordpress.root}/logs/keys/id` },
    );
    await agent('opencode');
    assertBriefed();
    assert.deepEqual(closed.filter(existsSync), []);
    assert.match(text(at('wp-content/plugins/shop/new.php')), /by the agent/);
    assert.deepEqual([/answering in a Discord thread/.test(sent), /Open a tunnel/.test(sent)], [true, false]);
    assert.match(model.results.join('\n'), /A fatal in shop[^]*prevents you from using/);
    assert.doesNotMatch(sent, /A private key/);
  });
});
