import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { readIfExists } from './files';
import { siteStateFolder, type AgentSite } from './record';

export const randomSecret = (): string => randomBytes(24).toString('hex');

export const tokenFile = ({ state }: AgentSite, name: string): string => join(state, 'tokens', name);

/** While a move away from root is only planned, the tokens are still in root's state folder. */
export function readToken(site: AgentSite, name: string): string | undefined {
  return readIfExists(tokenFile(site, name)) ?? readIfExists(join(siteStateFolder(site.path, false), 'tokens', name));
}
