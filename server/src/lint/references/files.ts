import { posix } from 'node:path';
import { nearest } from '../../model/nearest';
import { folderIndexOf } from '../../repo/folders';
import type { Tree } from '../../repo/tree';
import { ignoreFilesOf } from '../receipts/files/rg-filter';
import { filesNaming } from './occurrences';
import { rememberByTree } from './remember';

const nameOf = (path: string): string => posix.basename(path).toLowerCase();

/** The tree's files, and its folders with a slash at the end, by their names in lower case. */
const indexOf = rememberByTree(1, async (tree): Promise<Map<string, string[]>> => {
  const folders = [...(await folderIndexOf(tree)).names.keys()].filter(Boolean).map((folder) => `${folder}/`);
  const index = new Map<string, string[]>();
  for (const path of [...(await tree.list()), ...folders])
    if (!index.get(nameOf(path))?.push(path)) index.set(nameOf(path), [path]);
  return index;
});

const extensionsIn = rememberByTree(1, async (tree) => new Set((await tree.list()).map((path) => posix.extname(path))));

/** The files or folders that have this path's name, in any letter case. */
async function namesakes(tree: Tree, path: string): Promise<string[]> {
  const named = (await indexOf(tree)).get(nameOf(path)) ?? [];
  return named.filter((one) => one.endsWith('/') === path.endsWith('/'));
}

export const hasFolder = async (tree: Tree, name: string): Promise<boolean> =>
  (await namesakes(tree, `${name}/`)).length > 0;

/** `...` or `…` in place of folders. */
const ELLIPSIS = /\/?(?:\.{3}|…)\/?/;

function fits(path: string, wanted: string): boolean {
  const pieces = wanted.split(ELLIPSIS);
  const last = pieces.pop() ?? '';
  let at = 0;
  const inOrder = pieces.every((piece) => (at = `/${path}`.indexOf(`/${piece}`, at)) >= 0);
  return inOrder && `/${path}`.endsWith(`/${last}`);
}

/** The files that a path stands for. It may be only the end of one, be abbreviated, or start above the project. */
export const filesAt = rememberByTree(4000, async (tree, typed: string): Promise<string[]> => {
  const wanted = typed.replace(/^(?:[@~]\/|\/)/, '');
  const named = await namesakes(tree, wanted.split(ELLIPSIS).at(-1) ?? '');
  if (named.includes(wanted)) return [wanted];
  const matches = named.filter((path) => fits(path, wanted));
  const sources = matches.filter((path) => !NOT_TRACKED.test(path));
  if (matches.length > 0) return sources.length > 0 ? sources : matches;
  // An agent's `@src/a.ts` names no reference.
  if (wanted.startsWith('@')) return named.filter((path) => path === wanted.slice(1));
  const [first = ''] = wanted.split('/');
  if (first === '..' || NOT_TRACKED.test(`${first}/`) || (!typed.startsWith('/') && (await hasFolder(tree, first))))
    return [];
  const tails = named.filter((path) => wanted.endsWith(`/${path}`) && (path.includes('/') || typed.startsWith('/')));
  return tails.sort((one, other) => other.length - one.length).slice(0, 1);
});

/** Folders that hold built files, dependencies or the host's own code, and the host's best known files. */
const NOT_TRACKED =
  /(?:^|\/)(?:node_modules|vendor|dist|build|out|target|coverage|tmp|\.git|\.next|\.venv|site-packages|generated|uploads|wp-(?:admin|includes|content)|[\w-]+-\d+\.\d+[\w.]*)\/|^[~$/]|\.min\.\w+$|(?:^|\/)(?:class-w[pc]-[\w-]+|w[pc]-[\w-]+|admin-(?:ajax|post)|functions|options|xmlrpc)\.php$/;

const LOCK_FILE = /[.-]lock(?:\.\w+)?$|go\.sum$/;

/** Whether a file may be there although the tree lacks it: git ignores it, it is built, or it is a library's. */
export const mayBeUntracked = rememberByTree(4000, async (tree, path: string): Promise<boolean> => {
  const nested = [...(await folderIndexOf(tree)).entries].filter(([, { kind }]) => kind !== 'file');
  if (nested.some(([folder]) => path.startsWith(`${folder}/`))) return true;
  const inside = path.replace(/^(?:\.\.?\/|@)+/, '');
  const [home] = await filesAt(tree, `${posix.dirname(inside)}/`);
  // A folder that git tracks is the project's, whatever its name.
  if (NOT_TRACKED.test(home && !/^[~$/]/.test(path) ? posix.basename(path) : path)) return true;
  const whole = home ? home + posix.basename(inside) : inside;
  return (await ignoreFilesOf(tree)).some(({ folder, rules }) => {
    // A path may start anywhere, but a rule such as `*` would then match every one.
    const ignoresAll = rules.ignores('any-name');
    const tested = ignoresAll ? whole : inside;
    if (ignoresAll && !tested.startsWith(folder)) return false;
    const own = tested.startsWith(folder) ? tested.slice(folder.length) : tested;
    return own !== '' && rules.ignores(own);
  });
});

/** Whether the path starts outside the project, and is in another language or in a package that the project uses. */
export async function isOfOtherCode(tree: Tree, path: string): Promise<boolean> {
  const [first = '', second] = path.split('/').filter(Boolean);
  if (second !== undefined && (await hasFolder(tree, first))) return false;
  if (!(await extensionsIn(tree)).has(posix.extname(path))) return true;
  return (
    second !== undefined && first.length > 3 && (await filesNaming(tree, first)).some((file) => LOCK_FILE.test(file))
  );
}

/** The files of the same name, or else of the nearest name. */
export const filesLike = rememberByTree(500, async (tree, path: string): Promise<string[]> => {
  const named = await namesakes(tree, path);
  if (named.length > 0) return named.slice(0, 5);
  const name = nameOf(path);
  const isAlike = (other: string): boolean =>
    posix.extname(other) === posix.extname(name) &&
    Math.abs(other.length - name.length) <= 3 &&
    (other.startsWith(name.slice(0, 3)) || other.endsWith(name.slice(-8)));
  const near = nearest(name, [...(await indexOf(tree)).keys()].filter(isAlike));
  return near ? (await namesakes(tree, near + (path.endsWith('/') ? '/' : ''))).slice(0, 5) : [];
});
