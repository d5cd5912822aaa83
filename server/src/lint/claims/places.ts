import { posix } from 'node:path';
import { isTest } from '../../languages';
import type { Tree } from '../../repo/tree';
import { definitionsIn, filesNaming, type Hit } from '../references/occurrences';
import type { Context } from '../rule';
import { TESTS } from './assertion-forms';

/** A file, folder or definition that a claim names. */
export interface Place {
  tree: Tree;
  /** The file or folder, as it is written in a `grep` command. */
  path: string;
  /** Set for a definition. */
  symbol?: string;
  isClass?: boolean;
  holds(hit: Pick<Hit, 'path' | 'line'>): boolean;
}

/** `src/a.js`, `docs/`, `.env`, `Makefile`; not `Cart.save` or `user.deleted`. */
const PATH =
  /^(?!\/)[\w@.[\]()/-]*(?:\/[\w.[\]()-]*|\.(?:php|[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kt|swift|cs|sh|sql|s?css|html|json|ya?ml|toml|xml|md|txt|lock))$|^\.[a-z][\w.-]+$|^[A-Z][a-z]+file$/;
/** `save`, `Cart::save( $id )`, `cart.save()`, `<Cart />`, `cart:emptied` */
const SYMBOL = /^<?(?:([$\w\\.]+?)(?:::|->|\.|#))?[$@]?([A-Za-z_][\w:-]*?)(?:\(.*\)| ?\/?>)?$/;

/** Copies of the source, and other people's code. */
export const GENERATED = /(?:^|\/)(?:dist|build|vendor|node_modules)\/|\.(?:min\.js|d\.ts|map)$/;

export const isPath = (term: string): boolean => PATH.test(pathIn(term));

/** Without its line numbers or a leading `./`. */
export const pathIn = (term: string): string => term.replace(/[:#]L?\d[\dL–-]*$/, '').replace(/^\.\//, '');

export function symbolIn(term: string): { name: string; owner?: string } | undefined {
  const [, owner, name] = SYMBOL.exec(term) ?? [];
  return name && !isPath(term) ? { name, owner: owner?.split(/[\\.]/).at(-1) } : undefined;
}

/** The files or folders that are at this path, or else that end in it. */
export async function pathsEndingIn(tree: Tree, written: string): Promise<string[]> {
  const path = posix.normalize(written).replace(/\/$/, '');
  const found = new Set<string>();
  for (const file of await tree.list()) {
    const at = `/${file}/`.indexOf(`/${path}/`);
    if (at >= 0) found.add(file.slice(0, at + path.length));
  }
  return found.has(path) ? [path] : [...found];
}

async function placeOfPath(term: string, code: Tree, { references }: Context): Promise<Place | undefined> {
  const [prefix = '', name = ''] = /^@([^/]+)\/?/.exec(term) ?? [];
  const reference = references.get(name);
  const [tree, written] = reference ? [reference, term.slice(prefix.length)] : [code, term];
  const [path, ...others] = written === '' ? [''] : await pathsEndingIn(tree, pathIn(written));
  if (path === undefined || others.length > 0) return undefined;
  const holds: Place['holds'] = (hit) => path === '' || `${hit.path}/`.startsWith(`${path}/`);
  return { tree, path: reference ? `@${name}/${path}` : path, holds };
}

export async function placeOfSymbol(term: string, tree: Tree): Promise<Place | undefined> {
  const { name, owner } = symbolIn(term) ?? {};
  const paths = name ? (await filesNaming(tree, name)).filter((path) => !GENERATED.test(path)) : [];
  const found: Place[] = [];
  for (const path of paths.length > MOST_FILES ? [] : paths)
    for (const { line, lastLine, ...own } of (await definitionsIn(tree, path)) ?? [])
      if (
        own.name === name &&
        !own.isLocal &&
        lastLine > line &&
        (!owner || own.container === owner) &&
        own.container !== name
      )
        found.push({
          tree,
          path,
          symbol: name,
          isClass: own.kind !== 'function' && own.kind !== 'method',
          holds: (hit) => hit.path === path && hit.line >= line && hit.line <= lastLine,
        });
  return found.length === 1 ? found[0] : undefined;
}

/** No more files than this are parsed for one name. */
export const MOST_FILES = 40;

/** Undefined unless the term means exactly one place. */
export async function placeOf(term: string, code: Tree, context: Context): Promise<Place | undefined> {
  if (term === TESTS) return { tree: code, path: '.', holds: ({ path }) => isTest(path) };
  if (isPath(term) || term.startsWith('@')) return placeOfPath(term, code, context);
  return (await placeOfSymbol(term, code)) ?? (/^[a-z]+$/.test(term) ? placeOfPath(term, code, context) : undefined);
}
