import assert from 'node:assert/strict';
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { commitTree } from '../../server/src/repo/commit-tree';
import { diskTree } from '../../server/src/repo/disk-tree';
import { readText } from '../../server/src/repo/tree';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';

describe('trees', () => {
  const trees = {};
  before(() => {
    const { root, git, commit } = makeRepo({ 'app/src/a.txt': 'a', 'app/é\tb.txt': 'b', 'beside.txt': 'outside' });
    const links = { in: 'src/a.txt', folder: 'src', up: '../beside.txt', far: join(root, 'beside.txt'), loop: 'loop' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, 'app', name));
    trees['a plain folder'] = diskTree(join(root, 'app'), false);
    git('clone', '-q', makeRepo({}).root, 'app/nested');
    const head = commit();
    const bare = tempFolder();
    git('clone', '-q', '--bare', root, bare);
    trees['a commit of a bare repository'] = commitTree({ root: bare, prefix: 'app/' }, head);
    trees['a working tree'] = diskTree(join(root, 'app'), true);
  });

  for (const name of ['a commit of a bare repository', 'a working tree', 'a plain folder']) {
    it(`${name} lists files and links, and no nested repository`, async () => {
      assert.deepEqual(await trees[name].list(), ['far', 'folder', 'in', 'loop', 'src/a.txt', 'up', 'é\tb.txt']);
    });

    it(`${name} reads inside itself only`, async () => {
      for (const path of ['src/a.txt', './src/../src/a.txt', 'in', 'folder/a.txt'])
        assert.equal(await readText(trees[name], path), 'a');
      for (const path of [
        '../beside.txt',
        'up',
        'far',
        'loop',
        'src',
        '',
        'nested',
        'nested/.git/HEAD',
        '/src/a.txt',
        'gone',
      ])
        assert.equal(await trees[name].read(path), undefined, path);
    });
  }

  it('a working tree has new files, but none that is ignored, deleted or behind a link', async () => {
    const { root, write } = makeRepo({ '.gitignore': 'local', 'gone.txt': '', 'moved/a.txt': '' });
    const outside = tempFolder();
    writeFiles(outside, { 'a.txt': 'outside' });
    write({ 'gone.txt': null, 'new.txt': '', local: 'mine' });
    rmSync(join(root, 'moved'), { recursive: true });
    symlinkSync(outside, join(root, 'moved'));
    const tree = diskTree(root, true);
    assert.deepEqual(await tree.list(), ['.gitignore', 'moved', 'new.txt']);
    assert.equal(await readText(tree, 'local'), 'mine');
  });

  it('a commit from before the project is empty', async () => {
    const { root, first } = makeRepo({ 'a.txt': '' });
    assert.deepEqual(await commitTree({ root, prefix: 'app/' }, first).list(), []);
  });

  it('reads of a commit share one process', async () => {
    const files = Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`${at}.txt`, `${at}\n`.repeat(at)]));
    const { root, first } = makeRepo(files);
    const tree = commitTree({ root, prefix: '' }, first);
    const trace = (process.env.GIT_TRACE = join(tempFolder(), 'trace'));
    try {
      assert.deepEqual(await Promise.all(Object.keys(files).map((path) => readText(tree, path))), Object.values(files));
    } finally {
      delete process.env.GIT_TRACE;
    }
    assert.equal(readFileSync(trace, 'utf8').match(/cat-file/g).length, 1);
  });
});
