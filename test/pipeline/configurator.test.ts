import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { parseConfig } from '../../server/src/model/config';
import { lineclear, PROGRAM } from '../support/cli';
import { makeRepo, tempFolder } from '../support/repo';
import { until } from '../support/until';

const SHOP = {
  'readme.txt':
    '=== Shop ===\r\nSells things.\r\n\r\n= Pro features =\r\n\r\n* Gift cards\r\n\r\n== FAQ ==\r\n* Is it free?\r\n',
  'src/Feature.php': '<?php\nabstract class Feature {}\n',
  'src/Tax.php': "<?php\nclass Tax extends Feature {}\necho 'Upgrade to Shop Pro for tax zones';\n",
  'src/Ship.php': '<?php\nclass Ship extends \\Shop\\Feature {}\nif ( shop()->is_premium() ) track_parcels();\n',
};
const read = (root, path) => readFileSync(join(root, path), 'utf8');
const configIn = (root) => parseConfig(read(root, '.lineclear/config.yml')).config;

describe('the configurator', () => {
  it('previews the very files that it then writes, from what it found and what it was told', async () => {
    const { root: cwd, git } = makeRepo(SHOP);
    const args = [
      'init',
      '--answers',
      JSON.stringify({ tests: 'make check', register: ['src/Tax.php'], docs: 'manual' }),
    ];
    const files = JSON.parse((await lineclear([...args, '--preview'], { cwd })).stdout);
    assert.equal(git('status', '--porcelain'), '');
    await lineclear(args, { cwd });
    for (const { path, text } of files) assert.equal(read(cwd, path), text);

    const { tests, additive, docs } = configIn(cwd);
    assert.deepEqual(
      [tests, additive.register[0].file, additive.protect, docs.path],
      ['make check', 'src/Tax.php', ['src/Feature.php'], 'manual'],
    );
    const policy = read(cwd, '.lineclear/policy.md');
    assert.match(policy, /Gift cards` \(`readme.txt:6`\)[^]*is_premium[^]*tax zones/);
    assert.doesNotMatch(policy, /Is it free|Sells things/);
  });

  it('gives the editor the same advice as a terminal, as JSON', async () => {
    const { root: cwd } = makeRepo(SHOP);
    const { advice } = JSON.parse((await lineclear(['init', '--yes', '--json'], { cwd })).stdout);
    assert.match(advice.join('\n'), /`tests: none`/);
    const { stdout } = await lineclear(['init', '--yes'], { cwd });
    for (const line of advice) assert.ok(stdout.includes(`! ${line}`), line);
  });

  it('writes nothing when an answer makes no config', async () => {
    const { root: cwd, git } = makeRepo(SHOP);
    for (const answers of ['{', '{"sauce":[]}', '{"edit":["../x"]}'])
      assert.equal((await lineclear(['init', '--answers', answers], { cwd })).exitCode, 2);
    assert.equal(git('status', '--porcelain'), '');
  });

  it("shows an upgrade as a diff, makes it only when asked, and keeps the user's edits", async () => {
    const { root: cwd, write } = makeRepo(SHOP);
    await lineclear(['init', '--yes'], { cwd });
    const path = '.claude/agents/scoper.md';
    const [today, originals] = [read(cwd, path), JSON.parse(read(cwd, '.lineclear/originals.json'))];
    const older = today.replace('## Find out', '## Look around');
    const edit = (text) => `${text}- Never plan a shortcode.\n`.replaceAll('\n', '\r\n');
    write({ [path]: edit(older), '.lineclear/originals.json': JSON.stringify({ ...originals, [path]: older }) });

    assert.match((await lineclear(['init', '--yes'], { cwd })).stdout, /-## Look around\n\+## Find out[^]*--upgrade/);
    const previewed = async (...flags) =>
      JSON.parse((await lineclear(['init', '--preview', ...flags], { cwd })).stdout);
    assert.deepEqual(await previewed(), []);
    assert.deepEqual(await previewed('--upgrade'), [{ path, text: edit(today), current: edit(older) }]);
    assert.equal(read(cwd, path), edit(older));
    await lineclear(['init', '--upgrade'], { cwd });
    assert.equal(read(cwd, path), edit(today));
    assert.equal((await lineclear(['init', '--preview', '--upgrade'], { cwd })).stdout, '[]');
  });

  it("previews what it adds to a plugin's own files, and the workflow, for a project in a sub-folder", async () => {
    const { root, git } = makeRepo({
      'shop/shop.php': '<?php\n/* Plugin Name: Shop */\n',
      'shop/.distignore': '/tests',
    });
    const cwd = join(root, 'shop');
    const args = ['init', '--workflow', 'https://example.com/lineclear.tgz'];
    const drafts = JSON.parse((await lineclear([...args, '--preview'], { cwd })).stdout);
    assert.equal((await lineclear(['init', '--workflow', ' '], { cwd })).exitCode, 2);
    assert.equal(git('status', '--porcelain'), '');
    await lineclear(args, { cwd });
    for (const { path, text } of drafts) assert.equal(read(cwd, path), text);
    git('add', '--all');
    assert.deepEqual(
      [...drafts.map(({ path }) => join('shop', path)), 'shop/.lineclear/originals.json'].sort(),
      git('diff', '--cached', '--name-only').split('\n'),
    );
    assert.equal(drafts.find(({ path }) => path === '.distignore').current, '/tests');
    assert.match(read(root, '.github/workflows/lineclear-shop-prove.yml'), /PROJECT: \.\/shop/);
  });

  it('asks its four questions in a terminal, and ends with doctor', async () => {
    const { root: cwd } = makeRepo(SHOP);
    const command = `stty cols 200 rows 50; '${process.execPath}' '${PROGRAM}' init --same-vendor --no-sandbox`;
    const env = { PATH: process.env.PATH, HOME: tempFolder(), TERM: 'xterm' };
    const terminal = execa('script', ['-qec', command, '/dev/null'], { cwd, env, extendEnv: false, reject: false });
    let screen = '';
    terminal.stdout.on('data', (chunk) => (screen += chunk));
    const replies = {
      '1/4': '',
      '2/4': '\x15make check',
      '3/4': '',
      'change freely': '',
      '4/4': '',
      'Nothing is written': '',
    };
    for (const [question, reply] of Object.entries(replies)) {
      await until(() => screen.includes(question));
      terminal.stdin.write(`${reply}\r`);
    }
    await until(() => /ok +git: /.test(screen));
    terminal.stdin.end('n');
    await terminal;
    assert.deepEqual([configIn(cwd).source, configIn(cwd).tests], [['src'], 'make check']);
  });
});
