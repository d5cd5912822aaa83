import type { Definition, Occurrence, Symbols } from '../../languages/symbols';
import { LimitError } from '../../model/limits';
import { folderIndexOf } from '../../repo/folders';
import { scan, type Scan } from '../../repo/scan';
import { readText, type Tree } from '../../repo/tree';
import { rememberByTree } from './remember';

/** One place where a name stands as a whole word. */
export interface Hit {
  path: string;
  line: number;
  /** `unparsed` in a file that has no grammar, or is too large or too broken to parse. */
  kind: Occurrence['kind'] | 'unparsed';
  /** The line, trimmed. */
  text: string;
}

/** Plans, specs and other prose speak of names that the code does not have: `docs/plan.md`, `.lineclear/checks/a.sh`. */
const NOT_CODE = /\.(?:md|markdown|mdc|rst|jsonl|log|patch|diff)$|(?:^|\/)\.lineclear\//i;
const LARGEST_PARSED = 500_000;
const LARGEST_SEARCHED = 3_000_000;
const MOST_NAMES = 4000;

export function wholeWord(name: string, flags = ''): RegExp {
  const escaped = name.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');
  return new RegExp(String.raw`(?<![\p{L}\p{N}_])${escaped}(?![\p{L}\p{N}_])`, `u${flags}`);
}

/** A scan that passes over files too large to be code that a person wrote. */
export async function scanCode(tree: Tree, wanted: Scan): Promise<void> {
  const { entries } = await folderIndexOf(tree);
  const has = (path: string): boolean => {
    const entry = entries.get(path);
    return entry?.kind === 'file' && entry.size <= LARGEST_SEARCHED && wanted.paths.has(path);
  };
  return scan(tree, { ...wanted, paths: { has } });
}

function holdsWord(bytes: Buffer, name: string): boolean {
  const isWordAt = (at: number): boolean => /\w/.test(String.fromCharCode(bytes[at] ?? 0));
  for (let at = bytes.indexOf(name); at >= 0 && at < bytes.length; at = bytes.indexOf(name, at + 1))
    if (!isWordAt(at - 1) && !isWordAt(at + Buffer.byteLength(name))) return true;
  return false;
}

/** The files, other than prose, that hold the name as a whole word. Searches that start together share one pass. */
export const filesNaming = rememberByTree(MOST_NAMES, async (tree, name: string): Promise<string[]> => {
  const paths: string[] = [];
  await scanCode(tree, {
    paths: { has: (path) => !NOT_CODE.test(path) },
    words: [name.match(/[ -~]+/g) ?? []],
    visit(path, file) {
      const { bytes, nul } = file?.withoutMark() ?? {};
      if (nul === -1 && bytes && holdsWord(bytes, name)) paths.push(path);
    },
  });
  return paths;
});

/** Empty for a file that is not there. */
export const linesOf = rememberByTree(300, async (tree, path: string): Promise<readonly string[]> => {
  const text = await readText(tree, path);
  return text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [];
});

/** A syntax tree is large, so few are kept. */
const symbolsIn = rememberByTree(8, async (tree, path: string): Promise<Symbols | undefined> => {
  const source = await readText(tree, path);
  if (source === undefined || source.length > LARGEST_PARSED) return undefined;
  const { symbolsOf } = await import('../../languages/symbols');
  return symbolsOf(path, source).catch((error: unknown) => {
    if (error instanceof LimitError) return undefined;
    throw error;
  });
});

/** Undefined unless the whole file could be parsed. */
export const definitionsIn = rememberByTree(300, async (tree, path: string): Promise<Definition[] | undefined> => {
  const symbols = await symbolsIn(tree, path);
  return symbols?.isComplete ? symbols.definitions : undefined;
});

export const occurrencesIn = rememberByTree(MOST_NAMES, async (tree, path: string, name: string): Promise<Hit[]> => {
  const [lines, symbols] = await Promise.all([linesOf(tree, path), symbolsIn(tree, path)]);
  const word = wholeWord(name);
  const found: Pick<Hit, 'kind' | 'line'>[] =
    symbols?.occurrencesOf(name) ??
    lines.flatMap((text, index) => (word.test(text) ? [{ kind: 'unparsed', line: index + 1 }] : []));
  return found.map(({ kind, line }) => ({ path, line, kind, text: (lines[line - 1] ?? '').trim().slice(0, 200) }));
});

/** Each place where the name stands in the code. `isComplete` is false when more than `mostFiles` files hold it. */
export async function findOccurrences(
  tree: Tree,
  name: string,
  mostFiles = 20,
): Promise<{ hits: Hit[]; isComplete: boolean }> {
  const paths = await filesNaming(tree, name);
  const hits: Hit[] = [];
  for (const path of paths.slice(0, mostFiles)) hits.push(...(await occurrencesIn(tree, path, name)));
  return { hits, isComplete: paths.length <= mostFiles };
}
