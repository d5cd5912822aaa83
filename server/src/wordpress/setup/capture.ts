import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { UserError } from '../../system/errors';
import { git, tryGit } from '../../repo/git';
import { writeAtomically } from './files';
import { isRoot, type ReadySite } from './record';

/** Commits the owned sources, and nothing else, to a repository outside the web root. */
export async function commitOwned(
  site: ReadySite,
  message: string,
): Promise<{ store: string; commit: string; isNew: boolean }> {
  const { mode, owned, serviceUser } = site.view;
  if (mode !== 'owned')
    throw new UserError('Only a site in `owned` mode is captured. Here the pipeline keeps the history.');
  if (owned.length === 0) throw new UserError('Nothing is owned, so there is nothing to capture. See --owned-source.');
  if (serviceUser && !isRoot())
    throw new UserError("Run this as root: restore points are kept out of the agent's reach.");

  const store = join(site.state, 'captures.git');
  const env = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  await git(['init', '--quiet', '--bare', '--initial-branch=main', store], { cwd: site.state, env });
  // A plugin's own .gitattributes must not change the bytes that are kept.
  writeAtomically(
    join(store, 'info/attributes'),
    '* -text -filter -ident -working-tree-encoding -export-ignore -export-subst\n',
  );
  const index = join(store, `index-${process.pid}`);
  const options = { cwd: site.path, env: { ...env, GIT_DIR: store, GIT_WORK_TREE: site.path, GIT_INDEX_FILE: index } };
  try {
    const input = owned
      .flatMap((path) => filesIn(path.replace(/\/$/, '')))
      .map((file) => `${relative(site.path, file)}\0`);
    await git(['update-index', '--add', '-z', '--stdin'], { ...options, input: input.join('') });
    const tree = await git(['write-tree'], options);
    const last = await tryGit(['rev-parse', '--verify', '--quiet', 'main'], options);
    if (last && tree === (await git(['rev-parse', `${last}^{tree}`], options)))
      return { store, commit: last, isNew: false };
    const author = ['-c', 'user.name=Lineclear', '-c', 'user.email=lineclear@localhost'];
    const commit = await git([...author, 'commit-tree', tree, ...(last ? ['-p', last] : []), '-m', message], options);
    await git(['update-ref', 'refs/heads/main', commit, last ?? ''], options);
    return { store, commit, isNew: true };
  } finally {
    rmSync(index, { force: true });
  }
}

/** Listed here, since `git add` would skip what a plugin ignores, and keep only a pointer to one that is a repository. */
function filesIn(path: string): string[] {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found?.isFile() || found?.isSymbolicLink() ? [path] : [];
  return readdirSync(path).flatMap((name) => (name === '.git' ? [] : filesIn(join(path, name))));
}
