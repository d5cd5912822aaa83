import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { join, relative } from 'node:path';
import { messageOf } from '../../system/errors';
import { realPath } from '../../system/paths';
import type { AgentSite } from './record';

export const probeFile = (folder: string): string => join(folder, 'lineclear-probe.txt');

/**
 * Why the web server cannot be trusted to refuse this file, or undefined once it has refused it. A 404 proves nothing by
 * itself, since the address may be another copy's, so the same server must first hand over this folder's probe file.
 * `url` is the address of `folder`.
 */
export async function whyExposed(
  site: AgentSite,
  url: string,
  file: string,
  folder = site.path,
): Promise<string | undefined> {
  if (![file, probeFile(folder)].every(existsSync)) return 'the server has not been asked for it yet';
  if (realPath(file) !== file) return 'it is a link, and may be served by another name';
  const path = relative(folder, file);
  try {
    const control = await get(site, url, relative(folder, probeFile(folder)));
    if (control.start !== site.probe) return `${url} does not serve this folder, so nothing can be proved`;
    // A disk that ignores letter case serves a file by a name that the server's rule may not match.
    for (const name of new Set([path, path.toLowerCase(), path.toUpperCase()])) {
      if (!existsSync(join(folder, name))) continue;
      const { status } = await get(site, url, name);
      if (status !== 403 && status !== 404) return `${url} answers a request for it with ${status}`;
    }
    return undefined;
  } catch (error) {
    return `${url} did not answer (${messageOf(error)})`;
  }
}

async function get({ choices }: AgentSite, url: string, path: string): Promise<{ status?: number; start: string }> {
  const address = new URL(`${url.replace(/\/+$/, '')}/${path.split('/').map(encodeURIComponent).join('/')}`);
  const request = (address.protocol === 'https:' ? https : http)(address, {
    // A server of ours is asked directly, since its domain may not point here yet.
    ...(choices.domain && {
      hostname: choices.listen?.split(':')[0]?.replace('0.0.0.0', '127.0.0.1') ?? '127.0.0.1',
      headers: { host: address.host },
    }),
    // Development sites sign their own certificates. Nothing secret is sent, and the probe file identifies the server.
    rejectUnauthorized: false,
    signal: AbortSignal.timeout(20_000),
    agent: false,
  }).end();
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  for await (const chunk of response) return { status: response.statusCode, start: String(chunk) };
  return { status: response.statusCode, start: '' };
}
