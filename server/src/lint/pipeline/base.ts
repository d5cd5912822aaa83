import type { Config } from '../../model/config';
import { MEMORY_FOLDER } from '../../model/correction';
import { UserError } from '../../system/errors';
import { once } from '../../system/once';
import { commitTree } from '../../repo/commit-tree';
import { GitError, gitList, tryGit } from '../../repo/git';
import { defaultBranch, resolveCommit, type Location, type Repository } from '../../repo/location';
import type { Tree } from '../../repo/tree';

/**
 * The project before the change, in which `lost-gate` looks for the gates that there were: at `--base`; else
 * at the merge base with the config's `base`; else at `HEAD`.
 * It lists only corrections and the Markdown that may name a pipeline, which spares reading every agent file twice.
 */
export async function treeBefore(
  { project, repository }: Location,
  config?: Config,
  base?: string,
): Promise<Tree | undefined> {
  const commit =
    base === undefined ? repository && (await defaultStart(repository, config)) : await givenStart(repository, base);
  if (!repository || commit === undefined) return undefined;
  const whole = commitTree(repository, commit);
  const listed = once(() =>
    Promise.all([
      pagesNamingPipeline(project, commit),
      gitList(['ls-tree', '-rz', '--name-only', commit, '--', MEMORY_FOLDER], { cwd: project }),
    ]).then(
      ([pages, corrections]) => pages && [...new Set([...pages, ...corrections])],
      () => undefined,
    ),
  );
  return { commit, list: async () => (await listed()) ?? whole.list(), read: (path) => whole.read(path) };
}

/** Undefined when git cannot search, and the whole tree is then read. */
async function pagesNamingPipeline(cwd: string, commit: string): Promise<string[] | undefined> {
  const keys = [`^ *["']?metadata["']? *:|${inUtf16('metadata')}`, `pipeline["']? *:|${inUtf16('pipeline')}`];
  const patterns = keys.flatMap((key) => ['-e', key]);
  // Perl's syntax is matched several times faster, but git may be built without it.
  for (const syntax of ['-P', '-E']) {
    const search = ['grep', '--no-full-name', '--no-color', '-lzi', syntax, '--all-match', ...patterns, commit];
    try {
      // The patterns are ASCII, and git matches bytes faster than it matches characters.
      const rows = await gitList([...search, '--', ':(icase)*.md'], { cwd, wildcards: true, env: { LC_ALL: 'C' } });
      return rows.map((row) => row.slice(commit.length + 1));
    } catch (error) {
      // Git exits with 1 when nothing matches.
      if (error instanceof GitError && error.exitCode === 1) return [];
    }
  }
  return undefined;
}

/** A pattern for a word as UTF-16 stores it, with a NUL between its letters. */
function inUtf16(word: string): string {
  return [...word].join('[^[:print:]]');
}

async function givenStart(repository: Repository | undefined, base: string): Promise<string> {
  if (!repository) throw new UserError(`\`--base ${base}\` needs a git repository, and this folder is not in one.`);
  const commit = await resolveCommit(repository, base);
  if (commit === undefined)
    throw new UserError(`\`--base ${base}\` is no commit of this repository. Check the name, or fetch it.`);
  return commit;
}

async function defaultStart(repository: Repository, config: Config | undefined): Promise<string | undefined> {
  const branch = config && (config.base ?? (await defaultBranch(repository)));
  // A CI checkout often has the base only as a remote branch.
  for (const ref of branch === undefined ? [] : [branch, `origin/${branch}`]) {
    const commit = await tryGit(['merge-base', '--end-of-options', 'HEAD', ref], { cwd: repository.root });
    if (commit !== undefined) return commit;
  }
  return resolveCommit(repository, 'HEAD');
}
