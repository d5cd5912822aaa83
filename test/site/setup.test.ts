import assert from 'node:assert/strict';
import {
  appendFileSync,
  existsSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { execa } from 'execa';
import { parse } from 'jsonc-parser';
import { tempFolder, writeFiles } from '../support/repo';
import { SPEC } from '../support/sample';
import { scriptedProject } from '../support/scripted';
import { itInFull, sample } from '../support/table';
import { startWordPress } from '../support/wordpress';
import { fingerprint, hearFromWordPressOrg, machine, modeOf, plugin, refusing, stateIn, text } from './setup-support';

const USERS_FILES = {
  'AGENTS.md': '\uFEFF# Ours\r\n\r\nUse tabs.',
  'CLAUDE.md': 'Be brief.\n',
  'wp-content/mu-plugins/lineclear.php': '<?php // Mine.\n',
  'opencode.json': '{\n\t// Keep this.\n\t"instructions": ["notes.md"],\n\t"permission": { "bash": "ask" },\n}\n',
  '.claude/settings.json': '{ "permissions": { "deny": ["Bash(rm *)", "Bash(gh pr merge*)"] } }',
  '.codex/config.toml': 'model = "mine"\n\n[mcp_servers.docs]\ncommand = "docs"\n[permissions.mine]\n',
};

describe('site setup on an install that exists', () => {
  let wordpress, state;
  const here = machine();
  const at = (path) => `${wordpress.path}/${path}`;
  const command = (verb, flags) => ['site', verb, '--wp-path', wordpress.path, ...flags];
  const setup = (...flags) => here.ok(command('setup', flags));
  const status = (...flags) => here.run(command('status', flags));
  const everything = () => fingerprint(wordpress.path, here.env.HOME, here.env.LINECLEAR_SYSTEM_ROOT);
  const owned = () => text(`${state}/owned-sources`).split('\n').slice(0, -1);
  const ALL = ['--runtime', 'opencode,claude-code,codex'];

  before(async () => {
    wordpress = await startWordPress();
    writeFiles(wordpress.path, {
      ...USERS_FILES,
      'wp-content/plugins/shop/shop.php': plugin('Shop'),
      'wp-content/plugins/tiny.php': plugin('Tiny'),
      'wp-content/plugins/known/known.php': plugin('Known'),
      'wp-content/plugins/known/extra.php': plugin('Its second file'),
      'wp-content/plugins/premium/premium.php': plugin('Premium'),
      'wp-content/themes/house/style.css': '/* Theme Name: House */',
      'wp-content/themes/house/index.php': '<?php',
    });
    writeFiles(wordpress.root, { 'elsewhere/linked.php': plugin('Linked') });
    symlinkSync(`${wordpress.root}/elsewhere`, at('wp-content/plugins/linked'));
  });
  after(() => wordpress.stop());

  it('refuses bad input by name, and prints a plan, without changing anything', async () => {
    const before = everything();
    const owning = ['--runtime', 'opencode', '--source-mode', 'owned'];
    for (const [flags, message, env] of sample(
      [
        [['--wp-path', tempFolder()], /is not a WordPress install/],
        [['--runtime', 'cursor'], /--runtime cursor is unknown/],
        [[...ALL, '--agent-slug', '../up'], /--agent-slug "..\/up" is refused/],
        [['--runtime', 'claude-code', '--source-mode', 'owned'], /owned is refused for claude-code/],
        [['--runtime', 'codex', '--source-mode', 'owned'], /owned is refused for codex/],
        [[...owning, '--owned-source', 'wp-content/../wp-includes'], /not inside wp-content/],
        [[...owning, '--owned-source', 'plugins/linked'], /not inside wp-content/],
        [[...owning, '--owned-source', 'wp-content/plugins'], /not one plugin or theme/],
        [[...owning, '--owned-writable', 'wp-admin'], /opens only wp-config.php and mu-plugins/],
        [[...ALL, '--forget', 'owned-writeable'], /'owned-writeable' is invalid/],
        [[...ALL, '--log-path', '/'], /--log-path "\/" is refused/],
        [[...ALL, '--multisite', '--subdomain'], /cannot have subdomains/],
        [[...ALL, '--with-ai-gateway'], /needs WordPress 7.0/],
        [ALL, /Codex would not start, since it takes the bracket/, { LINECLEAR_HOME: `${here.env.HOME}/a [1]` }],
        [ALL, /inside the web root/, { LINECLEAR_HOME: at('state') }],
        [ALL, /a person's decision/, { LINECLEAR_STAGE: 'site-agent' }],
      ],
      4,
    )) {
      const { exitCode, stderr } = await here.run(command('setup', flags), { env });
      assert.match(stderr, message);
      assert.equal(exitCode, 2);
    }
    assert.match(await setup(...ALL, '--dry-run'), /Update .*AGENTS\.md/);
    assert.equal(everything(), before);
  });

  it('refuses a file of the user that is broken, or would undo the rules', async () => {
    for (const [file, content, message] of sample(
      [
        ['opencode.json', '{\n "a": 1\n "b": 2 }', /opencode.json cannot be read: CommaExpected on line 3/],
        [
          'opencode.json',
          '{ "agent": { "build": { "permission": { "edit": "allow" } } } }',
          /`agent.build.permission.edit` would override/,
        ],
        ['AGENTS.md', '<!-- BEGIN lineclear guidance -->\nMine', /AGENTS.md needs one/],
        ['.codex/config.toml', 'sandbox_mode = "danger-full-access"', /`sandbox_mode` clashes/],
        ['.codex/config.toml', '[permissions]\nmine = { extends = ":read-only" }', /`permissions` clashes/],
        ['CLAUDE.md', Buffer.from('Caf\xe9', 'latin1'), /CLAUDE.md is not UTF-8/],
      ],
      2,
    )) {
      writeFileSync(at(file), content);
      assert.match((await here.run(command('setup', ALL))).stderr, message);
      writeFiles(wordpress.path, USERS_FILES);
    }
    assert.ok(!existsSync(here.env.LINECLEAR_HOME));
  });

  it("keeps the user's text, describes only what is there, and changes nothing the second time", async () => {
    state = stateIn(await setup(...ALL, '--local'));
    for (const file of ['AGENTS.md', 'CLAUDE.md', '.codex/config.toml', 'wp-content/mu-plugins/lineclear.php'])
      assert.ok(text(at(file)).includes(USERS_FILES[file]));
    assert.doesNotMatch(text(at('AGENTS.md')), /[^\r]\n|Data Machine|Homeboy|chat|gateway|pipeline|capture/i);
    assert.match(text(at('opencode.json')), /\t\/\/ Keep this\./);
    const { instructions, permission } = parse(text(at('opencode.json')));
    assert.deepEqual([instructions[0], Object.entries(permission.bash)[0]], ['notes.md', ['*', 'ask']]);
    assert.equal(parse(text(at('.claude/settings.json'))).permissions.deny[0], 'Bash(rm *)');
    assert.match(text(at('.claude/skills/lineclear-site-upgrade/SKILL.md')), /^---\nname: lineclear-site-upgrade/);

    appendFileSync(
      `${state}/memory/agents/agent/MEMORY.md`,
      'The till is on port 9.\n<!-- END lineclear override -->\n',
    );
    const before = [everything(), await wordpress.dump()];
    assert.match(await setup(), /^Nothing to change/);
    assert.equal((await status()).exitCode, 0);
    assert.deepEqual([everything(), await wordpress.dump()], before);
    assert.match(
      await here.ok(['guidance'], { cwd: at('wp-content') }),
      /What you may change[^]*`Shop`, `shop\/shop.php`[^]*on port 9/,
    );
  });

  itInFull('finds a rule that was taken out, and puts it back', async () => {
    const whole = text(at('opencode.json'));
    writeFiles(wordpress.path, { 'opencode.json': whole.replace(/^\s*"wp-includes\/\*".*\n/m, '') });
    const { exitCode, stdout } = await status('--json');
    assert.deepEqual([exitCode, JSON.parse(stdout).due], [1, [`Update ${at('opencode.json')}`]]);
    await setup();
    assert.deepEqual(parse(text(at('opencode.json'))), parse(whole));
  });

  it('inlines memory for Codex only while this very server refuses the file', async () => {
    const isInlined = () => text(at('AGENTS.override.md')).includes('on port 9');
    assert.ok(!isInlined());
    // A server that refuses everything may be serving another folder.
    let undo = await refusing(wordpress, '/./');
    assert.match(await setup(), /does not serve this folder/);
    assert.ok(!isInlined());
    await undo();
    undo = await refusing(wordpress, '/override/');
    await setup();
    assert.ok(isInlined());
    assert.doesNotMatch(text(at('AGENTS.md')), /on port 9/);
    await undo();
    const { exitCode, stdout } = await status();
    assert.match(stdout, /problem +AGENTS.override.md holds memory that may be public/);
    assert.equal(exitCode, 1);
    await setup();
    assert.ok(!isInlined());
  });

  itInFull('takes exposed memory out when any runtime starts, and reports what has lost its marks', async () => {
    const file = at('AGENTS.override.md');
    const undo = await refusing(wordpress, '/override/');
    await setup();
    const inlined = text(file);
    await undo();
    const tools = tempFolder('tools');
    symlinkSync('/bin/true', `${tools}/opencode`);
    await here.ok(command('agent', ['opencode']), { env: { PATH: `${tools}:${process.env.PATH}` } });
    assert.deepEqual([inlined.includes('on port 9'), text(file).includes('on port 9')], [true, false]);

    writeFileSync(file, inlined.replace(/^<!--.*\n/gm, ''));
    const { exitCode, stdout } = await here.run(command('setup', []));
    assert.match(stdout, /problem .* outside our block/);
    assert.equal(exitCode, 1);
    rmSync(file);
    await setup();
  });

  itInFull('keeps CLAUDE.md as a link to an AGENTS.md that it has yet to write', async () => {
    const copy = `${wordpress.root}/linked`;
    await execa('cp', ['-a', wordpress.path, copy]);
    for (const name of ['AGENTS.md', 'CLAUDE.md']) rmSync(`${copy}/${name}`);
    symlinkSync('AGENTS.md', `${copy}/CLAUDE.md`);
    await here.ok(['site', 'setup', '--wp-path', copy, '--runtime', 'claude-code']);
    assert.equal(readlinkSync(`${copy}/CLAUDE.md`), 'AGENTS.md');
    assert.match(text(`${copy}/AGENTS.md`), /BEGIN lineclear guidance[^]*BEGIN lineclear includes/);
  });

  itInFull("gives a copy of the site none of the original's memory, and shares one folder of skills", async () => {
    const copy = `${wordpress.root}/copy`;
    await execa('cp', ['-a', wordpress.path, copy]);
    rmSync(`${copy}/.agents/skills`, { recursive: true });
    renameSync(`${copy}/.claude/skills`, `${copy}/.agents/skills`);
    symlinkSync('../.agents/skills', `${copy}/.claude/skills`);
    await setup(...ALL, '--wp-path', copy);
    for (const file of ['opencode.json', '.claude/settings.json', '.codex/config.toml', 'CLAUDE.md'])
      assert.ok(!text(`${copy}/${file}`).includes(state.slice(1)), file);
    assert.equal(parse(text(`${copy}/opencode.json`)).instructions[0], 'notes.md');

    await setup('--runtime', 'claude-code', '--wp-path', copy);
    assert.match(text(`${copy}/.claude/skills/lineclear-site-setup/SKILL.md`), /the person runs it/);
  });

  itInFull('gives a pipeline run the memory', async () => {
    const project = scriptedProject({ script: { scope: [{ say: SPEC, hears: ['on port 9'] }] } });
    await setup('--project', project.cwd);
    const { gate, record } = await project.json(['run', 'shout', '--until', 'scope'], { env: here.env });
    assert.equal(gate, null);
    assert.match(text(`${record}/answers/scope-1.md`), /Shout the greeting/);
  });

  it('derives what is owned, and nothing more from a signal that is missing, empty or old', async () => {
    const known = ['known/known.php'];
    assert.match(
      await setup('--runtime', 'opencode', '--source-mode', 'owned', '--not-owned', 'premium'),
      /transient is missing/,
    );
    assert.deepEqual(owned(), []);
    assert.doesNotMatch(text(at('.claude/settings.json')), /wp-includes|site context/);
    assert.deepEqual(parse(text(at('.claude/settings.json'))).permissions.deny, ['Bash(rm *)', 'Bash(gh pr merge*)']);
    assert.deepEqual(
      ['CLAUDE.md', '.codex/config.toml'].map((file) => text(at(file)).trim()),
      ['Be brief.', USERS_FILES['.codex/config.toml'].trim()],
    );

    await hearFromWordPressOrg(wordpress, { plugins: known });
    await setup();
    const derived = ['wp-content/plugins/shop', 'wp-content/plugins/tiny.php', 'wp-content/themes/house'];
    assert.deepEqual([owned(), modeOf(`${state}/owned-sources`)], [derived, '644']);

    writeFiles(wordpress.path, { 'wp-content/plugins/later/later.php': plugin('Later') });
    const others = [{ plugins: [] }, { plugins: known, themes: null }, { plugins: known, hoursAgo: 1, checked: known }];
    for (const signal of [{ plugins: ['other/other.php'], hoursAgo: 49 }, ...sample(others, 1)]) {
      await hearFromWordPressOrg(wordpress, signal);
      await setup();
      assert.deepEqual(owned(), derived, JSON.stringify(signal));
    }
  });

  itInFull('captures exactly the owned set, byte for byte', async () => {
    await setup('--owned-source', 'plugins/shop/', '--owned-writable', 'wp-config.php');
    assert.match(text(at('AGENTS.md')), /wp-config.php` are not captured/);
    assert.equal(parse(text(at('opencode.json'))).permission.edit['wp-content/themes/house/*'], undefined);
    const shop = at('wp-content/plugins/shop');
    writeFiles(shop, { '.gitignore': 'built.js', '.gitattributes': '* text=auto', 'built.js': 'one\r\n' });
    await execa('git', ['init', '-q'], { cwd: shop });
    const git = async (...words) =>
      (await execa('git', ['--git-dir', `${state}/captures.git`, ...words], { stripFinalNewline: false })).stdout;
    const capture = () => here.ok(command('capture', []));

    assert.match(await capture(), /^Captured/);
    assert.match(await capture(), /^Nothing has changed/);
    assert.equal(await git('show', 'main:wp-content/plugins/shop/built.js'), 'one\r\n');
    rmSync(`${shop}/built.js`);
    await capture();
    const kept = ['.gitattributes', '.gitignore', 'shop.php'].map((name) => `wp-content/plugins/shop/${name}\n`);
    assert.deepEqual(
      [await git('ls-tree', '-r', '--name-only', 'main'), await git('rev-list', '--count', 'main')],
      [kept.join(''), '2\n'],
    );
  });

  it('refuses a run in owned mode, and closes everything on leaving it', async () => {
    const project = scriptedProject({ config: { site: { path: wordpress.path, url: wordpress.url } } });
    const { exitCode, stderr } = await project.cli(['run', 'shout'], { env: here.env });
    assert.match(stderr, /is in `owned` mode/);
    assert.equal(exitCode, 2);

    await setup('--source-mode', 'workspace', '--no-skills');
    assert.deepEqual(
      [`${state}/owned-sources`, at('.agents/skills/lineclear-site-setup/SKILL.md')].filter(existsSync),
      [],
    );
    const allowed = Object.entries(parse(text(at('opencode.json'))).permission.edit).filter(
      ([, rule]) => rule === 'allow',
    );
    assert.deepEqual(
      allowed.filter(([path]) => !/uploads|MEMORY/.test(path)),
      [],
    );
  });

  itInFull('makes a network, and finishes when run again after a failure', async () => {
    const config = readFileSync(at('wp-config.php'), 'utf8');
    const trap = 'wp-content/mu-plugins/trap.php';
    writeFiles(wordpress.path, {
      [trap]: "<?php add_filter( 'populate_network_meta', fn() => wp_die( 'Out of disk' ) );",
    });
    assert.match((await here.run(command('setup', ['--multisite']))).stderr, /Out of disk[^]*run this again/);
    assert.equal(text(at('wp-config.php')), config);
    writeFiles(wordpress.path, { [trap]: null });
    await setup();
    assert.deepEqual(await wordpress.php('return [ is_multisite(), get_super_admins(), count( get_sites() ) ];'), [
      true,
      ['admin'],
      1,
    ]);
    assert.match(text(at('AGENTS.md')), /## Multisite/);
    assert.match(text(`${state}/memory/agents/agent/MEMORY.md`), /on port 9/);
  });
});
