import { posix } from 'node:path';
import { folderIndexOf, type Folders } from '../../../repo/folders';
import { resolvePath, type Tree } from '../../../repo/tree';
import type { Word } from '../command/shell';
import { Void } from '../void';
import { wildcard } from './wildcard';

/** A file, folder or link that a search can reach. */
export interface Place {
  tree: Tree;
  folders: Folders;
  /** In its tree. */
  path: string;
  /** As the tool would print it. */
  label: string;
  kind: 'file' | 'folder' | 'link' | 'nested';
}

/** Where a path may start: the project, under the empty name, and each `@reference`. */
export type Roots = ReadonlyMap<string, Place>;

export async function rootOf(tree: Tree, label: string): Promise<Place> {
  return { tree, folders: await folderIndexOf(tree), path: '', label, kind: 'folder' };
}

const isOurs = (path: string): boolean => /(?:^|\/)\.lineclear(?:\/|$)/i.test(path);

function placeAt({ tree, folders }: Place, path: string, label: string): Place | undefined {
  const kind = folders.entries.get(path)?.kind ?? (folders.names.has(path) ? 'folder' : undefined);
  return kind && !isOurs(path) ? { tree, folders, path, label, kind } : undefined;
}

/** What a link leads to. Undefined when that is outside the tree, or not there. */
export function follow(place: Place): Place | undefined {
  if (place.kind !== 'link') return place;
  const path = resolvePath(place.folders.entries, place.path);
  return path === undefined ? undefined : placeAt(place, path, place.label);
}

/** The searches of a page walk the same folders. Held weakly, since a listing is only worth its memory while they run. */
const listings = new WeakMap<Folders, WeakRef<Map<string, readonly Place[]>>>();

export function childrenOf(folder: Place): readonly Place[] {
  let known = listings.get(folder.folders)?.deref();
  if (!known) listings.set(folder.folders, new WeakRef((known = new Map<string, readonly Place[]>())));
  const key = `${folder.path}\0${folder.label}`;
  const children = known.get(key) ?? list(folder);
  known.set(key, children);
  return children;
}

function list(folder: Place): Place[] {
  const inside = folder.path && `${folder.path}/`;
  const label = folder.label === '' || folder.label.endsWith('/') ? folder.label : `${folder.label}/`;
  const names = folder.folders.names.get(folder.path) ?? [];
  return names.map((name) => placeAt(folder, inside + name, label + name)).filter((child) => child !== undefined);
}

export const nameOf = ({ label }: Place): string => posix.basename(label);

/** A path's root, and the rest of it. */
export function splitRoot(roots: Roots, path: string): [root: Place, rest: string] {
  const name = path.split('/', 1)[0] ?? '';
  const reference = name && roots.get(name);
  return reference ? [reference, path.slice(name.length + 1)] : [roots.get('') as Place, path];
}

/** What a path in a command names, links followed. */
export function locate(roots: Roots, label: string): Place {
  const [root, rest] = splitRoot(roots, label);
  const path = /^(?:~|[A-Za-z]:[\\/])/.test(label) ? undefined : resolvePath(root.folders.entries, rest);
  if (path === undefined)
    throw new Void(
      `${label} leads outside the project. Give a path from the project's root, or list that code under "references" in the config and write @name/….`,
    );
  if (isOurs(path)) throw new Void(`${label} holds requests and specs, and is never searched. Search the code.`);
  const place = label === '' ? undefined : placeAt(root, path, label);
  if (place?.kind === 'nested')
    throw new Void(
      `${label} is another repository, whose files are not searched. List it under "references" in the config.`,
    );
  if (place && (place.kind === 'folder' || !label.endsWith('/'))) return place;
  if (label.startsWith('@') && root.label === '')
    throw new Void(
      `${label.split('/', 1)[0]} is no reference that can be read. List its folder under "references" in the config.`,
    );
  const when = root.tree.commit ? ` at ${root.tree.commit.slice(0, 7)}` : '';
  const what = /[*?]/.test(label) ? `No file matches ${label}` : `There is no ${label || 'empty path'}`;
  throw new Void(`${what}${when}. Paths start at the project's root, and files that git ignores are not searched.`);
}

function foldersUnder(folder: Place): Place[] {
  const inner = childrenOf(folder).filter((child) => child.kind === 'folder' && !nameOf(child).startsWith('.'));
  return [folder, ...inner.flatMap(foldersUnder)];
}

/** What the shell makes of a word. To bash `**` is just `*`; with `deep` it is any depth, as to zsh. */
export function expandWord(roots: Roots, { text, glob }: Word, deep: boolean): string[] {
  if (glob === undefined || text.startsWith('-') || text.startsWith('/')) return [text];
  const [root] = splitRoot(roots, text);
  const steps = glob.split('/').slice(root.label ? 1 : 0);
  let places = [root];
  steps.forEach((step, index) => {
    const folders = places.map(follow).filter((place): place is Place => place?.kind === 'folder');
    const name = step.replace(/\\(.)/gsu, '$1');
    if (['', '.', '..'].includes(name)) {
      places = folders.flatMap((folder) => {
        const path = resolvePath(folder.folders.entries, `./${folder.path}/${name}`);
        return (path !== undefined && placeAt(folder, path, folder.label ? `${folder.label}/${name}` : name)) || [];
      });
    } else if (deep && step === '**' && index < steps.length - 1) places = folders.flatMap(foldersUnder);
    else {
      const shape = wildcard(step);
      const fits = (child: string): boolean => shape.test(child) && (name[0] === '.' || child[0] !== '.');
      places = folders.flatMap(childrenOf).filter((child) => fits(nameOf(child)));
    }
  });
  return places.length > 0 ? places.map(({ label }) => label).sort() : [text];
}
