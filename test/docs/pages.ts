import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { globSync } from 'tinyglobby';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const read = (path) => readFileSync(join(ROOT, path), 'utf8');
export const MANIFEST = JSON.parse(read('package.json'));

const withAllBelow = (node) => [node, ...(node.children ?? []).flatMap(withAllBelow)];
export const textOf = (node) => node.value ?? (node.children ?? []).map(textOf).join('');

/** All that a user reads. `all` gives a page's nodes of the named types, in reading order. */
export const PAGES = globSync(['*.md', 'docs/**/*.md', 'media/walkthrough/*.md'], { cwd: ROOT })
  .sort()
  .map((path) => {
    const nodes = withAllBelow(fromMarkdown(read(path), { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
    return { path, nodes, all: (...types) => nodes.filter(({ type }) => types.includes(type)) };
  });

/** The first cells of the page's tables that have one of these headings there. */
export const firstCells = (page, ...headings) =>
  page
    .all('table')
    .filter(({ children: [head] }) => headings.includes(textOf(head.children[0])))
    .flatMap(({ children }) => children.slice(1).map((row) => row.children[0]));

export const codeIn = (node) => withAllBelow(node).flatMap(({ type, value }) => (type === 'inlineCode' ? value : []));

/** What `check` throws for each node, with its place. */
export async function faultsOf(page, nodes, check) {
  const faults = [];
  for (const node of nodes) {
    try {
      await check(node, page);
    } catch (error) {
      faults.push(`${page.path}:${node.position.start.line}: ${error.message}`);
    }
  }
  return faults;
}
