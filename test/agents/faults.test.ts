// What services really reply when they are limited or full, through the real programs. Only the model is scripted.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../support/repo';
import { eventsOf, scriptedProject } from '../support/scripted';
import { openShell, useEnvironment } from '../support/shell';
import { itInFull } from '../support/table';
import { agentEnvironment, RUNTIME, subscriptionSignIn } from './support';
import { startUntrustedServer, startWire } from './wire';

const refusal = (status, message, headers) => ({ status, error: { type: 'invalid_request_error', message }, headers });
const THREE_HOURS = refusal(429, 'Slow down.', { 'retry-after': String(3 * 3600) });

describe('an agent program, against a scripted service', () => {
  const setEnvironment = useEnvironment();
  let wire;
  afterEach(() => wire.stop());

  async function ask(kind, replies, { prepare, otherStatus } = {}) {
    wire = await startWire(replies, otherStatus);
    const { HOME } = setEnvironment(agentEnvironment(wire.url));
    const edit = (path, change) => writeFiles(HOME, { [path]: change(readFileSync(join(HOME, path), 'utf8')) });
    prepare?.({ HOME, edit });
    return openShell({ budget: { stage_seconds: 120 } }).ask(RUNTIME[kind]);
  }

  function assertOutage(reply, words) {
    assert.equal(reply.kind, 'outage', reply.reason ?? reply.text);
    assert.match(reply.reason, words);
  }

  function assertWaitsThreeHours(reply) {
    assertOutage(reply, /try again at .* UTC/);
    const time = Date.parse(/try again at (.*)\.$/m.exec(reply.reason)[1]);
    assert.equal(Math.round((time - Date.now()) / 3_600_000), 3);
  }

  describe('Codex', () => {
    const subscribed =
      (backend) =>
      ({ HOME, edit }) => {
        const own = backend ?? wire.url;
        edit(
          '.codex/config.toml',
          () => `chatgpt_base_url = "${own}/backend-api"\nopenai_base_url = "${own}/backend-api/codex"\n`,
        );
        writeFiles(HOME, {
          '.codex/auth.json': JSON.stringify({ tokens: subscriptionSignIn(4e9), last_refresh: new Date() }),
        });
      };

    it('waits after a 503 on its account check', async () => {
      const reply = await ask('codex', [refusal(503, 'Down.')], { prepare: subscribed(), otherStatus: 503 });
      assertOutage(reply, /workspace routing discovery failed/);
    });

    it('waits after a TLS failure on its account check', async () => {
      const server = await startUntrustedServer();
      const reply = await ask('codex', [], { prepare: subscribed(server.url) }).finally(server.stop);
      assertOutage(reply, /workspace routing discovery failed/);
    });

    for (const [type, words] of [
      ['workspace_owner_credits_depleted', /out of credits/],
      ['workspace_member_usage_limit_reached', /spend cap/],
    ]) {
      it(`waits on "${words.source}", even after some work`, async () => {
        const headers = { 'x-codex-rate-limit-reached-type': type };
        const limit = { status: 429, error: { type: 'usage_limit_reached' }, headers };
        assertOutage(await ask('codex', [{ tool: ['exec_command', { cmd: 'true' }] }, limit]), words);
        assert.equal(wire.asked.length, 2);
      });
    }
  });

  describe('Claude Code', () => {
    const search = { tool: ['Grep', { pattern: 'needle' }] };

    it('waits on HTTP 400, "out of extra usage", even after some work', async () => {
      const reply = await ask('claude-code', [search, refusal(400, "You're out of extra usage. Add more to go on.")]);
      assertOutage(reply, /out of extra usage/);
    });

    for (const words of [
      'This organization has been disabled.',
      "You've reached your Opus limit for this week.",
      "You've used your included Opus usage for this week.",
      'Insufficient balance.',
    ]) {
      itInFull(`waits on HTTP 400, "${words}", even after some work`, async () => {
        assertOutage(await ask('claude-code', [search, refusal(400, words)]), /disabled|week|balance/);
      });
    }

    it('waits, and does not sleep, on a Retry-After of hours', async () => {
      const prepare = () => (process.env.CLAUDE_CODE_MAX_RETRIES = '2');
      assertOutage(await ask('claude-code', [search, THREE_HOURS], { prepare }), /Slow down|try again at/);
    });

    it('gives the whole of an answer that went on after max_tokens, and nothing from before its last tool', async () => {
      const cut = (say) => ({ say, stop: 'max_tokens' });
      const replies = [cut('Let me '), { say: 'look.', ...search }, cut('One, tw'), cut('o, '), { say: 'three.' }];
      const reply = await ask('claude-code', replies);
      assert.equal(reply.text ?? reply.reason, 'One, two, three.');
    });
  });

  describe('OpenCode', () => {
    const search = { tool: ['read', { filePath: 'a.txt' }] };
    const tooLong = refusal(400, 'prompt is too long: 250000 tokens > 200000 maximum');
    const small = ({ edit }) =>
      edit('.config/opencode/opencode.json', (text) =>
        text.replace('"cost"', '"limit":{"context":50000,"output":1000},"cost"'),
      );

    it('waits, with the time, on a Retry-After of hours', async () => {
      const reply = await ask('opencode', [THREE_HOURS]);
      assertWaitsThreeHours(reply);
      assert.match(reply.reason, /Slow down/);
    });

    it('gives the answer that follows "prompt is too long" and a summary', async () => {
      const reply = await ask('opencode', [search, tooLong, { say: 'A summary.' }, { say: 'The answer.' }]);
      assert.equal(reply.text ?? reply.reason, 'The answer.');
    });

    it('keeps its answer when it compacts after its last step', async () => {
      const replies = [{ say: 'The answer.', tokens: 60_000 }, { say: 'A summary.' }, { say: 'Nothing is left.' }];
      const reply = await ask('opencode', replies, { prepare: small });
      assert.equal(reply.text ?? reply.reason, 'The answer.');
      assert.ok(wire.asked.length > 1);
    });

    itInFull('takes no summary for the answer when it compacts in the middle of its work', async () => {
      const replies = [{ ...search, tokens: 60_000 }, { say: 'A summary.' }, { say: 'The answer.' }];
      const reply = await ask('opencode', replies, { prepare: small });
      assert.equal(reply.text ?? reply.reason, 'The answer.');
    });

    itInFull('fails when not even a summary fits', async () => {
      const reply = await ask('opencode', [search, tooLong]);
      assert.equal(reply.kind, 'failed', reply.reason);
    });

    it('names the real cause with a fresh HOME, and no package registry', async () => {
      const prepare = ({ HOME }) => rmSync(join(HOME, '.npmrc'));
      const reply = await ask('opencode', [refusal(404, 'No such model.')], { prepare });
      assert.deepEqual([reply.kind, reply.reason], ['outage', 'No such model.']);
    });
  });

  it('leaves a run waiting, with its own words and every attempt, on an error that we do not know', async () => {
    wire = await startWire([refusal(400, 'The moon is in the wrong phase.')]);
    const config = { attempts: 1, review: { same_vendor: true }, runtimes: { default: RUNTIME['claude-code'] } };
    const { run, json } = scriptedProject({ config });
    const env = agentEnvironment(wire.url);
    const first = await run({ env });
    assert.deepEqual([first.status, first.exitCode], ['waiting', 3], first.reason);
    assert.match(first.reason, /The moon is in the wrong phase/);
    const { status, record } = await json(['resume', first.run], { env });
    const attempts = eventsOf(record).flatMap(({ type, attempt }) => (type === 'asking' ? attempt : []));
    assert.deepEqual([status, attempts], ['waiting', [1, 1]]);
  });
});
