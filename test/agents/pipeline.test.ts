// `lineclear run` through the real Claude Code, Codex and OpenCode, in the sandbox. Only the model is scripted.
import assert from 'node:assert/strict';
import { APPROVAL, CHECKS, FEATURE, SPEC } from '../support/sample';
import { eventsOf, scriptedProject } from '../support/scripted';
import { agentEnvironment, KINDS, RUNTIME, startModel } from './support';
import { startRelay } from './wire';

const writes = (files) => Object.entries(files).map(([write, content]) => ({ write, content }));

const STEPS = {
  scope: [
    { search: 'formats' },
    { tool: 'try_gates', input: { answer: SPEC.replace('0 hits', '3 hits') } },
    { say: SPEC },
  ],
  implement: [
    { run: 'rm src/registry.js' },
    ...writes(FEATURE),
    { run: 'git status --short && git diff' },
    { say: 'Added.' },
  ],
  verify: [...writes(CHECKS), { tool: 'try_gates', input: {} }, { say: 'Wrote both checks.' }],
  review: [{ say: APPROVAL }],
};

for (const kind of KINDS) {
  describe(`a run through the real ${kind}`, function () {
    this.timeout(400_000);
    let model, relay;
    afterEach(() => Promise.all([model.stop(), relay.stop()]));

    async function run(script) {
      model = await startModel(script);
      relay = await startRelay(model.url);
      const config = {
        sandbox: true,
        attempts: 1,
        review: { same_vendor: true },
        runtimes: { default: RUNTIME[kind] },
      };
      const project = scriptedProject({ config });
      return { ...project, ...(await project.run({ env: agentEnvironment(relay.url) })) };
    }

    it('tries its gates, opens a pull request that holds the change alone, and records the usage', async () => {
      const { status, reason, repo, branch, record } = await run(
        (prompt) => STEPS[/Do the (\w+) stage/.exec(prompt)[1]],
      );
      assert.equal(status, 'pr_opened', reason);
      for (const heard of ['receipts: FAILED', 'real-path: clear'])
        assert.ok(
          relay.asked.some((body) => body.includes(heard)),
          heard,
        );
      const changed = repo.git('diff', '--name-only', 'main', branch).split('\n');
      assert.deepEqual(changed, [...Object.keys(CHECKS), '.lineclear/specs/shout.md', ...Object.keys(FEATURE)]);
      const turns = eventsOf(record).filter(({ type }) => type === 'answered');
      assert.deepEqual(
        turns.map(({ role }) => role),
        Object.keys(STEPS),
      );
      for (const { usage } of turns) assert.ok(usage.inputTokens > 0 && 'usd' in usage === (kind !== 'codex'));
    });

    it('is blocked by an empty reply', async () => {
      const { status, gate, exitCode, reason } = await run(() => [{ say: '' }]);
      assert.deepEqual([status, gate, exitCode], ['blocked', 'runtime', 1], reason);
    });

    it('waits after a rate limit', async () => {
      const { status, exitCode, reason } = await run(() => [{ status: 429 }]);
      assert.deepEqual([status, exitCode], ['waiting', 3], reason);
    });
  });
}
