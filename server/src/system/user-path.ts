import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** A path from the config that may lead outside the project: relative to it, absolute, or from `~`. */
export function userPath(project: string, path: string): string {
  return resolve(project, path.replace(/^~(?=$|[\\/])/, homedir()));
}
