import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installInputs } from '../../server/src/adapters/kept/installers';
import { Shelf } from '../../server/src/adapters/kept/shelf';
import { tempFolder } from '../support/repo';

const npm = (manifest) => ({ 'package.json': JSON.stringify(manifest) });
const composer = (manifest) => ({ 'composer.json': JSON.stringify(manifest) });

const inputsOf = (setup, files) =>
  installInputs(setup, async (paths) => new Map(Object.entries(files).filter(([path]) => paths.test(path))));

describe('a setup that only installs', () => {
  for (const [setup, files, input] of [
    ['npm ci', npm({ scripts: { build: 'tsc', prepare: 'husky' }, bin: 'cli.js' }), 'package-lock.json'],
    ['npm ci --ignore-scripts', npm({ scripts: { prepare: 'tsc' } }), 'patches/a+1.0.0.patch'],
    ['cd web && pnpm install --frozen-lockfile', npm({}), 'web/pnpm-lock.yaml'],
    ['composer install --no-interaction', composer({ autoload: { 'psr-4': { 'A\\': 'src' } } }), 'composer.lock'],
    ['go mod download', {}, 'go.sum'],
    [
      'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt pytest',
      { 'requirements.txt': 'six==1.16\r\n' },
      'requirements.txt',
    ],
  ]) {
    it(`is \`${setup}\`, which reads ${input} and no source`, async () => {
      const inputs = await inputsOf(setup, files);
      const read = [input, 'src/a.js', 'src/A.php'].filter((path) => inputs.some((pattern) => pattern.test(path)));
      assert.deepEqual(read, [input]);
    });
  }

  for (const [setup, files] of [
    ['npm ci && npm run build', npm({})],
    ['npm ci; make', npm({})],
    ['npm install ./local', npm({})],
    ['npm ci', npm({ scripts: { prepare: 'husky && tsc' } })],
    ['npm ci', { ...npm({}), 'packages/a/package.json': '{ "scripts": { "postinstall": "tsc" } }' }],
    ['npm ci', { ...npm({}), 'binding.gyp': '' }],
    ['yarn', npm({ dependencies: { a: 'file:a' } })],
    ['npm ci', { 'package.json': '{' }],
    ['composer install -o', composer({})],
    ['composer install', composer({ 'autoload-dev': { classmap: ['tests'] } })],
    ['composer install', composer({ config: { 'optimize-autoloader': true } })],
    ['composer install', composer({ scripts: { 'post-autoload-dump': 'php artisan package:discover' } })],
    ['composer install', composer({ config: { 'allow-plugins': { 'automattic/jetpack-autoloader': true } } })],
    ['pip install -e .', {}],
    ['pip install -r deps.txt', { 'deps.txt': '.' }],
    ['pip install -r requirements.txt', { 'requirements.txt': 'six\n-e .\n' }],
  ]) {
    it(`is not \`${setup}\` with ${JSON.stringify(files)}`, async () => {
      assert.equal(await inputsOf(setup, files), undefined);
    });
  }
});

describe('a shelf', () => {
  const add = (shelf, key, bytes) => shelf.add(() => ({ key, value: key, bytes }));

  it('holds no more entries than its limit', async () => {
    const folder = tempFolder('shelf');
    const shelf = new Shelf(folder, 2);
    for (const key of ['a', 'b', 'c', 'd']) await add(shelf, key, 1);
    assert.equal(readdirSync(folder).length, 2);
    assert.equal((await shelf.find('d')).value, 'd');
  });

  it("makes room among its neighbours' entries, and keeps nothing of one that broke off", async () => {
    const all = tempFolder('shelves');
    const folders = ['one', 'other'].map((name) => join(all, name));
    const [one, other] = folders.map((folder) => new Shelf(folder, 2, () => folders));
    await add(one, 'a', 3e9);
    await add(other, 'b', 3e9);
    await assert.rejects(other.add(() => assert.fail('Broke off.')));
    assert.deepEqual(
      folders.map((folder) => readdirSync(folder).length),
      [0, 1],
    );
  });
});
