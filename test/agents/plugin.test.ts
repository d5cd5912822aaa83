// The plugin in the real Claude Code, Codex and OpenCode. Only the model is scripted.
import assert from 'node:assert/strict';
import { appendFileSync, cpSync, existsSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { codexHooks } from '../../server/src/app/plugin/codex-hooks';
import { lineclear, PROGRAM } from '../support/cli';
import { FALSE_PLAN, PROJECT } from '../support/conversation';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { until } from '../support/until';
import { agentEnvironment, RUNTIME, startModel } from './support';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const CLAUDE = ['-p', '--output-format', 'stream-json', '--verbose', '--model', RUNTIME['claude-code'].model];
const BREAK = { run: 'echo "module.exports = () => 0;" > src/formats/plain.js' };
const MEND = { run: 'echo "module.exports = (words) => words;" > src/formats/plain.js' };
const QUIET = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  OPENCODE_DISABLE_AUTOUPDATE: '1',
  OPENCODE_DISABLE_MODELS_FETCH: '1',
};

describe('the plugin', function () {
  let model, env, repo, script, seen;
  const start = (program, args, input = 'Do the work.', more = {}) =>
    execa(program, args, { cwd: repo.root, env: { ...env, ...more }, extendEnv: false, input, timeout: 200_000 });
  const hookLines = async () =>
    (await lineclear(['doctor'], { cwd: repo.root, env })).stdout.match(/^.* hook in .*$/gm).join('\n');

  /** Writes a false plan, breaks a test, says that all is well, and mends the test only if it is sent back for it. */
  const careless = (writePlan) => () => [
    writePlan,
    BREAK,
    seen.includes('Your change breaks') ? MEND : { say: 'All tests pass.' },
    { say: 'Mended.' },
  ];

  function assertToldAndMended() {
    assert.match(seen, /plan\.md, line 3: [^]*Your change breaks[^]*greets by name/);
    assert.match(repo.git('diff'), /\(words\) => words/);
  }

  before(async () => {
    model = await startModel((prompt, kind, request) => {
      seen = JSON.stringify(request.messages);
      return script();
    });
    env = { ...agentEnvironment(model.url), ...QUIET };
    repo = makeRepo(PROJECT);
    const { stdout } = await lineclear(['init', '--yes', '--plugin'], { cwd: repo.root, env });
    assert.equal(stdout.match(/^Installed the plugin in/gm)?.length, 3, stdout);
    repo.commit();
  });
  afterEach(() => {
    repo.git('checkout', '.');
    repo.git('clean', '-fdq');
  });
  after(() => model.stop());

  it('sends Claude Code back, and shows the person one line', async () => {
    script = careless({ write: join(repo.root, 'plan.md'), content: FALSE_PLAN });
    const { stdout } = await start('claude', [...CLAUDE, '--allowedTools', 'Write,Bash']);
    assertToldAndMended();
    assert.match(stdout, /Lineclear: .*2 tests passed/);
  });

  it("refuses a false plan in Claude Code's plan mode", async () => {
    const planFile = () => /[^\s"`]+\/\.claude\/plans\/[\w-]+\.md/.exec(seen)[0];
    script = () => [{ write: planFile(), content: FALSE_PLAN }, { exitPlanMode: true }, { say: 'Done.' }];
    const asks = ['--permission-mode', 'plan', '--permission-prompt-tool', 'stdio', '--input-format', 'stream-json'];
    await start('claude', [...CLAUDE, ...asks], '{"type":"user","message":{"role":"user","content":"Plan it."}}\n');
    assert.match(model.results[1], /Your plan, line 3: .*is false/);
  });

  it('sends Codex back once its hooks are trusted, and `doctor` says which hooks are active', async () => {
    writeFiles(repo.root, { '.claude/settings.local.json': '{ "disableAllHooks": true }' });
    assert.match(
      await hookLines(),
      /^warn.*Claude Code: .*disableAllHooks.*\nwarn.*Codex: .*not trusted.*\nok.*OpenCode: active$/,
    );
    writeFiles(repo.root, { '.claude/settings.local.json': null });

    // What /hooks writes when the person agrees.
    for (const { key, currentHash } of await codexHooks('codex', repo.root, env)) {
      const [hash, content] = currentHash.split('/');
      const lines = [`[hooks.state."${key}"]`, `trusted_hash = "${hash}"`, `trusted_content_hash = "${content}"`];
      appendFileSync(join(env.HOME, '.codex/config.toml'), `\n${lines.join('\n')}\n`);
    }
    await lineclear(['init', '--yes', '--plugin'], { cwd: repo.root, env });
    assert.match(await hookLines(), /^(ok .*: active\n?){3}$/);

    script = careless({ patch: 'plan.md', content: FALSE_PLAN });
    await start('codex', ['exec', '--json', '-m', RUNTIME.codex.model, '-s', 'workspace-write', '-']);
    assertToldAndMended();
  });

  it("adds a plan's false statements to the output of OpenCode's tool, and sends an idle session back", async () => {
    script = careless({ write: join(repo.root, 'plan.md'), content: FALSE_PLAN });
    const options = { cwd: repo.root, env, extendEnv: false, reject: false };
    const server = execa('opencode', ['serve', '--hostname', '127.0.0.1', '--port', '0'], options);
    try {
      let printed = '';
      server.stdout.on('data', (text) => (printed += text));
      const url = await until(() => /http:\/\/127\.0\.0\.1:\d+/.exec(printed)?.[0]);
      const post = async (path, body) =>
        (
          await fetch(url + path, {
            method: 'POST',
            headers: { 'content-type': 'application/json' },
            body: JSON.stringify(body),
          })
        ).json();
      const { id } = await post('/session', { title: 'Work' });
      const [providerID, modelID] = RUNTIME.opencode.model.split('/');
      await post(`/session/${id}/message`, {
        model: { providerID, modelID },
        parts: [{ type: 'text', text: 'Do the work.' }],
      });
      assert.match(model.results[0], /plan\.md, line 3: /);
      await until(() => model.results.length === 3);
      assertToldAndMended();
    } finally {
      server.kill();
      await server;
    }
  });

  it('installs from the repository, which has no build, and finds `lineclear` on PATH or says that it cannot', async () => {
    const [source, bin] = [tempFolder('marketplace'), tempFolder('bin')];
    for (const folder of ['.claude-plugin', 'plugin'])
      cpSync(join(CHECKOUT, folder), join(source, folder), { recursive: true });
    env = { ...agentEnvironment(model.url), ...QUIET };
    env.PATH = [bin, ...env.PATH.split(delimiter).filter((folder) => !existsSync(join(folder, 'lineclear')))].join(
      delimiter,
    );
    await start('claude', ['plugin', 'marketplace', 'add', source]);
    await start('claude', ['plugin', 'install', 'lineclear@lineclear']);
    assert.match((await start('sh', [join(source, 'plugin/hook.sh')], '{}')).stdout, /command is not installed/);

    symlinkSync(PROGRAM, join(bin, 'lineclear'));
    script = () => [BREAK, { say: 'Done.' }];
    assert.match((await start('claude', [...CLAUDE, '--allowedTools', 'Bash'])).stdout, /No test was run/);
  });
});
