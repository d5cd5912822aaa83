// The real Claude Code, Codex and OpenCode use the engine's MCP tools in a run. Only the model is scripted.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentEnvironment, KINDS, RUNTIME, startModel } from '../agents/support';
import { startRelay } from '../agents/wire';
import { sample } from '../support/table';
import { startWordPress } from '../support/wordpress';
import { pluginIn, SPEC } from './twin-sample';

const STEPS = [
  { tool: 'search', input: { command: 'grep -rn apply_filters inc/' } },
  { tool: 'query', input: { sql: 'SELECT ID, display_name FROM wp_users' } },
  { tool: 'query', input: { sql: 'DELETE FROM wp_posts' } },
  { say: SPEC },
];

describe("a run's agents, with a scripted model", function () {
  this.timeout(600_000);
  let site, model, relay;
  before(async () => {
    site = await startWordPress();
    await site.sql("UPDATE wp_users SET display_name = 'Zoe Quillfeather'");
  });
  afterEach(() => Promise.all([model?.stop(), relay?.stop()]));
  after(() => site?.stop());

  const cases = KINDS.flatMap((kind) => [true, false].map((sandbox) => [kind, sandbox]));
  for (const [kind, sandbox] of sample(cases, 1))
    it(`get a receipt and masked rows in the real ${kind}, ${sandbox ? 'in' : 'without'} the sandbox`, async () => {
      model = await startModel(() => STEPS);
      relay = await startRelay(model.url);
      const env = agentEnvironment(relay.url);
      // The user's own server is turned off in the same table.
      appendFileSync(join(env.HOME, '.codex/config.toml'), '[mcp_servers.lineclear]\ncommand = "false"\n');
      const project = await pluginIn(site, {
        config: { sandbox, review: { same_vendor: true }, runtimes: { default: RUNTIME[kind] } },
        env,
      });
      // A receipt is about the base, whatever the working tree holds.
      project.repo.write({ 'inc/later.php': '<?php // apply_filters' });
      const before = await site.dump();
      const { status, reason, record } = await project.json(['run', 'locked', '--until', 'scope']);
      assert.equal(status, 'clear', reason);
      assert.match(
        relay.asked.find((body) => body.includes('Do the scope stage')),
        /Searches the base commit/,
      );
      const [receipt, rows, refusal] = model.results;
      assert.match(receipt, /`grep -rn apply_filters inc\/` → 1 hit/);
      assert.match(rows, /display_name.*REDACTED/s);
      assert.doesNotMatch(rows, /Quillfeather/);
      assert.match(refusal, /Only a SELECT is run/);
      assert.match(readFileSync(join(record, 'activity.log'), 'utf8'), /query SELECT ID/);
      assert.equal(await site.dump(), before);
    });
});
