import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { lineclear, PROGRAM } from '../support/cli';
import { BROKEN, conversationIn, FALSE_PLAN, PROJECT } from '../support/conversation';
import { tempFolder } from '../support/repo';

const TESTS = 'test/greet.test.js';
const SECRET = `module.exports = '${['ghp', 'x7Kq2mVb9LpR4tYw8NcE3hJs6DfA1uZo5GiB'].join('_')}';\n`;
const testOf = (name, body) => `require('node:test')('${name}', () => require('node:assert').${body});\n`;
const configWith = (lines) => ({
  ...PROJECT,
  '.lineclear/config.yml': `version: 1\nbase: main\nsource: [src]\n${lines}`,
});

function assertSentBack(reply, reason) {
  assert.equal(reply.decision, 'block', JSON.stringify(reply));
  assert.match(reply.reason, reason);
}

function assertLetGo(reply, line) {
  assert.deepEqual(Object.keys(reply), ['systemMessage'], JSON.stringify(reply));
  assert.match(reply.systemMessage, line);
  assert.doesNotMatch(reply.systemMessage, /\n/);
}

describe('the hook', function () {
  this.timeout(240_000);

  it('tells of a false statement in a plan at once, and sends the agent back for it once', async () => {
    const { root, write, send, stop } = conversationIn();
    const written = (path) => send('PostToolUse', { tool_name: 'Write', tool_input: { file_path: join(root, path) } });
    write({ 'plan.md': FALSE_PLAN, 'CHANGELOG.md': '# Changes\n\n`trimName` does not exist.\n' });
    assert.match((await written('plan.md')).hookSpecificOutput.additionalContext, /plan\.md, line 3: .*is false/);
    assert.deepEqual(await written('plan.md'), {});
    assert.deepEqual(await written('CHANGELOG.md'), {});
    assertSentBack(await stop(), /Nothing calls/);
    assertLetGo(await stop(), /still hold 1 false statement/);
    assert.deepEqual(await stop(), {});
  });

  it('refuses a false plan in plan mode, once, and passes a true one', async () => {
    const { send } = conversationIn();
    const offer = (plan) => send('PreToolUse', { tool_name: 'ExitPlanMode', tool_input: { plan } });
    assert.deepEqual(await offer('Call `greet` from a new file.'), {});
    assert.equal((await offer(FALSE_PLAN)).hookSpecificOutput.permissionDecision, 'deny');
    assertLetGo(await offer(FALSE_PLAN), /still holds 1 false statement/);
  });

  it('does not hold the finished work against its plan, and checks the closing words', async () => {
    const { write, prompt, stop } = conversationIn();
    await prompt();
    write({ 'plan.md': '# Plan\n\n`shoutAt` does not exist.\n', 'src/shout.js': 'function shoutAt() {}\n' });
    const reply = await stop('I added `shoutAt`. Nothing calls `trimName`.');
    assertSentBack(reply, /closing words, line 1: .*trimName/);
    assert.doesNotMatch(reply.reason, /plan\.md/);
    assertLetGo(await stop('I added `shoutAt`.'), /No test was run/);
  });

  it('sends the agent back for a broken test once, and for a lost one, and keeps no run', async () => {
    const { git, write, stop, state, root, env } = conversationIn().allow();
    write(BROKEN);
    assertSentBack(await stop(), /1 test failed: .*greets by name/);
    write({ 'src/other.js': '// More work.\n' });
    assertLetGo(await stop(), /1 broken or lost test/);
    git('checkout', '.');
    git('clean', '-fq');
    assert.deepEqual(await stop(), {});
    write(BROKEN);
    assertSentBack(await stop(), /greets by name/);
    write({ [TESTS]: PROJECT[TESTS].replace(/^test\('greets.*\n/m, '') });
    assertSentBack(await stop(), /no longer does: .*greets by name/);
    assert.equal((await lineclear(['runs', '--json'], { cwd: root, env })).stdout, '[]');
    const checkouts = join(state, 'checkouts');
    assert.deepEqual(
      readdirSync(checkouts).flatMap((name) => readdirSync(join(checkouts, name))),
      [],
    );
  });

  it("asks once for unproved lines, and never for the person's own changes", async () => {
    const { write, prompt, stop } = conversationIn().allow();
    write({ ...BROKEN, 'src/key.js': SECRET });
    await prompt();
    assert.deepEqual(await stop('Nothing calls `trimName`.'), {});
    await prompt();
    write({
      'src/long.js': 'module.exports = (text) => text.length > 3;\n',
      'test/long.test.js': testOf('long', "ok(require('../src/long')('words'))"),
    });
    const reply = await stop();
    assertSentBack(reply, /src\/long\.js:1: /);
    assert.doesNotMatch(reply.reason, /greets by name|key\.js/);
    assertLetGo(await stop(), /tests passed.* 1 failed before the change.*1 changed line is unproved/);
  });

  it('judges what the agent commits, and not what a checkout brings', async () => {
    const { git, commit, prompt, stop } = conversationIn();
    git('checkout', '-q', '-b', 'theirs');
    commit({ 'src/key.js': SECRET });
    git('checkout', '-q', 'main');
    await prompt();
    git('checkout', '-q', 'theirs');
    assert.deepEqual(await stop(), {});
    await prompt();
    commit({ 'src/mine.js': SECRET.replace('x7Kq', 'p3Wd') });
    const reply = await stop();
    assertSentBack(reply, /src\/mine\.js:1/);
    assert.doesNotMatch(reply.reason, /key\.js|ghp_/);
  });

  it("starts none of a project's commands before `init`, and then only in the sandbox", async () => {
    const marks = tempFolder('marks');
    const { root, git, write, prompt, stop, env } = conversationIn({
      ...configWith(
        `sandbox: false\nbudget: { mutants_seconds: 0 }\ntests: touch ${marks}/tests || true; node --test test/\n`,
      ),
      '.gitattributes': '*.js filter=mark\n',
    });
    for (const key of ['filter.mark.clean', 'filter.mark.smudge', 'core.fsmonitor'])
      git('config', key, `touch ${marks}/${key}; cat`);
    git('config', 'filter.mark.required', 'true');
    utimesSync(join(root, 'src/greet.js'), 1, 1);
    write({ 'src/first.js': '// By the person.\n' });
    assert.deepEqual(await prompt(), {});
    write(BROKEN);
    assertLetGo(await stop(), /No test was run: `lineclear init`/);
    assert.deepEqual(readdirSync(marks), []);

    git('config', '--remove-section', 'filter.mark');
    assert.equal((await lineclear(['init', '--yes'], { cwd: root, env })).exitCode, 0);
    await prompt();
    write({ 'src/second.js': '// By the agent.\n' });
    assertLetGo(await stop(), /1 test passed/);
    assert.ok(!existsSync(join(marks, 'tests')));
  });

  it('lets the agent go at the time limit, and on input that it cannot read', async () => {
    const { write, stop, env } = conversationIn(configWith('tests: sleep 600\n')).allow();
    write(BROKEN);
    assertLetGo(await stop('Done.', { LINECLEAR_HOOK_SECONDS: '3' }), /time limit of 3 seconds/);
    assert.deepEqual(await stop(), {});
    for (const input of ['', '[]', '{"hook_event_name":"Stop","cwd":"/no/such/folder"}']) {
      const { stdout, exitCode } = await lineclear(['hook'], { input, env });
      assert.equal(exitCode, 0);
      assertLetGo(JSON.parse(stdout), /lets the agent go/);
    }
  });

  it("is silent in Lineclear's own runs, and forgets the oldest conversations", async () => {
    const { write, prompt, stop, state } = conversationIn();
    const folder = join(state, 'conversations');
    for (let number = 0; number < 60; number++) mkdirSync(join(folder, `old-${number}`), { recursive: true });
    await prompt();
    assert.equal(readdirSync(folder).length, 40);
    write({ 'src/key.js': SECRET });
    assert.deepEqual(await stop('Done.', { LINECLEAR_STAGE: 'implement' }), {});
  });

  it('serves the same checks over MCP', async () => {
    const { root, write, env } = conversationIn().allow();
    const client = new Client({ name: 'test', version: '1' });
    const server = { command: process.execPath, args: [PROGRAM, 'mcp'], cwd: root };
    await client.connect(new StdioClientTransport({ ...server, env: { ...env, HOME: tempFolder('home') } }));
    const call = async (name, given) => (await client.callTool({ name, arguments: given })).content[0].text;
    try {
      assert.match(await call('check_plan', { text: FALSE_PLAN }), /is false[^]*1 refuted/);
      assert.match(await call('check_plan', {}), /either `path` or `text`/);
      assert.match(await call('prove_changes'), /Nothing is uncommitted/);
      write({ ...BROKEN, 'src/key.js': SECRET });
      assert.match(await call('prove_changes'), /src\/key\.js:1[^]*greets by name/);
    } finally {
      await client.close();
    }
  });
});
