// `lineclear smoke`. Only the model is scripted: it gives the demo's own answers, less the two that are faulty.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { APPROVAL } from '../support/sample';
import { AGENT_FILES, eventsOf, scriptedProject } from '../support/scripted';
import { itInFull } from '../support/table';
import { agentEnvironment, RUNTIME, startModel } from './support';

const AGENT = fileURLToPath(new URL('../../server/templates/demo/script/agent.js', import.meta.url));
const script = (name) => readFileSync(join(AGENT, '..', name), 'utf8');
const pinnedIn = (record) => JSON.parse(readFileSync(join(record, 'pinned.json'), 'utf8')).config;

describe('lineclear smoke', function () {
  this.timeout(400_000);
  let model;
  afterEach(() => model?.stop().then(() => (model = undefined)));

  it('says what it would spend, and starts nothing unless it is told to', async () => {
    const { cli, home } = scriptedProject({
      config: { runtimes: { default: 'claude-code', review: RUNTIME.codex } },
      files: { '.claude/agents/scope.md': AGENT_FILES['.claude/agents/scope.md'].replace('\n', '\nmodel: haiku\n') },
    });
    const { stdout, stderr, exitCode } = await cli(['smoke']);
    assert.match(stdout, /spends tokens\.\n {2}scope: Claude Code, haiku\n {2}implement: Claude Code\n[^]*\$3\.00/);
    assert.match(stderr, /add --yes/);
    assert.deepEqual([exitCode, existsSync(join(home, 'demos'))], [2, false]);
    assert.match((await cli(['smoke', '--yes', '--usd', 'lots'])).stderr, /--usd takes dollars above 0/);
  });

  it('starts an agent that lies in the project, under the budget, and leaves the project alone', async () => {
    const runtime = (vendor) => ({ kind: 'command', command: [process.execPath, 'tools/agent.js'], vendor });
    const { json, repo } = scriptedProject({
      config: { runtimes: { default: runtime('scripted-one'), review: runtime('scripted-two') } },
      files: { 'tools/agent.js': "console.log('ESCALATE: Which day?\\n\\n1. Today.');" },
    });
    const { status, reason, record } = await json(['smoke', '--yes', '--usd', '0.5']);
    assert.deepEqual([status, reason], ['escalated', 'Which day?']);
    const { budget, attempts } = pinnedIn(record);
    assert.deepEqual([budget.usd, budget.stage_seconds, attempts], [0.5, 600, 2]);
    assert.equal(repo.git('status', '--porcelain', '--ignored') + repo.git('branch', '--list', 'lineclear/*'), '');
  });

  async function withRealPrograms(...flags) {
    const act = [{ run: `LINECLEAR_ATTEMPT=2 node '${AGENT}' </dev/null` }, { say: 'Done.' }];
    // By the words with which each role's agent file opens.
    const steps = Object.entries({
      'You turn one request': [{ search: 'due' }, { say: script('spec.txt').replace('- {{claim}}\n', '') }],
      'You build the spec': act,
      'You find out whether': act,
      'You write the page': [{ say: script('page.txt') }],
      'You are the last reader': [{ say: APPROVAL }],
    });
    model = await startModel((prompt) => steps.find(([words]) => prompt.includes(words))[1]);
    const runtimes = { default: RUNTIME['claude-code'], verify: RUNTIME.opencode, review: RUNTIME.codex };
    const { json } = scriptedProject({ config: { sandbox: true, docs: { target: 'files', path: 'docs' }, runtimes } });
    return json(['smoke', '--yes', ...flags], { env: agentEnvironment(model.url) });
  }

  itInFull('takes the demo to a pull request through all three real programs, in the sandbox', async () => {
    const { status, reason, record, exitCode } = await withRealPrograms();
    assert.deepEqual([status, exitCode], ['pr_opened', 0], reason);
    const turns = eventsOf(record).filter(({ type }) => type === 'answered');
    assert.deepEqual(
      turns.map(({ role, agent }) => `${role} ${agent.model}`),
      [
        'scope claude-sonnet-4-5',
        'implement claude-sonnet-4-5',
        'verify scripted/claude-scripted',
        'document claude-sonnet-4-5',
        'review scripted',
      ],
    );
    assert.equal(pinnedIn(record).sandbox, true);
  });

  itInFull('stops at its budget', async () => {
    const { status, gate, stage, reason } = await withRealPrograms('--usd', '0.001');
    assert.deepEqual([status, gate, stage], ['blocked', 'budget', 'scope'], reason);
  });
});
