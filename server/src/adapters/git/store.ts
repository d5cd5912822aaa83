import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { join, posix, resolve } from 'node:path';
import type { Store } from '../../engine/ports';
import type { Entry } from '../../repo/changes';
import { git, NOWHERE, tryGit } from '../../repo/git';
import type { Repository } from '../../repo/location';

/** The user's own settings (line endings, filters, excludes, hooks) have no say in what the engine sees. */
export const ISOLATED = {
  GIT_CONFIG_GLOBAL: NOWHERE,
  XDG_CONFIG_HOME: NOWHERE,
  GIT_CONFIG_NOSYSTEM: '1',
  // A clone gets its tags as `packed-refs`.
  GIT_DEFAULT_REF_FORMAT: 'files',
};

/** What tools leave behind when an agent runs them, in a project that does not ignore it. */
const DROPPINGS = [
  'node_modules/',
  '__pycache__/',
  '.pytest_cache/',
  '.mypy_cache/',
  '.ruff_cache/',
  '.phpunit.cache/',
  '.phpunit.result.cache',
  '.eslintcache',
  '.DS_Store',
];

export type Files = ReadonlyMap<string, Buffer | string | Entry | undefined>;

export interface GitStore extends Store {
  /** The user's repository, whose objects this one borrows. */
  readonly origin: Repository;
  /** The user's git directory. */
  readonly originGit: string;
  /** Makes an empty repository that can read every object of this one, and has no remote. */
  initClone(folder: string, branch: string): Promise<void>;
  /** The tree of `from`, with these files written or removed. */
  treeWith(from: string, files: Files): Promise<string>;
}

/** Opens the run's own repository, making it if need be. Only what the run adds is stored in it. */
export async function openStore(folder: string, origin: Repository, base: string): Promise<GitStore> {
  const ask = (...args: string[]): Promise<string | undefined> => tryGit(args, { cwd: origin.root });
  const [facts = '', name, email, tags] = await Promise.all([
    ask('rev-parse', '--git-common-dir', '--show-object-format'),
    ask('config', 'user.name'),
    ask('config', 'user.email'),
    ask('for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags'),
  ]);
  const [commonDir = '.git', format = 'sha1'] = facts.split('\n');
  const originGit = resolve(origin.root, commonDir);
  const author = { name: name || 'Lineclear', email: email || 'lineclear@localhost' };
  const identity = {
    GIT_AUTHOR_NAME: author.name,
    GIT_AUTHOR_EMAIL: author.email,
    GIT_COMMITTER_NAME: author.name,
    GIT_COMMITTER_EMAIL: author.email,
  };
  const run = (args: string[], input?: Buffer | string, env = {}): Promise<string> =>
    git(args, { cwd: folder, input, env: { ...ISOLATED, ...identity, GIT_DIR: folder, ...env } });

  async function init(gitDir: string, borrowed: string, args: string[]): Promise<void> {
    await git(['init', '-q', '--template=', `--object-format=${format}`, ...args], { cwd: origin.root, env: ISOLATED });
    await mkdir(join(gitDir, 'info'), { recursive: true });
    await writeFile(join(gitDir, 'info/exclude'), DROPPINGS.join('\n'));
    await writeFile(join(gitDir, 'objects/info/alternates'), `${join(borrowed, 'objects')}\n`);
    if (existsSync(join(originGit, 'shallow'))) await copyFile(join(originGit, 'shallow'), join(gitDir, 'shallow'));
  }

  async function treeWith(from: string, files: Files): Promise<string> {
    const env = { GIT_INDEX_FILE: join(folder, `index-${randomUUID()}`) };
    let entries = '';
    for (const [path, content] of files) {
      const raw = typeof content === 'string' || Buffer.isBuffer(content);
      const entry = raw ? { mode: '100644', object: await run(['hash-object', '-w', '--stdin'], content) } : content;
      entries += `${entry?.mode ?? 0} ${entry?.object ?? '0'.repeat(base.length)}\t${posix.join(origin.prefix, path)}\0`;
    }
    await run(['read-tree', from], undefined, env);
    await run(['update-index', '-z', '--index-info'], entries, env);
    const tree = await run(['write-tree'], undefined, env);
    await rm(env.GIT_INDEX_FILE);
    return tree;
  }

  await init(folder, originGit, ['--bare', folder]);
  return {
    repository: { root: folder, prefix: origin.prefix },
    origin,
    originGit,
    treeWith,
    async amend(from, files, message = 'Work in progress', parents = [base]) {
      const tree = files.size === 0 ? `${from}^{tree}` : await treeWith(from, files);
      return run(['commit-tree', ...parents.flatMap((parent) => ['-p', parent]), tree], `${message}\n`);
    },
    async initClone(clone, branch) {
      const gitDir = join(clone, '.git');
      await init(gitDir, folder, [`--initial-branch=${branch}`, clone]);
      // Builds take their version from tags, and agents commit out of habit.
      if (tags) await writeFile(join(gitDir, 'packed-refs'), `${tags}\n`);
      await writeFile(join(gitDir, 'config'), '[user]\n\tname = Lineclear\n\temail = lineclear@localhost\n', {
        flag: 'a',
      });
    },
  };
}
