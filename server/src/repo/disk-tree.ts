import { lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { attempt } from '../system/attempt';
import { gitList } from './git';
import { type Tree, type TreeEntry, lazyListing } from './tree';

// The calls for single files are synchronous: for thousands of small files that is several times faster.

/** Links are listed, never entered. */
async function walk(root: string, folder = '', paths: string[] = []): Promise<string[]> {
  for (const child of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
    if (child.name === '.git') continue;
    if (child.isDirectory()) await walk(root, `${folder}${child.name}/`, paths);
    else paths.push(folder + child.name);
  }
  return paths;
}

function entryAt(file: string): TreeEntry | undefined {
  const stats = lstatSync(file);
  if (stats.isSymbolicLink()) return { kind: 'link', target: readlinkSync(file).replaceAll(sep, '/') };
  if (stats.isFile()) return { kind: 'file', size: stats.size };
  // A folder that took a tracked file's place is listed by its own files.
  return lstatSync(join(file, '.git')) && { kind: 'nested' };
}

/** In a repository: what git tracks, and new files that it does not ignore. Elsewhere: every file. */
export function diskTree(folder: string, inRepository: boolean): Tree {
  let realRoot: string | undefined;
  const root = (): string => (realRoot ??= realpathSync.native(folder));

  async function load(): Promise<Map<string, TreeEntry>> {
    const listed = inRepository
      ? await gitList(['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: folder })
      : await walk(folder);
    const entries = new Map<string, TreeEntry>();
    const isReal = new Map<string, boolean | undefined>();
    for (const path of listed.map((name) => name.replace(/\/$/, '')).sort()) {
      // Git still lists the files of a folder that has since become a link.
      const parent = dirname(join(root(), path));
      if (!isReal.has(parent))
        isReal.set(
          parent,
          attempt(() => !relative(parent, realpathSync.native(parent))),
        );
      const entry = isReal.get(parent) && attempt(() => entryAt(join(root(), path)));
      if (entry) entries.set(path, entry);
    }
    return entries;
  }

  function read(path: string): Buffer | undefined {
    if (isAbsolute(path)) return undefined;
    const file = realpathSync.native(join(root(), path));
    const inside =
      file.startsWith(join(root(), sep)) && !/(?:^|[\\/])\.git(?:[\\/]|$)/i.test(file.slice(root().length));
    return inside && statSync(file).isFile() ? readFileSync(file) : undefined;
  }

  return { ...lazyListing(load), read: (path) => Promise.resolve(attempt(() => read(path))) };
}
