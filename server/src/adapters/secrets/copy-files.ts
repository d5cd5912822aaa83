import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';

/** Anything larger is data, not settings. */
const LARGEST = 1_000_000;

/** The contents of the config's `copy` files, and of the files in its `copy` folders. */
export async function readCopyFiles(project: string, copy: readonly string[]): Promise<Buffer[]> {
  const contents: Buffer[] = [];
  for (const path of copy.map((entry) => join(project, entry))) {
    const entry = await stat(path).catch(() => undefined);
    if (!entry) continue;
    const ignore = ['**/node_modules/**', '**/.git/**'];
    for (const file of entry.isDirectory()
      ? await glob('**', { cwd: path, dot: true, absolute: true, ignore })
      : [path]) {
      if ((await stat(file)).size <= LARGEST) contents.push(await readFile(file));
    }
  }
  return contents;
}
