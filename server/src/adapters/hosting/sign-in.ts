import { execa } from 'execa';
import { UserError } from '../../model/errors';
import { startable } from '../../system/programs';
import { isGitHubCloud, SERVICE_NAMES, type Address } from './address';

export interface SignIn {
  token: string;
  /** Where it came from, for messages. */
  source: string;
}

/** A token is offered only to the service that it is for: github.com's never goes to another host. */
function variablesFor({ kind, url }: Address): string[] {
  // An Actions runner names its own site, and on Gitea it calls that site's token GITHUB_TOKEN too.
  const isOwn = isGitHubCloud(url) || process.env.GITHUB_SERVER_URL?.replace(/\/$/, '') === url;
  const usual = isOwn ? ['GH_TOKEN', 'GITHUB_TOKEN'] : [];
  if (kind === 'gitea') return ['GITEA_TOKEN', ...usual];
  return isGitHubCloud(url) ? usual : ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN', ...usual];
}

/** `forgeUrl` is the site that `LINECLEAR_FORGE_TOKEN` is for, when a board may be on another. */
export async function signIn(address: Address, forgeUrl = address.url): Promise<SignIn> {
  // The editor names the site of the account whose token it passes.
  const isOffered = (process.env.LINECLEAR_FORGE_TOKEN_SITE || forgeUrl) === address.url;
  const names = [...(isOffered ? ['LINECLEAR_FORGE_TOKEN'] : []), ...variablesFor(address)];
  for (const source of names) {
    const token = process.env[source]?.trim();
    // fetch would quote a header that it cannot send, token and all.
    if (token && /[^!-~]/.test(token)) throw new UserError(`${source} holds more than a token. Set it again.`);
    if (token) return { token, source };
  }
  if (address.kind === 'github') {
    const { host } = new URL(address.url);
    const gh = await execa(startable('gh'), ['auth', 'token', '--hostname', host], { reject: false, timeout: 30_000 });
    if (!gh.failed && /^[!-~]+$/.test(gh.stdout)) return { token: gh.stdout, source: '`gh`' };
  }
  const ways = `${address.kind === 'github' ? 'Run `gh auth login`, or set' : 'Set'} ${names.join(' or ')}`;
  throw new UserError(`You are not signed in to ${SERVICE_NAMES[address.kind]} at ${address.url}. ${ways}.`);
}
