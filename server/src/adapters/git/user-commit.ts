// The commit that is published is made as the user's own are: in their repository, with their name, hook and signature.
import { constants } from 'node:fs';
import { access, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { CommitMessage } from '../../engine/ports';
import { UserError } from '../../system/errors';
import { stderrOf, git, GitError, tryGit } from '../../repo/git';
import { messagesToTry } from './commit-message';
import { isOn, type UserRepository } from './settings';

/** Time enough to type a passphrase, or touch a key. */
const PROGRAM_MS = 90_000;

/** For a user who has told git no name. */
function identityOf({ settings }: UserRepository): string[] {
  const unset = Object.entries({ 'user.name': 'Lineclear', 'user.email': 'lineclear@localhost' });
  return unset.flatMap(([key, value]) => (settings.get(key) ? [] : ['-c', `${key}=${value}`]));
}

const saidBy = (error: unknown): string =>
  error instanceof GitError && error.wasCancelled ? `nothing for ${PROGRAM_MS / 1000} s` : stderrOf(error) || 'nothing';

/** The first message that the `commit-msg` hook takes, as the hook leaves it. */
export async function acceptedMessage(store: string, user: UserRepository, wanted: CommitMessage): Promise<string> {
  const cwd = user.root;
  const named = await git(['rev-parse', '--git-path', 'hooks/commit-msg'], { cwd });
  const hook = resolve(cwd, named);
  const hasHook = await access(hook, constants.X_OK).then(
    () => true,
    () => false,
  );
  if (!hasHook) return `${wanted.subject}\n\n${wanted.body}`.trimEnd();

  const history = await tryGit(['log', '-100', '--no-merges', '--no-show-signature', '--format=%s'], { cwd });
  const committer = (await git([...identityOf(user), 'var', 'GIT_COMMITTER_IDENT'], { cwd })).replace(/>.*/, '>');
  const messages = messagesToTry(wanted, history?.split('\n') ?? [], committer);
  const file = join(store, 'COMMIT_EDITMSG');
  // As an alias it gets git's shell and PATH, as a hook does. `git hook run` needs git 2.36.
  const args = [...identityOf(user), '-c', 'alias.lineclear-hook=!"$LINECLEAR_HOOK" >&2', 'lineclear-hook', file];
  const env = { LINECLEAR_HOOK: hook, GIT_EDITOR: ':' };
  let first: unknown;
  for (const message of messages) {
    await writeFile(file, `${message}\n`);
    try {
      await git(args, { cwd, env, wildcards: true, signal: AbortSignal.timeout(PROGRAM_MS) });
      return (await readFile(file, 'utf8')).trim();
    } catch (error) {
      first ??= error;
      if (error instanceof GitError && error.wasCancelled) break;
    }
  }
  throw new UserError(
    `Your commit-msg hook (${named}) takes no message that a run can write. It was offered "${wanted.subject}" as it is, ` +
      `with \`feat:\` and the prefixes of your history, with a sign-off, and cut short. The request's title is offered last: ` +
      `give the request one that the hook takes, and run it anew. To the first message, the hook said:\n${saidBy(first)}`,
  );
}

/** Writes the commit into the store, signed if `commit.gpgsign` says so. */
export async function commitAsUser(
  store: string,
  user: UserRepository,
  { tree, parents, message }: { tree: string; parents: string[]; message: string },
): Promise<string> {
  const signs = isOn(user.settings, 'commit.gpgsign');
  const settings = [...identityOf(user), '-c', 'i18n.commitEncoding=UTF-8'];
  const args = [...settings, 'commit-tree', ...(signs ? ['-S'] : []), ...parents.flatMap((one) => ['-p', one]), tree];
  const env = { GIT_OBJECT_DIRECTORY: join(store, 'objects') };
  return git(args, { cwd: user.root, env, input: `${message}\n`, signal: AbortSignal.timeout(PROGRAM_MS) }).catch(
    (error: unknown) => {
      if (!signs) throw error;
      const format = user.settings.get('gpg.format') ?? 'gpg';
      throw new UserError(
        `Your commits are signed (\`commit.gpgsign\`), and signing with ${format} fails. Unlock the key in its agent, or correct \`user.signingkey\`. It said:\n${saidBy(error)}`,
      );
    },
  );
}
