import type { Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { SERVICES, type HostedKind } from '../forges/services';
import type { Address } from './protocol';

export type AddressSettings = { kind: HostedKind } & Pick<Config['forge'], 'url' | 'repo'>;

/** The host in git's short form of an SSH address: `git@example.com:` in `git@example.com:acme/shop.git`. */
const SHORT_SSH_HOST = /^([^/:]{2,}):\/?/;
/** What people paste after a site's address: `/api/v1/` in `https://example.com/api/v1/`. */
const API_SUFFIX = /(\/api\/v[13])?\/*$/;

/** The site and the `owner/name` in a remote's address. A folder has neither. */
export function readRemote(remote: string): { url?: string; repo?: string } {
  const address = remote.includes('://') ? remote : remote.replace(SHORT_SSH_HOST, 'ssh://$1/');
  if (!URL.canParse(address)) return {};
  const { protocol, origin, hostname, pathname } = new URL(address);
  if (hostname === '') return {};
  const folders = pathname.split('/').filter(Boolean);
  const repo = folders
    .splice(-2)
    .join('/')
    .replace(/\.git$/, '');
  if (protocol.startsWith('http')) return { url: [origin, ...folders].join('/'), repo };
  return { url: `https://${hostname}`, repo };
}

/** What the settings leave out is read from the address of the remote `origin`. */
export function addressOf(settings: AddressSettings, remote = ''): Address {
  const { protocol } = SERVICES[settings.kind];
  const found = readRemote(remote);
  const url = protocol.siteUrl(settings.url?.replace(API_SUFFIX, ''), found.url, remote);
  const [owner, repo] = (settings.repo?.replace(/\.git$/, '') ?? found.repo ?? '').split('/');
  if (url === undefined || !owner || !repo) {
    throw new UserError(
      `The remote \`origin\` does not say which ${protocol.title} repository this is. Set \`forge.url\` and \`forge.repo\`.`,
    );
  }
  return { protocol, url, api: protocol.apiUrl(url), owner, repo };
}
