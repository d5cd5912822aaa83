import { existsSync, readdirSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { stateFolder } from '../../record/home';
import { UserError } from '../../system/errors';
import { isWithin } from '../../system/paths';

export const cacheFolder = (kind: string): string => join(stateFolder(), 'wordpress', kind);

export const cachedNames = (kind: string): string[] =>
  existsSync(cacheFolder(kind)) ? readdirSync(cacheFolder(kind)) : [];

/** The cache's folder of this name. `fill` makes it if it is missing, and it appears whole or not at all. */
export async function cached(kind: string, name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(cacheFolder(kind), name);
  if (existsSync(folder)) return folder;
  await mkdir(cacheFolder(kind), { recursive: true });
  const draft = await mkdtemp(join(cacheFolder(kind), '.draft-'));
  try {
    await fill(draft);
    await rename(draft, folder);
  } catch (error) {
    // Another run may have been faster.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}

/** The files of a zip, by their paths inside its one top folder. */
export function filesOfZip(zip: Uint8Array, name: string): Map<string, Uint8Array> {
  let entries: [string, Uint8Array][];
  try {
    entries = Object.entries(unzipSync(zip));
  } catch {
    throw new UserError(`The download of ${name} is not a whole zip file. Nothing was kept.`);
  }
  const files = entries.filter(([path]) => !path.endsWith('/'));
  return new Map(files.map(([path, bytes]) => [path.slice(path.indexOf('/') + 1), bytes]));
}

export async function writeAll(folder: string, files: Map<string, Uint8Array>): Promise<void> {
  for (const [name, bytes] of files) {
    const path = join(folder, name);
    if (!isWithin(path, folder)) throw new UserError(`A download holds ${name}, outside its folder. Nothing was kept.`);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, bytes);
  }
}
