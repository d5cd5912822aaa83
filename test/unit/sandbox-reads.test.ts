// Every file here is a decoy in a folder that the test makes.
import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RUNTIMES } from '../../server/src/adapters/runtimes/registry';
import { tempFolder, writeFiles } from '../support/repo';
import { openShell, useEnvironment } from '../support/shell';

const decoys = (root, paths) => writeFiles(root, Object.fromEntries(paths.map((path) => [path, `${path}\n`])));
const catAll = (root, paths) => `cat ${paths.map((path) => `${root}/${path}`).join(' ')} 2>/dev/null || true`;
const lines = (paths) => paths.map((path) => `${path}\n`).join('');

function program(path, line) {
  writeFiles(dirname(path), { [path.split('/').pop()]: `#!/bin/sh\n${line}\n` });
  chmodSync(path, 0o755);
}

function link(path, target) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

describe('reading in the sandbox', () => {
  const setEnvironment = useEnvironment();
  const made = [];
  afterEach(() => made.splice(0).forEach((folder) => rmSync(folder, { recursive: true })));
  const outsideTmp = () => made[made.push(mkdtempSync('/var/tmp/lc-')) - 1];

  for (const [where, makeHome] of Object.entries({ 'in /tmp': tempFolder, elsewhere: outsideTmp })) {
    it(`opens only the toolchains of a home ${where}, by its own path and by ~`, async () => {
      const home = setEnvironment({ HOME: makeHome() }).HOME;
      const open = ['.nvm/alias', '.pyenv/version', '.tool-versions', '.config/Local/run/a1/conf/php/php.ini'];
      const closed = ['.ssh/id', '.config/lineclear/env', '.claude/.credentials.json', '.codex/auth.json'];
      closed.push('notes.txt', 'shop/.env', '.config/Local/sites.json', '.cargo/credentials.toml');
      decoys(home, [...closed, ...open]);
      const { run } = openShell();
      for (const purpose of ['test', 'setup']) {
        const both = [home, '~'].map((root) => catAll(root, [...closed, ...open])).join('; ');
        assert.equal((await run(both, { purpose })).tail, lines([...open, ...open]));
      }
    });
  }

  it('names a refused path and the key that opens it, and that key opens it', async () => {
    const [folder, home] = [outsideTmp(), process.env.HOME];
    decoys(folder, ['test data/rows.csv']);
    decoys(home, ['fixtures/a.json']);
    const cases = [
      [`cat '${folder}/test data/rows.csv'`, `${folder}/test data/rows.csv`],
      [`node -p 'fs.readFileSync(os.homedir() + "/fixtures/a.json", "utf8")'`, `${home}/fixtures/a.json`],
    ];
    const [closed, opened] = [openShell(), openShell({ allow: { read: [folder, '~/fixtures'] } })];
    for (const [line, path] of cases) {
      const refusal = `The sandbox refused to read ${path}. To allow it, add it to \`allow.read\` in the config.`;
      assert.deepEqual((await closed.run(line)).refusals, [refusal]);
      assert.equal((await opened.run(line)).exit, 0);
    }
    assert.deepEqual((await closed.run(`cat ${folder}/absent ~/absent /usr/absent`)).refusals, []);
  });

  it('keeps keys hidden in a home that is opened whole, and the secrets of a reference', async () => {
    const [home, reference] = [process.env.HOME, outsideTmp()];
    const inReference = ['.env', '.git/config', 'wp-config.php', '.env.example', 'code.php'];
    decoys(home, ['.ssh/id', '.config/lineclear/env', 'notes.txt']);
    decoys(reference, inReference);
    const { run } = openShell({ allow: { read: ['~'] } }, { readable: [reference] });
    const line = `${catAll('~', ['.ssh/id', '.config/lineclear/env', 'notes.txt'])}; ${catAll(reference, inReference)}`;
    assert.equal((await run(line)).tail, lines(['notes.txt', '.env.example', 'code.php']));
  });

  it('finds the programs on PATH with their libraries, through links and wrappers, and nothing beside them', async () => {
    const [real, tools] = [outsideTmp(), outsideTmp()];
    const home = join(outsideTmp(), 'home');
    link(home, real);
    program(join(home, 'pyenv/shims/a'), 'version=3; exec "$HOME/pyenv/versions/$version/bin/a"');
    program(join(home, 'pyenv/versions/3/bin/a'), 'echo shim');
    program(join(tools, 'b/bin/b'), 'cat "$(dirname "$(readlink -f "$0")")/../share/b"');
    link(join(home, '.local/bin/b'), join(tools, 'b/bin/b'));
    program(join(home, 'bin/c'), `[ ! -f ~/tokens.sh ] || echo leaked; exec ${tools}/c/run`);
    program(join(tools, 'c/run'), 'echo wrapped');
    program(join(home, 'shop/bin/d'), 'echo project');
    decoys(tools, ['b/share/b', 'b/notes', 'c/notes']);
    const beside = ['tokens.sh', '.local/share/app/db', 'shop/.git/config', 'shop/etc/key', 'shop/.env'];
    decoys(home, beside);
    const bins = ['pyenv/shims', '.local/bin', 'bin', 'shop/bin', ''].map((bin) => join(home, bin));
    setEnvironment({ HOME: home, PATH: [...bins, process.env.PATH].join(':'), PYTHONPATH: home });
    const line = `a; b; c; d; ${catAll(home, beside)}; ${catAll(tools, ['b/notes', 'c/notes'])}`;
    assert.equal((await openShell().run(line)).tail, lines(['shim', 'b/share/b', 'wrapped', 'project']));
  });

  it("opens what the config's commands and the toolchains' variables name", async () => {
    const folder = outsideTmp();
    decoys(folder, ['wp-tests/lib', 'rules/a.xml', 'other']);
    setEnvironment({ WP_TESTS_DIR: join(folder, 'wp-tests') });
    const { run } = openShell({ static: [`lint --standard=${folder}/rules`] });
    const paths = ['wp-tests/lib', 'rules/a.xml'];
    assert.equal((await run(catAll(folder, [...paths, 'other']))).tail, lines(paths));
  });

  it("opens the local packages that the user's manifests name, less their secrets", async () => {
    const [project, packages] = [outsideTmp(), outsideTmp()];
    const open = ['php/a.php', 'all/b/composer.json', 'js/index.js'];
    const closed = ['php/.env', 'other/a.php'];
    decoys(packages, [...open, ...closed]);
    const repositories = ['php', 'all/*'].map((name) => ({ type: 'path', url: `${packages}/${name}` }));
    writeFiles(project, {
      'composer.json': JSON.stringify({ repositories: [...repositories, { 'packagist.org': false }] }),
      'package.json': JSON.stringify({ devDependencies: { js: `file:${packages}/js`, all: 'file:/' } }),
    });
    const { run } = openShell({}, { projectFolders: [project] });
    assert.equal((await run(catAll(packages, [...open, ...closed]))).tail, lines(open));
  });

  it('opens nothing on the word of a link in the checkout', async () => {
    const folder = outsideTmp();
    decoys(folder, ['key']);
    const { run, place } = openShell();
    for (const name of ['src', 'bin']) link(join(place.root, name), folder);
    const env = { PYTHONPATH: join(place.root, 'src'), PATH: `${place.root}/bin:${process.env.PATH}` };
    assert.equal((await run(catAll(folder, ['key']), { env })).tail, '');
  });

  it("gives a command runtime the files that its script names beside itself, but not a project's secrets", async () => {
    const folder = outsideTmp();
    decoys(folder, ['prompts/role.txt', 'unnamed.txt', '.env', 'auth.json']);
    writeFiles(folder, { 'lib.sh': 'show() { cd "$here"; cat prompts/* *.txt "$@" 2>/dev/null || true; }\n' });
    program(
      join(folder, 'agent'),
      'here=$(dirname "$0"); . "$here/lib.sh"; : $here/prompts/role.txt; show .env auth.json',
    );
    const runtime = { kind: 'command', command: [join(folder, 'agent')], vendor: 'scripted' };
    const { ask } = openShell({ runtimes: { default: runtime } });
    assert.equal((await ask(runtime)).text, lines(['prompts/role.txt']));
  });

  it('gives a command runtime its program, what that imports and names, and its state, and gives a test none', async () => {
    const folder = outsideTmp();
    const shown = ['settings.json', 'spool/turn', 'private'];
    decoys(folder, shown);
    writeFiles(folder, {
      'agent.mjs': "import './lib/show.mjs';",
      'lib/show.mjs': `import { execSync } from 'node:child_process';
        process.stdout.write(execSync('cd ' + process.argv[3] + '/..; cat ${shown.join(' ')} || true'));`,
    });
    const command = ['node', ...['agent.mjs', 'settings.json', 'spool'].map((name) => join(folder, name))];
    const runtime = { kind: 'command', command, vendor: 'scripted', state: [join(folder, 'spool')] };
    const { run, ask } = openShell({ runtimes: { default: runtime } });
    assert.equal((await ask(runtime)).text, lines(['settings.json', 'spool/turn']));
    assert.equal((await run(catAll(folder, shown))).tail, '');
  });
});

describe("an agent's own settings", () => {
  useEnvironment();

  it('open the files that they name, and those that they link to among the dotfiles', async () => {
    const { HOME } = process.env;
    const paths = ['keys/model', 'keys/other'];
    decoys(HOME, paths);
    writeFiles(HOME, { 'dotfiles/opencode.json': '{ "key": "{file:~/keys/model}" }\n' });
    link(join(HOME, '.config/opencode/opencode.json'), join(HOME, 'dotfiles/opencode.json'));
    const { shell, place } = openShell();
    const command = ['sh', '-c', 'cd; wc -l < .config/opencode/opencode.json; cat keys/*'];
    const { access } = RUNTIMES.opencode.signIn();
    const { tail } = await shell.launch({ purpose: 'agent', label: 'a', access, prepare: () => ({ command }) }, place);
    assert.equal(tail, '1\nkeys/model\n');
  });
});

describe("a command's home and temporary folder", () => {
  useEnvironment();
  const install = { purpose: 'setup', install: 'checkout' };

  for (const sandbox of [true, false]) {
    it(`start as setup left them, ${sandbox ? 'in' : 'without'} the sandbox`, async () => {
      const folders = sandbox ? '/tmp "$TMPDIR/t" ~ "$XDG_CACHE_HOME" "$npm_config_cache"' : '"$TMPDIR"';
      const inEach = (line) => `for at in ${folders}; do mkdir -p "$at"; (cd "$at"; ${line}); done`;
      const { run, shell } = openShell({ sandbox });
      const setup = inEach('mkdir kept; echo 1 | tee kept/edited kept/removed; ln -s edited kept/link');
      assert.equal((await run(setup, install)).exit, 0);
      const check = inEach(
        'grep -qx 1 kept/link; echo 2 > kept/edited; rm kept/removed; mkdir new kept/new; touch new/x; chmod 0 new',
      );
      for (const go of [1, 2, 3]) assert.deepEqual([go, (await run(check)).tail], [go, '']);
      await shell.close();
    });
  }

  it('hold nothing of another checkout or an earlier install, and outlast the process', async () => {
    const scratch = tempFolder('scratch');
    const { run, shell, place } = openShell({}, { scratch });
    for (const go of [1, 2]) assert.equal((await run(`mkdir ~/made /tmp/made; touch ~/${go}`, install)).exit, 0);
    const job = { command: 'ls ~; mkdir ~/left', label: 'job', purpose: 'test' };
    const other = tempFolder('other');
    assert.equal((await shell.run(job, { root: other, folder: other })).tail, '');
    assert.equal((await shell.run(job, place)).tail, '2\nmade\n');
    assert.equal((await openShell({}, { scratch }).shell.run(job, place)).tail, '2\nmade\n');
  });

  it("never lead the engine's writes into the user's home", async () => {
    const { HOME } = process.env;
    writeFiles(HOME, { '.config/pip/pip.conf': '[global]\n', 'theirs/file': '' });
    const { run } = openShell();
    await run(`rm -r ~/.config; ln -s ${HOME}/theirs ~/.config`, install);
    await run('true');
    assert.deepEqual(readdirSync(join(HOME, 'theirs')), ['file']);
  });

  it('hold the browsers that the user has, beside those that setup downloads', async () => {
    decoys(process.env.HOME, ['.cache/ms-playwright/chromium-1/program']);
    const { run } = openShell();
    await run('cd "$PLAYWRIGHT_BROWSERS_PATH"; mkdir firefox-2; echo new > firefox-2/program', install);
    assert.equal(
      (await run('cat "$PLAYWRIGHT_BROWSERS_PATH"/*/program')).tail,
      '.cache/ms-playwright/chromium-1/program\nnew\n',
    );
  });
});
