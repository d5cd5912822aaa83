import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { copyIgnored } from '../../server/src/adapters/git/copy-ignored';
import { ProjectCopy } from '../../server/src/adapters/git/project-copy';
import { tempFolder, writeFiles } from '../support/repo';

const FILES = { 'a/lib/index.js': 'a', 'b/lib/index.js': 'b', 'c/index.js': 'c', note: 'note' };
const contents = (cwd) =>
  Object.fromEntries(globSync('**', { cwd, dot: true }).map((path) => [path, readFileSync(join(cwd, path), 'utf8')]));

async function copied() {
  const root = tempFolder();
  const [source, target] = [join(root, 'source'), join(root, 'checkout/modules')];
  writeFiles(source, FILES);
  mkdirSync(join(root, 'checkout'));
  await copyIgnored(source, target);
  const at = (path) => join(target, path);
  return { root, source, target, at, copy: new ProjectCopy(source, target, join(root, 'marker')) };
}

describe("a copy of the project's ignored folder", () => {
  const DAMAGE = {
    'an edit that keeps the size': ({ at }) => writeFileSync(at('a/lib/index.js'), 'x'),
    'new and removed entries': ({ at, target }) => {
      writeFiles(target, { '.cache/x': '', 'a/lib/new.js': '' });
      for (const path of ['b', 'note', 'c/index.js']) rmSync(at(path), { recursive: true });
    },
    'two folders that are swapped': ({ at }) => {
      for (const [from, to] of ['az', 'ba', 'zb']) renameSync(at(from), at(to));
    },
    "a link to the user's folder": ({ at, source }) => {
      rmSync(at('a'), { recursive: true });
      symlinkSync(join(source, 'b'), at('a'));
    },
    'a closed folder': ({ at }) => chmodSync(at('a/lib'), 0),
  };
  for (const [name, damage] of Object.entries(DAMAGE))
    it(`is put back after ${name}`, async () => {
      const made = await copied();
      for (const go of ['first', 'second']) {
        damage(made);
        assert.equal(await made.copy.restore(), true, go);
        assert.deepEqual([contents(made.target), contents(made.source)], [FILES, FILES], go);
        assert.equal(statSync(made.at('a/lib')).mode, statSync(join(made.source, 'a/lib')).mode);
      }
    });

  it('touches nothing once it, or a folder above it, is a link', async () => {
    for (const path of ['checkout/modules', 'checkout']) {
      const { root, copy } = await copied();
      renameSync(join(root, path), join(root, 'moved'));
      symlinkSync(join(root, 'moved'), join(root, path));
      writeFileSync(join(root, 'checkout/modules/other'), '');
      assert.equal(await copy.restore(), false, path);
      assert.ok(statSync(join(root, 'checkout/modules/other')).isFile());
    }
  });
});
