// A server install into a throwaway root, with the real nginx and PHP-FPM on loopback. It takes root; `nobody` is the agent.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { get } from 'node:https';
import { text as readAll } from 'node:stream/consumers';
import { execa } from 'execa';
import { writeFiles } from '../support/repo';
import { itInFull, sample } from '../support/table';
import { until } from '../support/until';
import { freePort, startWordPress } from '../support/wordpress';
import { fingerprint, modeOf, plugin, stateIn, text } from './setup-support';

const DOMAIN = 'shop.test';

describe('site setup on a server', function () {
  this.timeout(400_000);
  let wordpress, root, site, state, port, env;
  const servers = [];
  const lineclear = (words, more = {}) =>
    execa(process.execPath, [`${root}/usr/lib/lineclear/dist/lineclear.js`, ...words], {
      env: { ...env, ...more },
      extendEnv: false,
      reject: false,
      input: '',
      cwd: root,
    });
  async function setup(flags, more) {
    const { exitCode, stdout, stderr } = await lineclear(['site', 'setup', ...flags], more);
    assert.equal(exitCode, 0, `${stdout}\n${stderr}`);
    return stdout;
  }
  /** The stand-in for OpenCode is a shell, so this is what any tool of the agent's could do. */
  const asAgent = (script, path = site) =>
    lineclear(['site', 'agent', '--wp-path', path, '--', '-c', script], { ROOTS_KEY: 'key' });
  async function page(path) {
    const ca = text(`${root}/etc/letsencrypt/live/${DOMAIN}/fullchain.pem`);
    const [response] = await once(
      get({ host: '127.0.0.1', port, path, ca, agent: false, headers: { host: `${DOMAIN}:${port}` } }),
      'response',
    );
    return { status: response.statusCode, body: await readAll(response) };
  }
  const fresh = () => [
    '--domain',
    DOMAIN,
    '--listen',
    `127.0.0.1:${port}`,
    '--db-socket',
    wordpress.socket,
    '--service-user',
    'nobody',
    '--runtime',
    'opencode,codex',
    '--multisite',
  ];

  before(async () => {
    wordpress = await startWordPress();
    root = mkdtempSync('/tmp/server-');
    for (const folder of [root, wordpress.root]) chmodSync(folder, 0o755);
    for (const part of ['dist', 'server/templates', 'package.json'])
      cpSync(part, `${root}/usr/lib/lineclear/${part}`, { recursive: true });
    mkdirSync(`${root}/bin`);
    for (const name of ['opencode', 'codex', 'kimaki', 'bun']) symlinkSync('/bin/sh', `${root}/bin/${name}`);
    env = { PATH: `${root}/bin:${process.env.PATH}:/usr/sbin`, HOME: `${root}/root`, LINECLEAR_SYSTEM_ROOT: root };
    [site, port] = [`${root}/var/www/${DOMAIN}`, await freePort()];
    const live = `${root}/etc/letsencrypt/live/${DOMAIN}`;
    mkdirSync(live, { recursive: true });
    const subject = ['-subj', `/CN=${DOMAIN}`, '-addext', `subjectAltName=DNS:${DOMAIN}`];
    await execa('openssl', [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      ...subject,
      '-keyout',
      `${live}/privkey.pem`,
      '-out',
      `${live}/fullchain.pem`,
    ]);
  });
  after(async () => {
    for (const server of servers) server.kill();
    await Promise.all([...servers, wordpress.stop()]);
    rmSync(root, { recursive: true, force: true });
  });

  it('refuses an odd domain, and shows the whole plan without changing anything', async () => {
    const before = fingerprint(root);
    for (const domain of sample(['https://shop.test', 'a.test; rm', '../etc', '10.0.0.1'], 1)) {
      assert.match((await lineclear(['site', 'setup', '--domain', domain])).stderr, /--domain .* is refused/);
    }
    assert.match(
      await setup([...fresh(), '--dry-run']),
      /Copy WordPress[^]*MariaDB[^]*sites-available[^]*opencode\.json[^]*Give /,
    );
    assert.equal(fingerprint(root), before);
  });

  it('installs a network that nginx serves over TLS', async () => {
    state = stateIn(await setup(fresh(), { KIMAKI_BOT_TOKEN: 'made.up.token' }));
    const [php] = readdirSync(`${root}/etc/php`);
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (name) => `${name}_temp_path ${root}/run/${name};`,
    );
    writeFiles(root, {
      'fpm.conf': `[global]\nerror_log = ${root}/fpm.log\ninclude = ${root}/etc/php/${php}/fpm/pool.d/*.conf\n`,
      'nginx.conf': `user www-data; daemon off; pid ${root}/nginx.pid; error_log stderr; events {}
        http { access_log off; ${temporary.join(' ')} include ${root}/etc/nginx/sites-enabled/*; }`,
    });
    const start = (program, ...words) => servers.push(execa(program, words, { env, reject: false }));
    start(`php-fpm${php}`, '-F', '-y', `${root}/fpm.conf`);
    start('nginx', '-e', 'stderr', '-c', `${root}/nginx.conf`);
    await until(async () => existsSync(`${root}/run/php/${DOMAIN}.sock`) && page('/readme.html').catch(() => false));
    const home = await page('/');
    assert.deepEqual([home.status, /Hello world/.test(home.body)], [200, true]);
    assert.equal((await page('/second/wp-includes/js/wp-embed.js')).status, 200);
  });

  it('serves no memory or settings, and inlines the memory once it has seen that', async () => {
    appendFileSync(`${state}/memory/agents/agent/MEMORY.md`, 'The till is on port 9.\n');
    await setup(['--domain', DOMAIN]);
    assert.match(text(`${site}/AGENTS.override.md`), /on port 9/);
    writeFiles(site, { 'wp-content/uploads/run.php': '<?php echo 1;' });
    for (const path of [
      'AGENTS.override.md',
      'AGENTS.overrid%65.md',
      'opencode.json',
      '.codex/config.toml',
      'wp-config.php',
      'wp-content/uploads/run.php',
    ]) {
      assert.equal((await page(`/${path}`)).status, 403, path);
    }
    rmSync(`${site}/wp-content/uploads/run.php`);
    assert.match(await setup(['--domain', DOMAIN]), /^Nothing to change/);
  });

  it('lets its user write uploads, its memory and what is owned, and core by no tool', async () => {
    writeFiles(site, { 'wp-content/plugins/shop/shop.php': plugin('Shop'), 'dump.sql': "Root's alone" });
    chmodSync(`${site}/dump.sql`, 0o600);
    await setup([
      '--domain',
      DOMAIN,
      '--runtime',
      'opencode',
      '--source-mode',
      'owned',
      '--owned-source',
      'plugins/shop',
    ]);
    writeFiles(site, { 'wp-content/mu-plugins/nosy.php': "<?php getenv( 'ROOTS_KEY' ) && die( 'It has the key' );" });
    assert.equal((await lineclear(['site', 'status', '--wp-path', site], { ROOTS_KEY: 'key' })).stderr, '');
    const memory = `${state}/memory/agents/agent`;
    const open = [
      'touch wp-content/uploads/a',
      'sed -i s/Shop/Store/ wp-content/plugins/shop/shop.php',
      `sed -i s/9/10/ ${memory}/MEMORY.md`,
    ];
    const closed = [
      ...[
        'echo >> wp-login.php',
        'touch wp-includes/a',
        'sed -i s/a/b/ wp-admin/index.php',
        'mv wp-includes old',
        'chmod 666 index.php',
      ],
      `php -r 'exit( @file_put_contents( "wp-load.php", "x" ) ? 0 : 1 );'`,
      ...['echo >> wp-config.php', 'echo >> opencode.json', 'touch wp-content/db.php', 'touch wp-content/plugins/a'],
      ...[`rm -f ${memory}/SOUL.md`, `echo >> ${state}/site.json`, `cat ${state}/tokens/admin`, 'printenv ROOTS_KEY'],
      'cat dump.sql',
    ];
    const tries = [...open, ...closed].map((each, index) => `(${each}) >/dev/null 2>&1 && echo ${index}`);
    const { stdout } = await asAgent(`id -un; ${tries.join('; ')}`);
    const [user, ...worked] = stdout.split('\n');
    assert.deepEqual([user, worked.map((index) => [...open, ...closed][index])], ['nobody', open]);
    assert.deepEqual([`${site}/wp-config.php`, `${state}/tokens/kimaki.env`].map(modeOf), ['640', '600']);
    assert.equal((await page('/dump.sql')).status, 403);
  });

  itInFull('takes the owned set back on leaving the mode', async () => {
    await setup(['--domain', DOMAIN, '--source-mode', 'workspace']);
    assert.notEqual((await asAgent('touch wp-content/plugins/shop/shop.php')).exitCode, 0);
    assert.equal((await page('/')).status, 200);
  });

  itInFull('reports a log that its user cannot read', async () => {
    const log = `${root}/error.log`;
    writeFiles(root, { 'error.log': 'A fatal' });
    chmodSync(log, 0o640);
    const { exitCode, stdout } = await lineclear(['site', 'setup', '--domain', DOMAIN, '--log-path', log]);
    assert.deepEqual([exitCode, stdout.includes(`nobody cannot read --log-path ${log}`)], [1, true]);
    chmodSync(log, 0o644);
    await setup(['--domain', DOMAIN]);
  });

  it('writes a unit that systemd accepts, for that user', async () => {
    const [unit] = readdirSync(`${root}/etc/systemd/system`).map((name) => `${root}/etc/systemd/system/${name}`);
    assert.match(text(unit), /^User=nobody$/m);
    assert.doesNotMatch(text(unit), /made\.up/);
    const { stderr } = await execa('systemd-analyze', ['verify', unit]);
    // It advises against `nobody`, which stands in for a user of the site's own.
    assert.deepEqual(
      stderr.split('\n').filter((line) => line && !/Special user nobody/.test(line)),
      [],
    );
  });

  itInFull("moves an existing install from root only when asked, and leaves root's keys behind", async () => {
    const existing = ['--wp-path', wordpress.path, '--runtime', 'opencode'];
    const chat = ['--chat', 'kimaki'];
    const token = { KIMAKI_BOT_TOKEN: 'made.up.token' };
    assert.match((await lineclear(['site', 'setup', ...existing, ...chat], token)).stderr, /would run as root/);
    const old = stateIn(await setup([...existing, ...chat, '--root'], token));
    appendFileSync(`${old}/memory/agents/agent/MEMORY.md`, 'Learnt as root.\n');
    writeFiles(env.HOME, {
      '.ssh/id_ed25519': 'ROOTS',
      '.local/share/opencode/auth.json': 'ROOTS',
      '.kimaki/discord-sessions.db': 'threads',
    });
    symlinkSync(`${env.HOME}/.ssh/id_ed25519`, `${env.HOME}/.kimaki/key`);
    assert.equal((await asAgent('id -un', wordpress.path)).stdout, 'root');

    writeFiles(old, { 'tokens/telegram.env': 'TELEGRAM_BOT_TOKEN=1:made-up\nTELEGRAM_ALLOWED_USER_ID=42\n' });
    const moving = [...existing, '--migrate-non-root', '--service-user', 'nobody'];
    assert.match(await setup([...moving, '--chat', 'telegram', '--dry-run']), /Move the agent's state to nobody/);
    const moved = stateIn(await setup(moving));
    const { stdout } = await asAgent(
      `id -un; tail -1 ${moved}/memory/agents/agent/MEMORY.md; cat ~/.kimaki/*; touch index.php || echo closed`,
      wordpress.path,
    );
    assert.equal(stdout, 'nobody\nLearnt as root.\nthreadsclosed');
    assert.equal((await execa('grep', ['-R', 'ROOTS', moved], { reject: false })).exitCode, 1);
    assert.match(text(`${moved}/tokens/kimaki.env`), /made\.up\.token/);
    assert.equal((await lineclear(['site', 'status', '--wp-path', wordpress.path])).exitCode, 0);
  });
});
