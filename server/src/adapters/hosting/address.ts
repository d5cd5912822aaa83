import type { Config } from '../../model/config';
import { UserError } from '../../model/errors';

export type Service = 'github' | 'gitea';

/** A repository on a hosted service. */
export interface Address {
  kind: Service;
  /** The site, as a browser reaches it, with no final slash. */
  url: string;
  api: string;
  owner: string;
  repo: string;
}

export const SERVICE_NAMES: Record<Service, string> = { github: 'GitHub', gitea: 'Gitea' };

const GITHUB = 'https://github.com';

/** The site and the repository in a remote's address. A folder has neither. */
export function readRemote(remote: string): { url?: string; repo?: string } {
  const address = remote.includes('://') ? remote : remote.replace(/^([^/:]{2,}):\/?/, 'ssh://$1/');
  if (!URL.canParse(address)) return {};
  const { protocol, origin, hostname, pathname } = new URL(address);
  if (hostname === '') return {};
  const folders = pathname.split('/').filter(Boolean);
  const repo = folders.splice(-2).join('/');
  if (protocol.startsWith('http')) return { url: [origin, ...folders].join('/'), repo };
  return { url: `https://${hostname}`, repo };
}

/** What the settings leave out is read from the address of the remote `origin`. */
export function addressOf(
  settings: { kind: Service } & Pick<Config['forge'], 'url' | 'repo'>,
  remote: string | undefined,
): Address {
  const { kind } = settings;
  const found = readRemote(remote ?? '');
  // People reach github.com by SSH under aliases, one for each account, so its address is never guessed from one.
  const guess = kind === 'github' && !remote?.startsWith('http') ? GITHUB : found.url;
  const url = (settings.url ?? guess)
    ?.replace(/(\/api\/v[13])?\/*$/, '')
    .replace(/^https?:\/\/(api\.|www\.)?github\.com$/i, GITHUB);
  const [owner, repo] = (settings.repo ?? found.repo ?? '').replace(/\.git$/, '').split('/');
  if (url === undefined || !owner || !repo) {
    throw new UserError(
      `The remote \`origin\` does not say which ${SERVICE_NAMES[kind]} repository this is. Set \`forge.url\` and \`forge.repo\`.`,
    );
  }
  return { kind, url, api: apiOf(kind, url), owner, repo };
}

function apiOf(kind: Service, url: string): string {
  if (kind === 'gitea') return `${url}/api/v1`;
  return isGitHubCloud(url) ? url.replace('://', '://api.') : `${url}/api/v3`;
}

export const isGitHubCloud = (url: string): boolean => url === GITHUB || /^https:\/\/[\w-]+\.ghe\.com$/.test(url);
