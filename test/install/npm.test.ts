import assert from 'node:assert/strict';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { ROOT } from '../editor/support/profile';
import { makeRepo, tempFolder } from '../support/repo';
import { itInFull } from '../support/table';

/** npm builds what it packs, and other tests are using the checkout's build. */
async function copyOfCheckout() {
  const repo = makeRepo({ 'README.md': '' });
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  const paths = stdout.split('\0').filter((path) => path && existsSync(join(ROOT, path)));
  for (const path of paths) cpSync(join(ROOT, path), join(repo.root, path));
  repo.commit();
  return repo.root;
}

async function assertRunsDemo(program) {
  const HOME = tempFolder('home');
  const env = { PATH: process.env.PATH, HOME };
  const { stdout } = await execa(program, ['demo', '--json'], { cwd: HOME, env, extendEnv: false });
  assert.equal(JSON.parse(stdout).status, 'pr_opened');
}

describe('an install by npm, outside the checkout', function () {
  this.timeout(900_000);
  it('runs the demo from the packed file, which holds no source and needs no other package', async () => {
    const [source, prefix] = [await copyOfCheckout(), tempFolder('global')];
    symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
    await execa('npm', ['pack', '--pack-destination', prefix], { cwd: source });
    const [packed] = await glob('*.tgz', { cwd: prefix, absolute: true });
    await execa('npm', ['install', '--global', '--offline', '--prefix', prefix, packed], { cwd: prefix });

    const files = await glob('**', { cwd: join(prefix, 'lib/node_modules/lineclear'), dot: true });
    for (const path of [
      'dist/NOTICES.txt',
      'dist/hook.cjs',
      'dist/warm-runner.cjs',
      '.claude-plugin/marketplace.json',
      'plugin/.claude-plugin/plugin.json',
    ])
      assert.ok(files.includes(path), path);
    assert.deepEqual(
      files.filter((path) => /\.(?:ts|map)$|^(?:\.(?!claude-plugin)|test|node_modules|client)/.test(path)),
      [],
    );
    await assertRunsDemo(join(prefix, 'bin/lineclear'));
  });

  itInFull('runs the demo from a git URL, installed globally or in a project', async () => {
    const url = `git+${pathToFileURL(await copyOfCheckout())}`;
    const [prefix, project] = [tempFolder('global'), tempFolder('project')];
    await execa('npm', ['install', '--global', '--prefix', prefix, url], { cwd: prefix });
    await assertRunsDemo(join(prefix, 'bin/lineclear'));
    await execa('npm', ['install', '--prefix', project, url], { cwd: project });
    await assertRunsDemo(join(project, 'node_modules/.bin/lineclear'));
  });
});
