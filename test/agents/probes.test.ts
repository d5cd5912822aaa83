// The probes that doctor and preflight share. Every address is a server of this test's own, on loopback.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { delimiter, join } from 'node:path';
import { mock } from 'node:test';
import { RUNTIMES } from '../../server/src/adapters/runtimes/registry';
import { writeReport } from '../../server/src/app/doctor/report';
import { openRepository } from '../../server/src/app/run/inputs';
import preflightGate from '../../server/src/gates/preflight.gate';
import { configSchema } from '../../server/src/model/config';
import { tempFolder, writeFiles } from '../support/repo';
import { scriptedProject, turnsOf } from '../support/scripted';
import { openShell, useEnvironment } from '../support/shell';
import { agentEnvironment, DUMMY_KEY, RUNTIME, subscriptionSignIn } from './support';
import { startUntrustedServer, startWire } from './wire';

const CLAUDE = RUNTIME['claude-code'];

/** A proxy that joins every tunnel to one local port, whatever host is asked for. */
async function startProxy(url) {
  const tunnels = [];
  const server = createServer().on('connect', (request, inside) => {
    tunnels.push([request.url, request.headers['proxy-authorization']]);
    const outside = connect(new URL(url).port, '127.0.0.1', () => inside.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const socket of [inside, outside]) socket.on('error', () => undefined).unref();
    inside.pipe(outside).pipe(inside);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://user:dummy@127.0.0.1:${server.address().port}`, tunnels };
}

describe("an agent's probe", () => {
  const setEnvironment = useEnvironment();
  let wire, secure;
  before(async () => ([wire, secure] = await Promise.all([startWire([]), startUntrustedServer()])));
  after(() => [wire, secure].forEach(({ stop }) => stop()));
  afterEach(() => assert.deepEqual([wire.asked, secure.asked], [[], []], 'A probe sent a request.'));

  const use = (more) => setEnvironment({ ...agentEnvironment(wire.url), ...more });
  const probe = (runtime, settings) => openShell(settings).agents.probe(runtime);

  it('refuses a certificate that the agent would not trust, and takes one from the file that it reads', async () => {
    const { HOME } = use({ ANTHROPIC_BASE_URL: secure.url, CODEX_CA_CERTIFICATE: secure.certificate });
    await assert.rejects(probe(CLAUDE), /cannot reach 127.*is not trusted.*\n.*set NODE_EXTRA_CA_CERTS/);
    writeFiles(HOME, { '.claude/settings.json': JSON.stringify({ env: { NODE_EXTRA_CA_CERTS: secure.certificate } }) });
    assert.match(await probe(CLAUDE), /127\.0\.0\.1:\d+ answers$/);
    writeFiles(HOME, { '.codex/config.toml': `openai_base_url = "${secure.url}/v1"` });
    process.env.CODEX_API_KEY = DUMMY_KEY;
    assert.match(await probe(RUNTIME.codex), new RegExp(`${new URL(secure.url).host} answers$`));
  });

  for (const sandbox of [true, false]) {
    it(`goes through the user's proxy, with its password, ${sandbox ? 'in' : 'without'} the sandbox`, async () => {
      const proxy = await startProxy(secure.url);
      use({
        ANTHROPIC_BASE_URL: 'https://model.test',
        HTTPS_PROXY: proxy.url,
        NODE_EXTRA_CA_CERTS: secure.certificate,
      });
      assert.match(await probe(CLAUDE, { sandbox }), /model\.test answers$/);
      assert.deepEqual(proxy.tunnels, [['model.test:443', `Basic ${btoa('user:dummy')}`]]);
    });
  }

  it('blocks no cloud whose address it cannot know, and tries one that is given', async () => {
    for (const cloud of ['BEDROCK', 'VERTEX']) {
      use({ ANTHROPIC_API_KEY: '', [`CLAUDE_CODE_USE_${cloud}`]: '1', [`CLAUDE_CODE_SKIP_${cloud}_AUTH`]: '1' });
      assert.match(await probe(CLAUDE), /its host is not known, so it was not tried$/);
    }
    process.env.ANTHROPIC_VERTEX_BASE_URL = wire.url;
    assert.match(await probe(CLAUDE), /127\.0\.0\.1:\d+ answers$/);
  });

  it("gives Claude Code AWS's keys and hosts for each of its ways to AWS", () => {
    for (const cloud of ['BEDROCK', 'MANTLE', 'ANTHROPIC_AWS']) {
      use({ [`CLAUDE_CODE_USE_${cloud}`]: '1' });
      const { variables, access } = RUNTIMES['claude-code'].signIn();
      assert.ok(variables.includes('AWS_*') && access.hosts.includes('*.api.aws'), cloud);
    }
  });

  it('refuses a model that OpenCode does not know, and takes one that it lists', async () => {
    use();
    const withModel = (model) => probe({ kind: 'opencode', model });
    await assert.rejects(withModel('scripted/claude-scriptd'), /knows no model `scripted\/claude-scriptd`/);
    assert.match(await withModel('anthropic/claude-sonnet-4-5'), /answers$/);
  });

  it("tries the host of Codex's subscription, or of its stored key", async () => {
    const { HOME } = use();
    writeFiles(HOME, {
      '.codex/config.toml': `chatgpt_base_url = "${wire.url}/backend-api"`,
      '.codex/auth.json': JSON.stringify({ tokens: subscriptionSignIn(4e9), last_refresh: new Date() }),
    });
    assert.match(await probe(RUNTIME.codex), new RegExp(`${new URL(wire.url).host} answers$`));
    writeFiles(HOME, {
      '.codex/config.toml': `openai_base_url = "${secure.url}/v1"`,
      '.codex/auth.json': JSON.stringify({ OPENAI_API_KEY: DUMMY_KEY }),
    });
    await assert.rejects(probe(RUNTIME.codex), /is not trusted.*\n.*set CODEX_CA_CERTIFICATE/);
  });

  it('takes a subscription, keeps its status out of the record, and sees when the sandbox hides it', async () => {
    const { HOME } = use({ ANTHROPIC_API_KEY: '' });
    const claudeAiOauth = { accessToken: 'dummy', refreshToken: 'dummy', expiresAt: 4e12, scopes: ['user:inference'] };
    writeFiles(HOME, { '.claude/.credentials.json': JSON.stringify({ claudeAiOauth }) });
    const { agents, record } = openShell();
    assert.match(await agents.probe(CLAUDE), /answers$/);
    assert.deepEqual(readdirSync(join(record, 'evidence')), []);

    // As the Keychain was on macOS: its sign-in needs something that the sandbox closes.
    const helper = JSON.stringify({ apiKeyHelper: `cat ${HOME}/.ssh/key` });
    writeFiles(HOME, { '.ssh/key': DUMMY_KEY, '.claude/settings.json': helper });
    await assert.rejects(probe(CLAUDE), /is signed in, but not inside the sandbox.*`state`/);
  });
});

describe('preflight and doctor', () => {
  it("find that the reviewer's host is down before the first turn, and the run waits", async () => {
    const { url, stop } = await startWire([]);
    stop();
    const project = scriptedProject({ config: { sandbox: true } });
    project.repo.write({ '.lineclear/config.local.yml': 'runtimes: { review: { kind: codex } }' });
    const env = agentEnvironment(url);
    const { status, gate, reason, record } = await project.run({ env });
    assert.deepEqual([status, gate, turnsOf(record)], ['waiting', 'preflight', []], reason);
    assert.match(reason, /Codex cannot reach 127\.0\.0\.1:\d+.*\nCheck the network/);
    assert.match((await project.cli(['doctor'], { env })).stdout, /FAIL {2}agent for review: Codex cannot reach/);
  });

  it('find an interpreter that dies in the sandbox, and need none for a stray script', async () => {
    const bin = join(tempFolder('tools'), 'bin');
    mkdirSync(bin);
    writeFileSync(join(bin, 'php'), '#!/bin/sh\necho "Unable to create lock file" >&2; exit 254\n', { mode: 0o755 });
    symlinkSync('php', join(bin, 'python3'));
    const env = { PATH: `${bin}${delimiter}${process.env.PATH}` };
    const files = { 'tool.py': '' };
    const stray = await scriptedProject({ config: { sandbox: true }, files }).cli(['doctor'], { env });
    assert.match(stray.stdout, /ok {4}interpreters: node, mktemp/);

    const project = scriptedProject({
      config: { sandbox: true, static: ['test -e none.php && php -l none.php || true'] },
    });
    const { gate, exitCode, reason, record } = await project.run({ env });
    assert.deepEqual([gate, exitCode, turnsOf(record)], ['preflight', 2, []], reason);
    assert.match(reason, /Unable to create lock file\nphp does not work\.\n[^]*doctor --report/);
    assert.match((await project.cli(['doctor'], { env })).stdout, /FAIL {2}interpreters: /);
  });

  for (const [step, words] of [
    ['probe', /The check "agent for .*" did not end in 180 seconds/],
    ['site', /Starting the site did not end in 100 seconds/],
  ]) {
    it(`give up on a ${step} that never ends`, async () => {
      const settings = { budget: { stage_seconds: 10 }, sandbox: false, review: { same_vendor: true } };
      const config = configSchema.parse({ version: 1, tests: 'none', ...settings });
      // The clock jumps once the step has begun, and the other steps have ended.
      const hang = () => new Promise(() => void setImmediate(() => mock.timers.runAll()));
      const ports = {
        agents: { vendor: () => 'scripted', probe: step === 'probe' ? hang : async () => 'ready' },
        forge: { obstacle: async () => undefined },
        site: { open: hang },
        agentClone: { prefill() {} },
        referenceFolders: new Map(),
      };
      const state = { started: { job: 'run', request: { id: 'shout' } } };
      mock.timers.enable({ apis: ['setTimeout'] });
      const said = await preflightGate({}, { config, ports, state, signal: new AbortController().signal })
        .then(({ findings }) => findings.map(({ message }) => message).join(), String)
        .finally(() => mock.timers.reset());
      assert.match(said, words);
    });
  }
});

describe('lineclear doctor --report', () => {
  useEnvironment();

  it("names neither the repository, its reviewer, a private host, a cloud account nor another folder's user", async () => {
    const { repo } = scriptedProject();
    repo.git('remote', 'add', 'origin', 'git@git.acme.test:acme/shop.git');
    process.env.ANTHROPIC_BASE_URL = 'https://models.acme.test/v1';
    const model = 'arn:aws:bedrock:us-east-1:123456789012:inference-profile/x';
    const config = configSchema.parse({
      version: 1,
      tests: 'none',
      forge: { kind: 'gitea', reviewer: 'ann' },
      runtimes: { default: { kind: 'claude-code', model } },
    });
    const text = [
      'acme/shop on Gitea; ann reviews; it cannot reach git.acme.test or models.acme.test:443',
      'https://docs.acme.test/wp-json. /mnt/c/Users/Ann Acme/bin',
    ].join('\n');
    const project = { ...(await openRepository(repo.root)), config };
    const path = await writeReport(
      { results: [{ name: 'forge', ok: false, text }], project },
      join(tempFolder('out'), 'r.md'),
    );
    const report = readFileSync(path, 'utf8');
    assert.doesNotMatch(report, /acme|\bann\b|123456789012/i);
    assert.match(report, /<owner\/name> on Gitea; <forge.reviewer> reviews; it cannot reach <host> or <host>:443/);
  });

  it('writes the findings and the machine, with no secret, command, address or home folder', async () => {
    const HOME = tempFolder('home');
    const secret = 'c0rrect-h0rse-battery';
    const { cli, repo } = scriptedProject({
      config: {
        tests: 'mysql -pUnkn0wnShape && node --test',
        references: { shop: `~/${secret}/ann@example.com`, other: 'missing' },
        allow: { hosts: ['intranet.acme.test'] },
      },
    });
    const env = { HOME, ANTHROPIC_API_KEY: secret, PATH: `${HOME}/bin${delimiter}${process.env.PATH}` };
    const { stdout, exitCode } = await cli(['doctor', '--report'], { env });
    const report = readFileSync(stdout.split('\n').at(-1), 'utf8');
    assert.equal(exitCode, 2);
    assert.match(report, /FAIL {2}references: [^]*system: linux[^]*~\/bin[^]*ANTHROPIC_API_KEY[^]*attempts: 2/);
    for (const hidden of [secret, 'Unkn0wnShape', 'ann@example.com', 'acme', HOME, repo.root])
      assert.ok(!report.includes(hidden), `${hidden} is in:\n${report}`);
    assert.equal(repo.git('status', '--porcelain'), '');

    assert.match((await cli(['doctor', '--report', 'README.md'])).stderr, /was not written.*Name a new file/);
    assert.equal(repo.git('status', '--porcelain'), '');
  });
});
