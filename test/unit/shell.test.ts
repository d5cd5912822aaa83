import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { tempFolder, writeFiles } from '../support/repo';
import { openShell, processesWith, until, useEnvironment } from '../support/shell';

/** A line that starts three sleepers, one of them in a session of its own, and the word that finds them. */
function sleepers() {
  const word = `300.${randomInt(1e9)}`;
  const background = `sleep ${word} & setsid sleep ${word} &`;
  return { word, background, line: `${background} sleep ${word}` };
}

const inOwnProcess = (code) => [
  '--import=tsx',
  '--input-type=module',
  '-e',
  `import { openShell } from ${JSON.stringify(new URL('../support/shell.ts', import.meta.url).href)}; ${code}`,
];

for (const sandbox of [true, false]) {
  describe(`a command, ${sandbox ? 'in' : 'without'} the sandbox`, () => {
    useEnvironment();

    it('keeps both streams, redacted, and standard output alone', async () => {
      const token = `ghp_${'a1B2'.repeat(9)}`;
      const capture = await openShell({ sandbox }).run(
        `echo ${token} > /dev/stdout; sleep 0.2; echo two > /dev/stderr; cat; exit 3`,
      );
      assert.equal(capture.exit, 3);
      assert.equal(capture.name, 'evidence/001-job.log');
      assert.equal(readFileSync(capture.outputFile, 'utf8'), capture.tail);
      assert.match(capture.tail, /^.+\ntwo\n$/);
      assert.ok(!capture.tail.includes(token));
      assert.equal(`${readFileSync(capture.stdoutFile, 'utf8')}two\n`, capture.tail);
    });

    it('numbers its capture after those of an earlier process', async () => {
      const { run, record } = openShell({ sandbox });
      await Promise.all([run('true'), run('true')]);
      assert.equal((await openShell({ sandbox }, { record }).run('true')).name, 'evidence/003-job.log');
    });

    it('hides no failure behind a pipe or a later command', async () => {
      const { run } = openShell({ sandbox });
      const lines = ['false | cat', 'false; true', 'false || true', ['no-such-program']];
      assert.deepEqual(await Promise.all(lines.map(async (line) => (await run(line)).exit)), [1, 1, 0, 127]);
    });

    it('gets toolchain variables and what the config allows, and no token', async () => {
      const kept = { NVM_DIR: '/opt/nvm', npm_config_registry: 'https://mirror.invalid/', DB_NAME: 'shop' };
      const dropped =
        'GH_TOKEN LINECLEAR_FORGE_TOKEN SSH_AUTH_SOCK GIT_DIR ELECTRON_RUN_AS_NODE ANTHROPIC_API_KEY MISE_GITHUB_TOKEN OTHER'.split(
          ' ',
        );
      const { run } = openShell({ sandbox, allow: { env: ['DB_*', 'GH_TOKEN', 'GIT_DIR'] } });
      Object.assign(process.env, kept, Object.fromEntries(dropped.map((name) => [name, 'decoy'])));
      const lines = readFileSync((await run(['env'])).stdoutFile, 'utf8').split('\n');
      for (const [name, value] of Object.entries(kept)) assert.ok(lines.includes(`${name}=${value}`), name);
      assert.deepEqual(
        lines.filter((line) => dropped.includes(line.split('=')[0])),
        [],
      );
      assert.ok(lines.includes('LINECLEAR_STAGE=test'));
    });

    it("commits under the user's name, without their credential helper or signing", async () => {
      writeFiles(process.env.HOME, {
        '.gitconfig':
          '[user]\nname = A User\nemail = a@example.invalid\n[commit]\ngpgsign = true\n[credential]\nhelper = decoy\n',
      });
      const { tail } = await openShell({ sandbox }).run(
        'git commit -q --allow-empty -m x; git log -1 --format=%an; git config --global credential.helper',
      );
      assert.equal(tail, 'A User\n');
    });

    it('ends when its program does, and takes its background children along', async () => {
      const { word, background } = sleepers();
      const { exit, tail } = await openShell({ sandbox }).run(`${background} echo done`);
      assert.deepEqual([exit, tail, processesWith(word)], [0, 'done\n', 0]);
    });

    it('leaves no process after a time-out', async () => {
      const { word, line } = sleepers();
      const { exit, timedOut } = await openShell({ sandbox, budget: { stage_seconds: 1 } }).run(line);
      assert.deepEqual([exit, timedOut, processesWith(word)], [undefined, true, 0]);
    });

    it('rejects and leaves no process after a cancel', async () => {
      const { word, line } = sleepers();
      const cancel = new AbortController();
      const { run } = openShell({ sandbox }, { signal: cancel.signal });
      const running = run(line);
      await until(() => processesWith(word) === 3);
      cancel.abort();
      await assert.rejects(running, { name: 'AbortError' });
      assert.equal(processesWith(word), 0);
      await assert.rejects(run('true'), { name: 'AbortError' });
    });

    it('leaves no process after kill -9 of the engine', async () => {
      const { word, line } = sleepers();
      const code = `await openShell({ sandbox: ${sandbox} }).run(${JSON.stringify(line)});`;
      const engine = execa(process.execPath, inOwnProcess(code), { reject: false, env: { TMPDIR: tempFolder() } });
      await until(() => processesWith(word) === 3);
      engine.kill('SIGKILL');
      await until(() => processesWith(word) === 0);
    });
  });
}

describe('a full disk', () => {
  useEnvironment();

  it('rejects with ENOSPC, whether the command or its capture fills it', async () => {
    const small = tempFolder('small');
    const code = `
      const errorOf = (line) => openShell({ sandbox: false }, { record: '${small}' }).run(line).catch((error) => error);
      console.log((await errorOf('said=$(head -c 2M /dev/zero 2>&1 > ${small}/big) || { rm ${small}/big; echo $said; exit 1; }')).code);
      console.log((await errorOf('yes')).code);`;
    const disk = ['--dev-bind', '/', '/', '--size', '1000000', '--tmpfs', small];
    const { stdout } = await execa('bwrap', [...disk, process.execPath, ...inOwnProcess(code)]);
    assert.equal(stdout, 'ENOSPC\nENOSPC');
  });
});

describe('progress', () => {
  it('names each command as it starts', async () => {
    const told = [];
    await openShell({ sandbox: false }, { onCommand: (line) => told.push(line) }).run('true', { label: 'tests-base' });
    assert.deepEqual(told, ['tests-base: true']);
  });
});
