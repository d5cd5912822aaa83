import { isSource } from '../../repo/source';
import type { Tree } from '../../repo/tree';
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
/** A class that may have members which its own file does not show. */
export const INHERITS =
  /\b(?:extends|implements)\b|^\s+(?:use|include|extend) [A-Z\\]|__call|__get|method_missing|^\s*class \w+\s*(?:\((?!\))|[<:] ?[A-Z])|^\s*(?:@|#\[derive)/m;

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
  const { hits } = await findOccurrences(tree, name, 10);
  const definitions = hits.filter(({ kind }) => kind === 'definition');
  return definitions.find(({ path }) => isSource(path)) ?? definitions[0];
}

/** The one file that defines a class of this name. */
export const classFileOf = rememberByTree(500, async (tree, name: string): Promise<string | undefined> => {
  const declares = new RegExp(String.raw`\b(?:class|interface|trait|enum|record) ${name}\b`);
  const found: string[] = [];
  for (const path of (await filesNaming(tree, name)).slice(0, 100)) {
    if (!(await linesOf(tree, path)).some((line) => declares.test(line))) continue;
    if ((await definitionsIn(tree, path))?.some((one) => one.name === name && one.kind === 'class')) found.push(path);
  }
  return found.length === 1 ? found[0] : undefined;
});
