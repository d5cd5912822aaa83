import { posix } from 'node:path';
import type { Definition } from '../../languages/symbols';
import { isSource } from '../../repo/source';
import type { Tree } from '../../repo/tree';
import { GENERATED } from '../claims/places';
import {
  definitionsIn,
  filesNaming,
  findOccurrences,
  linesOf,
  occurrencesIn,
  wholeWord,
  type Hit,
} from './occurrences';
import { rememberByTree } from './remember';

const COMMENT_LINE = /^\s*(?:\/[/*]|[*#]|<!--)/;

export const place = ({ path, line }: Pick<Hit, 'path' | 'line'>): string => `${path}:${line}`;

/** Where the name first stands outside a comment, in the product's own source if it is there. */
export const firstUse = rememberByTree(4000, async (tree, name: string): Promise<string | undefined> => {
  const paths = await filesNaming(tree, name);
  const word = wholeWord(name);
  for (const path of [...paths.filter(isSource), ...paths]) {
    const lines = await linesOf(tree, path);
    const index = lines.findIndex((line) => line.includes(name) && word.test(line) && !COMMENT_LINE.test(line));
    if (index >= 0) return place({ path, line: index + 1 });
    const hit = (await occurrencesIn(tree, path, name)).find(({ kind }) => kind !== 'comment');
    if (hit) return place(hit);
  }
  return undefined;
});

export async function definitionOf(tree: Tree, name: string): Promise<Hit | undefined> {
  const { hits } = await findOccurrences(tree, name, 30);
  const definitions = hits.filter(({ kind }) => kind === 'definition');
  return definitions.find(({ path }) => isSource(path)) ?? definitions[0];
}

/** The definitions that a line lies in, the outermost first. Local ones are left out. */
export async function definitionsAround(tree: Tree, { path, line }: Pick<Hit, 'path' | 'line'>): Promise<Definition[]> {
  const definitions = (await definitionsIn(tree, path)) ?? [];
  return definitions.filter((one) => !one.isLocal && one.line <= line && line <= one.lastLine);
}

/** The files that define a class, or a Go struct, of this name. */
export const classFilesOf = rememberByTree(500, async (tree, name: string): Promise<string[]> => {
  const declares = new RegExp(String.raw`\b(?:class|interface|trait|enum|record) ${name}\b|^type ${name} struct\b`);
  const found: string[] = [];
  for (const path of (await filesNaming(tree, name)).slice(0, 100)) {
    if (!(await linesOf(tree, path)).some((line) => declares.test(line))) continue;
    const isIt = (one: Definition): boolean => one.name === name && (one.kind === 'class' || path.endsWith('.go'));
    if ((await definitionsIn(tree, path))?.some(isIt)) found.push(path);
  }
  return found.length > 1 ? found.filter((path) => !GENERATED.test(path)) : found;
});

/** A line of a Go struct that is only a type, such as `sync.Mutex` or `*Base`. The struct has that type's methods. */
const EMBEDDED_TYPE = /^\s*\*?[\w.]+(?:\[.*\])?\s*(?:`.*|\/\/.*)?$/m;

/** Whether a Go struct may have this member. Its methods may be in any file of its folder. */
export async function structMayHave(tree: Tree, path: string, struct: string, name: string): Promise<boolean> {
  const textOf = async (file: string): Promise<string> => (await linesOf(tree, file)).join('\n');
  const fields = new RegExp(String.raw`^type ${struct} struct ?\{(\}|\n[^]*?^\})`, 'm').exec(await textOf(path))?.[1];
  if (fields === undefined || EMBEDDED_TYPE.test(fields) || wholeWord(name).test(fields)) return true;
  const method = new RegExp(String.raw`^func \((?:\w+ )?\*?${struct}\) ${name}\(`, 'm');
  const files = (await filesNaming(tree, name)).filter((file) => posix.dirname(file) === posix.dirname(path));
  return (await Promise.all(files.map(textOf))).some((text) => method.test(text));
}
