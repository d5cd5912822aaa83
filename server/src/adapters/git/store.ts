import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import type { Store } from '../../engine/ports';
import { messageOf } from '../../system/errors';
import { sha256 } from '../../system/text';
import type { GitEntry } from '../../repo/changes';
import { git, tryGit } from '../../repo/git';
import { resolveCommit, type Repository } from '../../repo/location';
import { ClearText } from './clear-text';
import { filterObstacles, refuseUnfiltered } from './filter-obstacles';
import { installFilters } from './filters';
import { fetchMissingFiles } from './partial-clone';
import { ISOLATED_GIT_ENV, isOn, readGitSettings } from './settings';
import { acceptedMessage, commitAsUser } from './user-commit';

/** What tools leave behind when an agent runs them, in a project that does not ignore it. */
export const TOOL_OUTPUT = [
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

const DISK_SETTINGS = /^\t(repositoryformatversion|filemode|symlinks|ignorecase|precomposeunicode) = \w+$/gm;

/** For commits that never leave the store. */
export const IDENTITY = {
  GIT_AUTHOR_NAME: 'Lineclear',
  GIT_AUTHOR_EMAIL: 'lineclear@localhost',
  GIT_COMMITTER_NAME: 'Lineclear',
  GIT_COMMITTER_EMAIL: 'lineclear@localhost',
};

export type Files = ReadonlyMap<string, Buffer | string | GitEntry | undefined>;

export const isText = (content: unknown): content is string | Buffer =>
  typeof content === 'string' || Buffer.isBuffer(content);

export interface GitStore extends Store {
  /** The repository whose objects this one borrows: the user's, or in a calibration a copy of it. */
  readonly origin: Repository;
  /** Its git directory. */
  readonly originGit: string;
  /** What the user's filters keep out of commits. */
  readonly clearText: ClearText;
  /** Makes a repository that can read every object of this one, and has no remote and no index. */
  initClone(folder: string, branch: string, commit: string): Promise<void>;
  /** The tree of `from`, with these files written or removed. */
  treeWith(from: string, files: Files): Promise<string>;
}

interface StoreOptions {
  base: string;
  /** The commit that holds the work so far. */
  work?: string;
  /** The user's repository, where that is not `origin`. */
  user?: Repository;
}

export const borrowObjects = (gitDir: string, from: string): Promise<void> =>
  writeFile(join(gitDir, 'objects/info/alternates'), `${join(from, 'objects')}\n`);

export const gitDirOf = async ({ root }: Repository): Promise<string> =>
  resolve(root, await git(['rev-parse', '--git-common-dir'], { cwd: root }));

/** Opens the run's own repository, making it if need be. Only what the run adds is stored in it. */
export async function openStore(folder: string, origin: Repository, options: StoreOptions): Promise<GitStore> {
  const { base, work = base, user: own = origin } = options;
  const [originGit, settings, tags] = await Promise.all([
    gitDirOf(origin),
    readGitSettings(own.root),
    tryGit(['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags'], { cwd: origin.root }),
  ]);
  const user = { root: own.root, gitDir: own === origin ? originGit : await gitDirOf(own), settings };
  const format = settings.get('extensions.objectformat') ?? 'sha1';

  async function borrow(gitDir: string, borrowed: string): Promise<void> {
    await mkdir(join(gitDir, 'info'), { recursive: true });
    await writeFile(join(gitDir, 'info/exclude'), TOOL_OUTPUT.join('\n'));
    await borrowObjects(gitDir, borrowed);
    if (existsSync(join(originGit, 'shallow'))) await copyFile(join(originGit, 'shallow'), join(gitDir, 'shallow'));
  }

  await mkdir(folder, { recursive: true });
  const init = ['init', '-q', '--template=', `--object-format=${format}`, '--bare', folder];
  await git(init, { cwd: origin.root, env: { ...ISOLATED_GIT_ENV, GIT_DEFAULT_REF_FORMAT: 'files' } });
  await borrow(folder, originGit);
  // What git found out about this disk. The user's filters come later, and stay with the store.
  const core = (await readFile(join(folder, 'config'), 'utf8')).match(DISK_SETTINGS) ?? [];
  // With `safe.bareRepository`, git works in a bare repository only when something names it, as this file does.
  await writeFile(join(folder, '.git'), 'gitdir: .\n');
  const unfetched = await fetchMissingFiles(user, [base, work]).then(() => undefined, messageOf);
  const filters = await installFilters(folder, user, base);
  const repository = { root: folder, prefix: origin.prefix, hasFilters: filters.named.length > 0 };
  const clearText = await ClearText.of(repository, base, work);
  const trees = new Map<string, string>();

  /** Each check lays the same files over the same commit. */
  async function treeWith(from: string, files: Files): Promise<string> {
    if ([...files.values()].some(isText)) return writeTree(repository, from, files, base.length);
    const key = sha256(JSON.stringify([from, ...files]));
    const tree = trees.get(key) ?? (await writeTree(repository, from, files, base.length));
    trees.set(key, tree);
    return tree;
  }

  return {
    repository,
    origin,
    originGit,
    clearText,
    treeWith,
    unfetched,
    tipOf: async (branch) =>
      (await resolveCommit(origin, `refs/heads/${branch}`)) ?? resolveCommit(origin, `refs/remotes/origin/${branch}`),
    filterObstacles: (policy) => filterObstacles(repository, filters, base, policy),
    async commitObstacle(wanted) {
      try {
        if (wanted) await acceptedMessage(folder, user, wanted);
        if (isOn(settings, 'commit.gpgsign'))
          await commitAsUser(folder, user, { tree: `${base}^{tree}`, parents: [], message: 'A trial of signing' });
        return undefined;
      } catch (error) {
        return messageOf(error);
      }
    },
    async amend(from, files, message = 'Work in progress') {
      const tree = files.size === 0 ? `${from}^{tree}` : await treeWith(from, files);
      await refuseUnfiltered(repository, filters, from, tree);
      const env = { ...ISOLATED_GIT_ENV, ...IDENTITY };
      return git(['commit-tree', '-p', base, tree], { cwd: folder, input: `${message}\n`, env });
    },
    async commit(from, wanted, parents = [base]) {
      const message = await acceptedMessage(folder, user, wanted);
      return commitAsUser(folder, user, { tree: `${from}^{tree}`, parents, message });
    },
    async initClone(clone, branch, commit) {
      // By hand, since a run makes a dozen of these.
      const gitDir = join(clone, '.git');
      const head = join(gitDir, 'refs/heads', branch);
      for (const path of [dirname(head), ...['objects/info', 'refs/tags'].map((name) => join(gitDir, name))])
        await mkdir(path, { recursive: true });
      const settings = [
        ...['[core]', ...core, ...(format === 'sha1' ? [] : ['[extensions]', `\tobjectformat = ${format}`])],
        // Agents commit out of habit.
        ...['[user]', '\tname = Lineclear', '\temail = lineclear@localhost', ''],
      ];
      await Promise.all([
        borrow(gitDir, folder),
        writeFile(join(gitDir, 'config'), settings.join('\n')),
        writeFile(join(gitDir, 'HEAD'), `ref: refs/heads/${branch}\n`),
        writeFile(head, `${commit}\n`),
        // Builds take their version from tags.
        tags && writeFile(join(gitDir, 'packed-refs'), `${tags}\n`),
      ]);
    },
  };
}

/** Text and bytes go through their path's filter. An entry has been through it. */
async function writeTree({ root, prefix }: Repository, from: string, files: Files, idLength: number): Promise<string> {
  const env = { ...ISOLATED_GIT_ENV, GIT_INDEX_FILE: join(root, `index-${randomUUID()}`) };
  const run = (args: string[], input?: Buffer | string): Promise<string> => git(args, { cwd: root, input, env });
  let entries = '';
  // New text for a program leaves it a program.
  const texts = [...files].filter(([, content]) => isText(content));
  const paths = texts.map(([name]) => posix.join(prefix, name));
  const listed =
    paths.length === 0 ? '' : await run(['ls-tree', '-rz', from, '--', ...(paths.length > 100 ? [] : paths)]);
  const programs = new Set(listed.split('\0').flatMap((line) => /^100755 [^\t]*\t(.*)/s.exec(line)?.[1] ?? []));
  for (const [name, content] of files) {
    const path = posix.join(prefix, name);
    const entry = isText(content)
      ? {
          mode: programs.has(path) ? '100755' : '100644',
          object: await run(['hash-object', '-w', '--stdin', `--path=${path}`], content),
        }
      : content;
    entries += `${entry?.mode ?? 0} ${entry?.object ?? '0'.repeat(idLength)}\t${path}\0`;
  }
  await run(['read-tree', from]);
  await run(['update-index', '-z', '--index-info'], entries);
  const tree = await run(['write-tree']);
  await rm(env.GIT_INDEX_FILE);
  return tree;
}
