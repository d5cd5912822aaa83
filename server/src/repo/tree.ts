import { posix } from 'node:path';
import { decodeSource, decodeText } from '../system/read-text';

/** What stands at a path. A `nested` repository's files are not the tree's. */
export type TreeEntry = { kind: 'file'; size: number } | { kind: 'link'; target: string } | { kind: 'nested' };

/** The files of a project, at a commit or on disk. Paths are relative to the project, with forward slashes. */
export interface Tree {
  /** Absent for files on disk. */
  readonly commit?: string;
  /** Files and links. */
  list(): Promise<readonly string[]>;
  /** Undefined when there is no such file, or when the path or a link on it leaves the tree. */
  read(path: string): Promise<Buffer | undefined>;
  /** For a tree that reads many files faster in one go. Each path is that of a `file` entry. */
  readEach?(files: readonly string[]): AsyncIterable<Buffer>;
  /** A tree of plain files may leave this out. */
  entries?(): Promise<ReadonlyMap<string, TreeEntry>>;
}

/** A file of the project's source, whatever its encoding. */
export async function readText(tree: Tree, path: string): Promise<string | undefined> {
  const bytes = await tree.read(path);
  return bytes && decodeSource(bytes);
}

/** A config, spec, correction or instruction file. Rejects with `EncodingError` when its text would be a guess. */
export async function readExactText(tree: Tree, path: string): Promise<string | undefined> {
  const bytes = await tree.read(path);
  return bytes && decodeText(bytes, path);
}

/** A tree's `entries` and `list`. It is loaded at the first call of either. */
export function lazyListing(load: () => Promise<Map<string, TreeEntry>>): Required<Pick<Tree, 'entries' | 'list'>> {
  let loaded: Promise<Map<string, TreeEntry>> | undefined;
  let paths: Promise<string[]> | undefined;
  const entries = (): Promise<Map<string, TreeEntry>> => (loaded ??= load());
  const list = async (): Promise<string[]> =>
    [...(await entries())].filter(([, { kind }]) => kind !== 'nested').map(([path]) => path);
  return { entries, list: () => (paths ??= list()) };
}

const MOST_LINKS = 40;

/** The path with links, `.` and `..` resolved; empty for the root. Undefined when it leaves the tree, or loops. */
export function resolvePath(entries: ReadonlyMap<string, TreeEntry>, path: string): string | undefined {
  if (posix.isAbsolute(path)) return undefined;
  const ahead = path.split('/').reverse();
  const behind: string[] = [];
  let links = 0;
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    if (name === '..') {
      if (behind.pop() === undefined) return undefined;
    } else if (name !== '' && name !== '.') {
      const entry = entries.get([...behind, name].join('/'));
      if (entry?.kind !== 'link') behind.push(name);
      else if (posix.isAbsolute(entry.target) || ++links > MOST_LINKS) return undefined;
      else ahead.push(...entry.target.split('/').reverse());
    }
  }
  return behind.join('/');
}
