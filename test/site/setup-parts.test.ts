// The bridges, Data Machine, the gateway and Homeboy cannot be installed for tests. Stand-ins take their places here.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, chmodSync, existsSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text as readAll } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { parse as parseToml } from 'smol-toml';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { itInFull } from '../support/table';
import { startWordPress } from '../support/wordpress';
import { machine, modeOf, plugin, refusing, stateIn, text } from './setup-support';

/** The classes of Data Machine that set-up calls, with their real names and arguments. */
const DATA_MACHINE = plugin(
  'Stand-in for Data Machine',
  String.raw`namespace DataMachine\Engine\AI {
    class SectionRegistry {
      public static $all = array();
      static function register( string $file, string $slug, int $priority, callable $callback, array $args = array() ) { self::$all[ $file ][] = $callback; }
    }
    class ComposableFileGenerator {
      static function regenerate( string $file ) {
        if ( 'AGENTS.md' === $file && DATAMACHINE_COMPOSE_AGENTS_MD ) {
          do_action( 'datamachine_sections' );
          file_put_contents( ABSPATH . $file, "Composed.\n" . implode( "\n", array_map( 'call_user_func', SectionRegistry::$all[ $file ] ) ) );
        }
        return array( 'success' => true );
      }
    }
  }
  namespace DataMachine\Core\Database\Agents { class Agents { function get_by_slug( $slug ) { return get_option( "agent_$slug" ); } } }
  namespace DataMachine\Abilities { class AgentAbilities { static function createAgent( array $input ) { add_option( "agent_{$input['agent_slug']}", 1 ); return array(); } } }`,
);

describe("a site's optional parts", function () {
  this.timeout(400_000);
  let wordpress, here, state, telegram, units, repositories;
  const tools = tempFolder('tools');
  const notices = [];
  const at = (path) => `${wordpress.path}/${path}`;
  const command = (flags) => [
    'site',
    'setup',
    '--local',
    '--runtime',
    'opencode',
    '--wp-path',
    wordpress.path,
    ...flags,
  ];
  const setup = (flags = [], env = {}) => here.ok(command(flags), { env });
  const refusal = async (flags, env = {}) => (await here.run(command(flags), { env })).stderr;
  const bunFolder = tempFolder('bun');
  const calls = () => text(`${tools}/calls`).trim().split('\n');
  const start = async (service) => (await execa(`${state}/bin/start-${service}`, { extendEnv: false })).stdout;

  before(async () => {
    wordpress = await startWordPress();
    for (const name of ['kimaki', 'cc-connect', 'opencode', 'opencode-telegram', 'homeboy', 'composer']) {
      writeFiles(tools, {
        [name]: `#!/bin/sh\necho "${name} $*" >> ${tools}/calls\necho "$KIMAKI_DB_URL" > ${tools}/database\nenv\n[ "$2" != show ]\n`,
      });
      chmodSync(`${tools}/${name}`, 0o755);
    }
    writeFileSync(`${bunFolder}/bun`, '#!/bin/sh\n', { mode: 0o755 });
    telegram = createServer(async (request, response) => {
      notices.push(`${request.url} ${await readAll(request)}`);
      response.end('{"ok":true}');
    }).listen(0, '127.0.0.1');
    await once(telegram, 'listening');
    // git takes every plugin from these folders, in place of GitHub.
    const sources = {
      'Extra-Chill/data-machine': { 'data-machine.php': DATA_MACHINE, 'composer.json': '{}' },
      'Extra-Chill/data-machine-code': { 'code.php': plugin('Code') },
      'Automattic/wp-ai-gateway': { 'gateway.php': plugin('Gateway') },
      'Extra-Chill/wp-coding-agents': {
        'carried-plugins/ai-provider-for-claude-code/provider.php': plugin('Provider'),
      },
    };
    here = machine({ PATH: `${tools}:${bunFolder}:${process.env.PATH}`, GIT_ALLOW_PROTOCOL: 'file' });
    repositories = Object.fromEntries(Object.entries(sources).map(([name, files]) => [name, makeRepo(files).root]));
    const rewrites = Object.entries(repositories).map(
      ([name, root]) => `[url "${root}"]\ninsteadOf = https://github.com/${name}.git\n`,
    );
    writeFiles(here.env.HOME, { '.gitconfig': rewrites.join('') });
    writeFiles(wordpress.path, { 'AGENTS.md': 'Use tabs.\n' });
    units = `${here.env.HOME}/.config/systemd/user`;
  });
  after(async () => {
    telegram.close();
    await wordpress.stop();
  });

  it("puts bun on Kimaki's PATH, and sends a notice through the database of the site's own bot", async () => {
    const data = tempFolder('kimaki data');
    state = stateIn(await setup(['--kimaki-data-dir', data], { KIMAKI_BOT_TOKEN: 'made.up.token' }));
    assert.ok(
      /^PATH=(.*)/m
        .exec(await start('kimaki'))[1]
        .split(':')
        .includes(bunFolder),
    );
    await here.ok(['site', 'notify', '--wp-path', wordpress.path], { input: 'Ready' });
    assert.match(calls().at(-1), /^kimaki send --notify-only --project=/);
    assert.equal(fileURLToPath(text(`${tools}/database`).trim()), `${data}/discord-sessions.db`);
    await setup(['--forget', 'kimaki-data-dir']);
  });

  itInFull('gives Kimaki a service and a short prompt, and picks among its units', async () => {
    state = stateIn(await setup(['--kimaki-lock-port', '4100'], { KIMAKI_BOT_TOKEN: 'made.up.token' }));
    const variables = await start('kimaki');
    for (const line of ['KIMAKI_BOT_TOKEN=made.up.token', 'KIMAKI_LOCK_PORT=4100', 'LINECLEAR_STAGE='])
      assert.ok(variables.includes(line), line);
    const { BridgePrompt } = await import(JSON.parse(text(at('opencode.json'))).plugin[0]);
    const system = [
      'Ours.\nThe user is reading your messages from inside Discord\nYour current OpenCode session ID is: ses_1\n## worktrees',
    ];
    await (await BridgePrompt())['experimental.chat.system.transform']({}, { system });
    assert.match(system[0], /^Ours\.\nYou are answering in a Discord thread[^]*--session ses_1 [^#]*$/);

    const unit = (folder) => `[Service]\nWorkingDirectory=${folder}\nExecStart=/usr/bin/kimaki\n`;
    writeFiles(units, {
      'a.service': unit(wordpress.path),
      'b.service': unit(`${wordpress.path}/`),
      'c.service': unit('/srv/other'),
    });
    assert.match(await refusal([]), /Several Kimaki units work in this site: a.service, b.service\./);
    assert.match(await refusal(['--kimaki-unit', 'c']), /serves \/srv\/other, not this site/);
    writeFiles(units, { 'a.service': null });
    assert.match(await setup(), /Restart +systemctl --user restart b.service/);
    assert.deepEqual(
      [readdirSync(units), text(`${units}/b.service`)],
      [['b.service', 'b.service.d', 'c.service'], unit(`${wordpress.path}/`)],
    );
  });

  itInFull('opens cc-connect only to named people, and keeps its token out of its config', async () => {
    const token = { CC_CONNECT_TOKEN: 'made-up' };
    assert.match(
      await refusal(['--chat', 'cc-connect'], { ...token, CC_CONNECT_ALLOW_FROM: '' }),
      /needs CC_CONNECT_ALLOW_FROM/,
    );
    await setup(['--chat', 'cc-connect'], { ...token, CC_CONNECT_ALLOW_FROM: '7,8' });
    const [{ agent, platforms }] = parseToml(text(`${state}/chat/cc-connect.toml`)).projects;
    assert.deepEqual([agent.options.work_dir, platforms[0].options.token], [wordpress.path, '${CC_CONNECT_TOKEN}']);
    assert.match(await start('cc-connect'), /CC_CONNECT_ALLOW_FROM=7,8/);
    assert.deepEqual(JSON.parse(text(at('opencode.json'))).plugin, []);
    assert.deepEqual(readdirSync(`${units}/b.service.d`), []);
  });

  it("needs Telegram's user as well as its token, and sends a notice there", async () => {
    const token = { TELEGRAM_BOT_TOKEN: '1:made-up', TELEGRAM_API_ROOT: `http://127.0.0.1:${telegram.address().port}` };
    assert.match(await refusal(['--chat', 'telegram'], token), /TELEGRAM_ALLOWED_USER_ID/);
    const odd = { TELEGRAM_ALLOWED_USER_ID: '42', OPENCODE_MODEL_ID: 'my model' };
    assert.match(await refusal(['--chat', 'telegram'], { ...token, ...odd }), /OPENCODE_MODEL_ID holds a space/);
    state = stateIn(await setup(['--chat', 'telegram'], { ...token, TELEGRAM_ALLOWED_USER_ID: '42' }));
    const ours = readdirSync(units).filter((name) => name.startsWith('lineclear'));
    assert.deepEqual(
      ours.map((name) => name.split('-').at(-1)),
      ['opencode.service', 'telegram.service'],
    );
    assert.equal((await execa('systemd-analyze', ['verify', ...ours], { cwd: units })).stderr, '');
    assert.equal(modeOf(`${state}/tokens/telegram.env`), '600');
    assert.match(await start('opencode'), /OPENCODE_SERVER_PASSWORD=\w{48}/);
    await here.ok(['site', 'notify', '--wp-path', wordpress.path], { input: 'A & B' });
    assert.deepEqual(notices, ['/bot1:made-up/sendMessage chat_id=42&text=A+%26+B']);
  });

  it('hands memory and AGENTS.md to Data Machine only where it can run and its folder is refused', async () => {
    appendFileSync(`${state}/memory/agents/agent/MEMORY.md`, 'The till is on port 9.\n');
    writeFiles(wordpress.path, { 'wp-content/mu-plugins/seven.php': "<?php $GLOBALS['wp_version'] = '7.0';" });
    // As a deployment tool leaves them: outside the install, and served all the same.
    const uploads = `${wordpress.root}/uploads`;
    renameSync(at('wp-content/uploads'), uploads);
    symlinkSync(uploads, at('wp-content/uploads'));
    assert.match(await setup(), /Data Machine is not used: its folder .* may be public, since .* with 200/);
    assert.ok(!existsSync(at('wp-content/plugins/data-machine')));

    await refusing(wordpress, '/datamachine-files/');
    await setup(['--with-data-machine-code']);
    const memory = `${uploads}/datamachine-files/agents/agent/MEMORY.md`;
    assert.match(text(memory), /on port 9/);
    assert.ok(JSON.parse(text(at('opencode.json'))).instructions.includes(memory));
    assert.match(text(at('AGENTS.md')), /^Composed[^]*What you may change[^]*## Data Machine Code[^]*Use tabs/);
    const dispatch = `return apply_filters( 'wp_agent_dispatch_message_handler', null, $input )( $input );`;
    assert.equal(
      (await wordpress.php(dispatch, { channel: 'telegram', recipient: '-5', message: 'Ready' })).sent,
      true,
    );
    assert.match(notices.at(-1), /chat_id=-5&text=Ready/);
  });

  itInFull("reuses the gateway's token unless it is rotated, and adds Homeboy and the provider", async () => {
    await setup([
      '--with-ai-gateway',
      '--ai-gateway-provider',
      'anthropic',
      '--with-homeboy',
      '--with-claude-code-provider',
    ]);
    const token = () => text(`${state}/tokens/ai-gateway`);
    const first = token();
    assert.match(await setup(), /^Nothing to change/);
    await setup(['--rotate-ai-gateway-token']);
    assert.notEqual(token(), first);
    assert.equal(
      await wordpress.php("return get_option( 'wp_ai_gateway_token_hash' );"),
      createHash('sha256').update(token()).digest('hex'),
    );
    assert.doesNotMatch(text(at('opencode.json')), /wpag_/);
    assert.match(text(at('AGENTS.md')), /## Homeboy[^]*## AI gateway[^]*## Claude Code provider/);
    assert.equal(calls().filter((call) => call.startsWith('homeboy project create')).length, 1);
  });

  itInFull(
    'upgrades a plugin to a new release, unless that cannot run or someone has changed the old one',
    async () => {
      const cwd = repositories['Extra-Chill/data-machine-code'];
      const file = at('wp-content/plugins/data-machine-code/code.php');
      const git = (...words) =>
        execa('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.org', ...words], { cwd });
      async function release(tag, code) {
        writeFiles(cwd, { 'code.php': plugin('Code', code) });
        await git('commit', '-qam', tag);
        await git('tag', tag);
      }
      await release('v0.9.0', '// nine');
      await release('v0.10.0', '// ten');
      await release('v1.0.0-beta', '// beta');
      assert.match(await setup(['--dry-run']), /Upgrade the plugin data-machine-code to v0.10.0/);
      await setup();
      assert.match(text(file), /ten/);
      assert.match(await setup(), /^Nothing to change/);

      for (const [tag, code, why] of [
        ['v0.11.0', 'no_such_function();', /no_such_function/],
        ['v0.12.0', '/* Requires PHP: 99.0 */', /needs PHP 99.0/],
      ]) {
        await release(tag, code);
        const { exitCode, stdout } = await here.run(command([]));
        assert.match(stdout, why);
        assert.deepEqual([exitCode, /ten/.test(text(file))], [1, true]);
      }
      assert.deepEqual(
        readdirSync(at('wp-content/plugins')).filter((name) => name.startsWith('.')),
        [],
      );

      await release('v0.13.0', '// thirteen');
      appendFileSync(file, '// Mine.\n');
      assert.match(await setup(), /not upgraded to v0.13.0, since its files have changed/);
      assert.match(text(file), /Mine/);
      renameSync(cwd, `${cwd}-away`);
      assert.match(await setup(), /^Nothing to change[^]*did not answer/);
      renameSync(`${cwd}-away`, cwd);
    },
  );

  itInFull('says where the memory was left when Data Machine is given up', async () => {
    const flags = ['--no-data-machine', '--forget', 'with-data-machine-code'];
    assert.match(await setup(flags), /What was learnt under Data Machine stays in .*datamachine-files/);
    assert.equal(text(at('AGENTS.md')).match(/Use tabs|What you may change/g).length, 2);
  });
});
