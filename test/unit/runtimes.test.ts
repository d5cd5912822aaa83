import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '../support/repo';
import { openShell, useEnvironment } from '../support/shell';

describe('the command runtime', () => {
  const setEnvironment = useEnvironment();
  const runtime = (line, more = {}) => ({ kind: 'command', command: ['sh', '-c', line], ...more });

  it('gives the prompt and the stage, and takes standard output as it is', async () => {
    const { ask, activity } = openShell();
    const line =
      'cat /dev/stdin; echo " $LINECLEAR_STAGE $LINECLEAR_REQUEST $LINECLEAR_ATTEMPT password=hunter2abc"; echo busy >&2';
    const reply = await ask(runtime(line), { attempt: 2 });
    assert.deepEqual(
      [reply.kind, reply.text, reply.usage],
      ['answer', 'Work. implement r1 2 password=hunter2abc\n', {}],
    );
    assert.deepEqual(activity, ['busy']);
  });

  it('runs a program in /tmp, with the files beside it, that reads none of a long prompt', async () => {
    const folder = tempFolder('agent');
    writeFiles(folder, { 'agent.sh': 'cat "$(dirname "$0")/answer"', answer: 'Here.' });
    const reply = await openShell().ask(
      { kind: 'command', command: ['sh', join(folder, 'agent.sh')] },
      { prompt: 'x'.repeat(1e6) },
    );
    assert.equal(reply.text, 'Here.');
  });

  it('sorts its endings', async () => {
    const { ask } = openShell();
    const replies = await Promise.all(
      ['true', 'exit 75', 'no-such-agent', 'echo half; exit 1', 'head -c 9000000 /dev/zero'].map((line) =>
        ask(runtime(line)),
      ),
    );
    assert.deepEqual(
      replies.map(({ kind }) => kind),
      ['answer', 'outage', 'outage', 'failed', 'failed'],
    );
    assert.equal((await openShell({ budget: { stage_seconds: 0.2 } }).ask(runtime('sleep 60'))).kind, 'over-budget');
  });

  it("gets its own vendor's key alone", async () => {
    setEnvironment({ ANTHROPIC_API_KEY: 'decoy-a', OPENAI_API_KEY: 'decoy-o' });
    const { text } = await openShell().ask(runtime('echo "$ANTHROPIC_API_KEY$OPENAI_API_KEY"', { vendor: 'openai' }));
    assert.equal(text, 'decoy-o\n');
  });

  it('gets the variables that its runtime names, and the tests do not', async () => {
    setEnvironment({ OWN_MODEL: 'decoy' });
    const { ask, run } = openShell();
    assert.equal((await ask(runtime('echo "$OWN_MODEL"', { env: ['OWN_MODEL'] }))).text, 'decoy\n');
    assert.equal((await run('echo "$OWN_MODEL"')).tail, '\n');
  });

  it('keeps its sign-in in the folders that its runtime names, which tests and other agents cannot read', async () => {
    writeFiles(process.env.HOME, { '.mine/token': 'decoy-1', '.gemini/token': 'decoy-2' });
    const line = 'cat ~/.mine/token ~/.gemini/token; echo decoy-3 > ~/.mine/token';
    const own = runtime(line, { state: ['~/.mine', '~/.gemini'] });
    const { ask, run } = openShell({ runtimes: { default: own } });
    const { HOME } = process.env;
    assert.doesNotMatch((await run(`cat ${HOME}/.mine/token`)).tail, /decoy/);
    assert.doesNotMatch(JSON.stringify(await ask(runtime(line))), /decoy/);
    assert.equal((await ask(own)).text, 'decoy-1decoy-2');
    assert.equal(readFileSync(join(HOME, '.mine/token'), 'utf8'), 'decoy-3\n');
  });

  it('names a program that is missing', async () => {
    const { agents } = openShell();
    await assert.rejects(
      agents.probe({ kind: 'command', command: ['no-such-agent'] }),
      /`no-such-agent` was not found/,
    );
    assert.equal(await agents.probe(runtime('true')), 'sh, which was not started');
  });
});

describe("a runtime's vendor", () => {
  useEnvironment();

  it('is the maker of the model, whoever serves it', () => {
    const { vendor } = openShell().agents;
    const models = {
      'github-copilot/claude-sonnet-4.5': 'anthropic',
      'amazon-bedrock/us.anthropic.claude-opus-4-v1:0': 'anthropic',
      'openrouter/openai/gpt-5': 'openai',
      'ollama/qwen3-coder': 'alibaba',
      'ollama/mystery': 'unknown',
    };
    for (const [model, maker] of Object.entries(models)) assert.equal(vendor({ kind: 'opencode', model }), maker);
    assert.equal(vendor({ kind: 'opencode' }), 'unknown');
    writeFiles(process.env.HOME, { '.config/opencode/opencode.jsonc': '{ // mine\n"model": "openai/gpt-5", }' });
    assert.equal(vendor({ kind: 'opencode' }), 'openai');
    assert.equal(vendor({ kind: 'command', command: ['x'] }), 'unknown');
    assert.equal(vendor({ kind: 'codex', vendor: 'Other' }), 'other');
  });
});
