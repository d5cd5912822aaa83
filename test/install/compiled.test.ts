import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import manifest from '../../package.json';
import { PROGRAM } from '../support/cli';
import { makeRepo, tempFolder } from '../support/repo';

function freshInstall() {
  const [root, home] = [tempFolder('install'), tempFolder('home')];
  const dist = join(root, 'dist');
  cpSync(dirname(PROGRAM), dist, { recursive: true, filter: (path) => !/(\.map|compiled|tree-sitter)$/.test(path) });
  writeFileSync(join(root, 'package.json'), JSON.stringify(manifest));
  async function start(...flags) {
    const options = { cwd: home, env: { HOME: home, TMPDIR: home }, extendEnv: false };
    const { stdout, stderr } = await execa(process.execPath, [...flags, join(dist, 'lineclear.js'), '-V'], options);
    assert.deepEqual([stdout, stderr, readdirSync(home)], [manifest.version, '', []]);
  }
  return { dist, start, kept: () => globSync('compiled/**', { cwd: dist, absolute: true }).sort() };
}

describe('the compiled code that the command line keeps', () => {
  it('is written once, beside the program, and V8 takes it at the next start', async () => {
    const { start, kept } = freshInstall();
    await start();
    const stamps = () => kept().map((file) => [file, statSync(file).mtimeMs]);
    const first = stamps();
    assert.ok(first.length > 0);
    await start();
    await start('--no-opt');
    assert.deepEqual(stamps(), first);
  });

  it('serves every command, whichever made it', async () => {
    const { dist, kept } = freshInstall();
    const repo = makeRepo({ '.lineclear/config.yml': 'version: 1\ntests: none\nsandbox: false\n' });
    repo.commit({ 'note.txt': 'a' });
    const options = { cwd: repo.root, env: { LINECLEAR_HOME: tempFolder('state') }, reject: false };
    const start = (...words) => execa(process.execPath, [join(dist, 'lineclear.js'), ...words], options);
    assert.equal((await start('prove', 'HEAD')).exitCode, 0);
    const first = kept();
    await start('lint');
    assert.deepEqual(
      first.filter((file) => !existsSync(file)),
      [],
    );
  });

  it('is made again when it was cut short', async () => {
    const { start, kept } = freshInstall();
    await start();
    const [file] = kept();
    writeFileSync(file, readFileSync(file).subarray(0, 100));
    await start();
    assert.ok(!existsSync(file));
    await start();
    assert.ok(statSync(file).size > 100);
  });

  it('is done without where it cannot be written', async () => {
    const { dist, start, kept } = freshInstall();
    writeFileSync(join(dist, 'compiled'), '');
    await start();
    assert.deepEqual(
      kept().filter((file) => file.endsWith('.bin')),
      [],
    );
  });
});
