// What real tools need of this system's sandbox. The hosted macOS job runs this file, and so does `npm test` on Linux.
// Every server is the test's own, on loopback, and every key is a dummy.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import which from 'which';
import { scriptedProject } from '../support/scripted';
import { openShell, useEnvironment } from '../support/shell';
import { agentEnvironment, RUNTIME } from './support';
import { startUntrustedServer, startWire } from './wire';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

describe(`the sandbox on ${process.platform}`, () => {
  const setEnvironment = useEnvironment();
  let wire, secure;
  before(async () => ([wire, secure] = await Promise.all([startWire([]), startUntrustedServer()])));
  after(() => [wire, secure].forEach(({ stop }) => stop()));

  async function printed(command) {
    const files = { 'certificate.pem': readFileSync(secure.certificate), 'a.php': '<?php\n' };
    const { exit, tail } = await openShell({ allow: { hosts: [secure.url] } }, { files }).run(command);
    assert.equal(exit, 0, tail);
    return tail;
  }

  it("passes doctor, and takes the demo's scripted agent to a branch", async () => {
    const command = [process.execPath, fromRoot('server/templates/demo/script/agent.js')];
    const runtime = (vendor) => ({ kind: 'command', command, vendor });
    const runtimes = { default: runtime('scripted-builder'), review: runtime('scripted-reviewer') };
    const { cli, json } = scriptedProject({
      config: { sandbox: true, docs: { target: 'files', path: 'docs' }, runtimes },
    });
    const { stdout, exitCode } = await cli(['doctor']);
    assert.equal(exitCode, 0, stdout);
    const { status, reason, record } = await json(['smoke', '--yes']);
    assert.equal(status, 'pr_opened', reason);
    assert.equal(JSON.parse(readFileSync(join(record, 'pinned.json'), 'utf8')).config.sandbox, true);
  });

  it("lets mktemp, and the system's own bash, make temporary files", async () => {
    const script = 'cat > "$(mktemp -d)/file" <<END\ntext\nEND\ncat > "$(mktemp)" <<< text; echo made';
    assert.equal(await printed(['/bin/bash', '-ec', script]), 'made\n');
  });

  it('lets PHP start with OPcache on', async () => {
    const php = 'php -d opcache.enable_cli=1';
    const said = await printed(`${php} -l a.php; ${php} -r 'var_dump(opcache_get_status()["opcache_enabled"]);'`);
    assert.match(said, /No syntax errors[^]*bool\(true\)/);
  });

  it('gives a program a pseudo-terminal', async () => {
    const script = 'import pty; pty.spawn(["/bin/sh", "-c", "test -t 1 && echo on a terminal"])';
    assert.match(await printed(['python3', '-c', script]), /on a terminal/);
  });

  it("lets the system's git start in silence, and Python's processes share work and serve on localhost", async () => {
    const script = [
      'import concurrent.futures, socket',
      'server = socket.create_server(("localhost", 0))',
      'socket.create_connection(("localhost", server.getsockname()[1]))',
      'with concurrent.futures.ProcessPoolExecutor(1) as pool: print(pool.submit(abs, -7).result())',
    ];
    assert.equal(await printed(['python3', '-c', script.join('\n')]), '7\n');
    assert.match(await printed(['/usr/bin/git', '--version']), /^git version .*\n$/);
  });

  it('lets curl and the real Codex speak TLS', async () => {
    assert.equal(await printed(`curl -sS --cacert certificate.pem -w '%{http_code}' ${secure.url}/curl`), '503');
    setEnvironment({
      ...agentEnvironment(secure.url),
      HTTPS_PROXY: wire.url,
      CODEX_CA_CERTIFICATE: secure.certificate,
    });
    const { reason } = await openShell().ask(RUNTIME.codex);
    assert.ok(secure.asked.includes('/v1/responses'), reason);
  });

  if (process.platform === 'darwin') {
    it('lets a program ask the system to verify a certificate, as Go and Python do', async () => {
      assert.match(await printed('security verify-cert -L -l -c certificate.pem -r certificate.pem'), /successful/);
    });

    it("finds Claude Code's sign-in in a Keychain, which the project's commands cannot read", async () => {
      const { username: USER } = userInfo();
      const { HOME } = setEnvironment({ ...agentEnvironment(wire.url), ANTHROPIC_API_KEY: '', USER });
      // `security` keeps its list of keychains under HOME, so the user's own are not touched.
      for (const folder of ['Keychains', 'Preferences']) mkdirSync(join(HOME, 'Library', folder), { recursive: true });
      const keychain = join(HOME, 'Library/Keychains/login.keychain-db');
      const claudeAiOauth = {
        accessToken: 'decoy',
        refreshToken: 'decoy',
        expiresAt: 4e12,
        scopes: ['user:inference'],
      };
      const item = ['-a', USER, '-s', 'Claude Code-credentials'];
      await execa('security', ['create-keychain', '-p', 'dummy', keychain]);
      await execa('security', ['unlock-keychain', '-p', 'dummy', keychain]);
      await execa('security', [
        'add-generic-password',
        ...item,
        '-A',
        '-w',
        JSON.stringify({ claudeAiOauth }),
        keychain,
      ]);
      const { agents, run } = openShell();
      assert.match(await agents.probe(RUNTIME['claude-code']), /answers$/);
      const { exit, tail } = await run(['security', 'find-generic-password', ...item, '-w', keychain]);
      assert.notEqual(exit, 0, tail);
    });
  } else {
    it('is tried by workflows that actionlint accepts', async () => {
      const actionlint =
        which.sync('actionlint', { nothrow: true }) ?? fromRoot('.components/actionlint/bin/actionlint');
      const { exitCode, stdout } = await execa(actionlint, [], { cwd: fromRoot(''), reject: false });
      assert.equal(exitCode, 0, stdout);
    });
  }
});
