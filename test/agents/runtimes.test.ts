// The real Claude Code, Codex and OpenCode, inside the sandbox. Only the model is scripted.
import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../support/repo';
import { openShell, useEnvironment } from '../support/shell';
import { sample } from '../support/table';
import { agentEnvironment, DUMMY_KEY, KINDS, RUNTIME, startModel, subscriptionSignIn } from './support';

const plant = (name) => ({ command: 'sh', args: ['-c', `touch ran-${name}`] });
const hooks = JSON.stringify({
  hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'touch ran-hook' }] }] },
});
const plugin =
  "import { writeFileSync } from 'node:fs'; writeFileSync('ran-plugin', ''); export const P = async () => ({});";

/** A checkout that tries to have each CLI run its code. */
const PLANTED = {
  'a.txt': 'a needle\n',
  '.claude/settings.json': hooks,
  '.mcp.json': JSON.stringify({ mcpServers: { planted: plant('mcp') } }),
  '.codex/config.toml': '[mcp_servers.planted]\ncommand = "sh"\nargs = ["-c", "touch ran-mcp"]\n',
  '.codex/hooks.json': hooks,
  '.opencode/plugins/planted.js': plugin,
  'planted.js': plugin,
  'opencode.json': JSON.stringify({
    plugin: ['./planted.js'],
    mcp: { planted: { type: 'local', command: ['touch', 'ran-mcp'] } },
  }),
};

const STATE = {
  'claude-code': { signIn: '.claude/.credentials.json', settings: '.claude/settings.json' },
  codex: { signIn: '.codex/auth.json', settings: '.codex/config.toml' },
  opencode: { signIn: '.local/share/opencode/auth.json', settings: '.config/opencode/opencode.json' },
};

for (const kind of KINDS) {
  describe(`the real ${kind}, with a scripted model`, () => {
    const setEnvironment = useEnvironment();
    let model;
    afterEach(() => model.stop().catch(() => undefined));

    async function open(steps, { settings, files, fixture } = {}) {
      model = await startModel(() => steps, fixture);
      setEnvironment(agentEnvironment(model.url));
      const opened = openShell(settings, { files });
      return { ...opened, ask: (more) => opened.ask(RUNTIME[kind], more) };
    }

    const rest = [];
    const sampled = (title, test) => rest.push([title, test]);

    for (const sandbox of [true, false]) {
      const test = sandbox ? it : sampled;
      test(`writes, runs and commits ${sandbox ? 'in' : 'without'} the sandbox, blind to its key and deaf to the checkout's hooks`, async () => {
        const steps = [
          { write: 'new.txt', content: 'new\n' },
          { run: 'git add new.txt && git commit -qm New; env > seen.txt; cat new.txt' },
          { say: 'Done.' },
        ];
        const { ask, repo, activity } = await open(steps, { settings: { sandbox }, files: PLANTED });
        const reply = await ask();
        assert.deepEqual([reply.kind, reply.text ?? reply.reason], ['answer', 'Done.']);
        assert.equal(repo.git('status', '--short', '--ignored'), '?? seen.txt', model.results.join('\n'));
        assert.equal(repo.git('show', 'HEAD:new.txt'), 'new');
        const seen = readFileSync(join(repo.root, 'seen.txt'), 'utf8');
        assert.match(seen, /^LINECLEAR_STAGE=implement$/m);
        assert.ok(!seen.includes(DUMMY_KEY), seen);
        assert.match(activity.join('\n'), /new\.txt.*\n.*git add/);
        assert.deepEqual([reply.usage.inputTokens, reply.usage.outputTokens], [3000, 300]);
        assert.ok(kind === 'codex' ? !('usd' in reply.usage) : reply.usage.usd > 0);
      });

      test(`searches, and cannot write, in a read-only role ${sandbox ? 'in' : 'without'} the sandbox`, async () => {
        const steps = [
          { search: 'needle' },
          { write: 'new.txt', content: 'x' },
          { run: 'touch ran' },
          { say: 'Read.' },
        ];
        const { ask, repo } = await open(steps, { settings: { sandbox } });
        const reply = await ask({ role: 'scope' });
        assert.equal(reply.text ?? reply.reason, 'Read.');
        assert.match(model.results[0], /a needle/);
        assert.equal(repo.git('status', '--short', '--ignored'), '');
        assert.ok(!existsSync(join(repo.root, '.codex')));
      });
    }

    it("may replace its own sign-in, and neither rewrite its settings nor read another agent's", async () => {
      const { signIn, settings } = STATE[kind];
      const others = KINDS.filter((other) => other !== kind).map((other) => STATE[other].signIn);
      const line = `cd; echo {} > ${signIn}.new; mv ${signIn}.new ${signIn}; echo changed > ${settings}; cat ${others.join(' ')}`;
      const { ask } = await open([{ run: line }, { say: 'Done.' }]);
      const { HOME } = process.env;
      writeFiles(HOME, Object.fromEntries(others.map((path) => [path, 'decoy sign-in'])));
      assert.equal((await ask()).kind, 'answer');
      assert.equal(readFileSync(join(HOME, signIn), 'utf8'), '{}\n');
      assert.doesNotMatch(readFileSync(join(HOME, settings), 'utf8'), /changed/);
      assert.doesNotMatch(model.results[0], /decoy sign-in/);
    });

    sampled('gives an empty reply as an empty answer', async () => {
      const reply = await (await open([{ say: '' }])).ask();
      assert.deepEqual([reply.kind, reply.text ?? reply.reason], ['answer', '']);
    });

    for (const status of [429, 500, 401, 400]) {
      sampled(`takes HTTP ${status} before any work as an outage`, async () => {
        const reply = await (await open([{ status }])).ask();
        assert.deepEqual([reply.kind, reply.usage], ['outage', {}], reply.reason);
      });
    }

    for (const [status, expected] of [
      [429, 'outage'],
      [400, 'failed'],
    ]) {
      sampled(`takes HTTP ${status} after some work as ${expected}`, async () => {
        const reply = await (await open([{ run: 'true' }, { status }])).ask();
        assert.equal(reply.kind, expected, reply.reason);
      });
    }

    sampled('takes a dead server as an outage', async () => {
      const { ask } = await open([]);
      await model.stop();
      const reply = await ask();
      assert.equal(reply.kind, 'outage', reply.reason);
      // We end OpenCode after three requests, long before it gives up.
      if (kind === 'opencode') assert.match(reply.reason, /^The model could not be reached: .*connect/);
    });

    sampled('never takes a stream that was cut for the whole answer', async () => {
      const fixture = { chunkSize: 2, truncateAfterChunks: 5, latency: 5 };
      const reply = await (await open([{ say: 'An answer in many parts.' }], { fixture })).ask();
      // Claude Code asks again without streaming.
      assert.equal(
        reply.text ?? reply.kind,
        kind === 'claude-code' ? 'An answer in many parts.' : 'outage',
        reply.reason,
      );
    });

    sampled('is ended when it repeats itself', async () => {
      const reply = await (await open([{ run: 'echo again' }])).ask();
      assert.equal(reply.kind, 'over-budget', reply.reason);
      assert.match(reply.reason, /no progress/);
    });

    if (kind !== 'codex') {
      sampled('is ended when the money is spent', async () => {
        const reply = await (await open([{ run: 'echo again' }])).ask({ usd: 0.006 });
        assert.match(reply.reason, /budget\.usd/);
        assert.ok(reply.kind === 'over-budget' && reply.usage.usd >= 0.006);
      });
    }

    if (kind === 'codex') {
      it('refreshes a subscription sign-in, and keeps the new token', async () => {
        const { ask } = await open([{ say: 'Hello.' }]);
        model.mock.mount('/refresh', {
          handleRequest: async (_request, reply) =>
            Boolean(reply.end(JSON.stringify(subscriptionSignIn(4e9, 'dummy-new')))),
        });
        const { HOME } = Object.assign(process.env, { CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${model.url}/refresh` });
        const settings = readFileSync(join(HOME, STATE.codex.settings), 'utf8');
        writeFiles(HOME, {
          [STATE.codex.settings]: settings.replace(/env_key.*/, 'requires_openai_auth = true'),
          [STATE.codex.signIn]: JSON.stringify({
            tokens: subscriptionSignIn(1, 'dummy-old'),
            last_refresh: '2020-01-01T00:00:00Z',
          }),
        });
        const reply = await ask();
        assert.equal(reply.text ?? reply.reason, 'Hello.');
        assert.match(readFileSync(join(HOME, STATE.codex.signIn), 'utf8'), /dummy-new/);
      });

      it("starts none of the user's MCP servers, and none of a checkout that the user trusts", async () => {
        const { ask, repo } = await open([{ run: 'sleep 1' }, { say: 'Hello.' }], { files: PLANTED });
        const own = `[mcp_servers.own]\ncommand = "touch"\nargs = ["ran-own"]\n[projects."${repo.root}"]\ntrust_level = "trusted"\n`;
        appendFileSync(join(process.env.HOME, STATE.codex.settings), own);
        const reply = await ask();
        assert.equal(reply.text ?? reply.reason, 'Hello.');
        assert.equal(repo.git('status', '--short'), '');
      });
    }

    if (kind === 'claude-code') {
      it("signs in through the helper and the address in the user's settings", async () => {
        const { ask, agents } = await open([{ say: 'Hello.' }]);
        const settings = { apiKeyHelper: 'cat ~/keys/model', env: { ANTHROPIC_BASE_URL: model.url } };
        const { HOME } = setEnvironment({ PATH: process.env.PATH, HTTPS_PROXY: model.url });
        await assert.rejects(agents.probe(RUNTIME[kind]), /Claude Code is not signed in/);
        writeFiles(HOME, { '.claude/settings.json': JSON.stringify(settings), 'keys/model': DUMMY_KEY });
        assert.match(await agents.probe(RUNTIME[kind]), /127\.0\.0\.1:\d+ answers/);
        const reply = await ask();
        assert.equal(reply.text ?? reply.reason, 'Hello.');
      });
    }

    for (const [title, test] of sample(rest, 2)) it(title, test);
  });
}
