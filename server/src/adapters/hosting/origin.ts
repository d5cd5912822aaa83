import { Outage } from '../../engine/outage';
import { UserError } from '../../system/errors';
import { stderrOf, git, NULL_FILE, tryGit } from '../../repo/git';
import type { SignIn } from './sign-in';
import { signalWithTimeout } from '../../system/deadline';

const TIMEOUT_MS = 600_000;
/** A name for `origin` that has no tracking branches, so that none of the user's refs moves. */
export const ORIGIN_ALIAS = 'lineclear-origin';

export async function originOf(root: string, ...options: string[]): Promise<string> {
  const url = await tryGit(['remote', 'get-url', ...options, 'origin'], { cwd: root });
  if (url === undefined)
    throw new UserError(
      'A hosted forge is reached through the remote `origin`, and there is none. Add it with `git remote add`.',
    );
  return url;
}

/** Runs a git command that names `ALIAS`. `doing` completes "Git could not … the remote". Rejects with `Outage`. */
export type OriginGit = (doing: string, args: string[], input?: string) => Promise<string>;

/** Git runs in the user's repository, where their SSH keys, proxies and certificates apply. Their hooks do not run. */
export async function originGit(root: string, site: string, signIn: SignIn, signal?: AbortSignal): Promise<OriginGit> {
  const basic = Buffer.from(`x-access-token:${signIn.token}`).toString('base64');
  // Given in the environment, the token is in no file and no list of processes. Git sends it to the forge's site alone.
  const settings = [
    [`remote.${ORIGIN_ALIAS}.url`, await originOf(root)],
    [`remote.${ORIGIN_ALIAS}.pushurl`, await originOf(root, '--push')],
    [`http.${site}/.extraHeader`, ''],
    [`http.${site}/.extraHeader`, `Authorization: Basic ${basic}`],
    [`credential.${site}.helper`, ''],
    ['core.hooksPath', NULL_FILE],
  ];
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const env: Record<string, string> = { GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '' };
  settings.forEach(([key = '', value = ''], index) => {
    env[`GIT_CONFIG_KEY_${first + index}`] = key;
    env[`GIT_CONFIG_VALUE_${first + index}`] = value;
    env.GIT_CONFIG_COUNT = String(first + index + 1);
  });

  return async (doing, args, input) => {
    try {
      return await git(args, { cwd: root, env, input, signal: signalWithTimeout(TIMEOUT_MS, signal) });
    } catch (error) {
      signal?.throwIfAborted();
      const said = stderrOf(error)
        .replace(/(?<=:\/\/)[^\s/]+@/g, '')
        .replaceAll(basic, '[redacted]')
        .replaceAll(signIn.token, '[redacted]')
        .replace(/^(hint:.*|remote:\s*)(\n|$)/gm, '')
        .trim();
      if (/could not read (Username|Password)|Authentication failed/.test(said))
        throw new Outage(`The remote \`origin\` does not accept the token from ${signIn.source}. Renew it.`);
      const advice = said.includes('[remote rejected]')
        ? '\nThis account needs write access. If branches are protected, let it push to `lineclear/*`.'
        : '';
      throw new Outage(`Git could not ${doing} the remote \`origin\`:\n${said || 'It gave no answer.'}${advice}`);
    }
  };
}
