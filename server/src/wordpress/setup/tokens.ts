import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { read } from './files';
import { stateOf, type Site } from './record';

export const secret = (): string => randomBytes(24).toString('hex');

export const tokenFile = ({ state }: Site, name: string): string => join(state, 'tokens', name);

/** While a move away from root is only planned, the tokens are still in root's state folder. */
export function readToken(site: Site, name: string): string | undefined {
  return read(tokenFile(site, name)) ?? read(join(stateOf(site.path, false), 'tokens', name));
}
