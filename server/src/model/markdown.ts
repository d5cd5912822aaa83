import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import type { Span } from './span';

/** A paragraph, a list item's own text, a table row or a heading: the unit in which a claim and its receipt meet. */
export interface Block {
  kind: 'paragraph' | 'item' | 'row' | 'heading';
  span: Span;
  /** As typed. A table row must be read from this, since a Markdown parser rewrites `\|`. */
  raw: string;
  /** The headings above it, outermost first. */
  headings: string[];
  quoted: boolean;
  /** How many lists it is inside. */
  depth: number;
  /** For a row: its table's first row, as typed. */
  header?: string;
  /** The code blocks right under it, fences included. */
  code: { span: Span; raw: string }[];
}

/** The blocks of the Markdown that starts at `from`, with spans in the whole text. */
export function parseBlocks(text: string, from = 0): Block[] {
  const blocks: Block[] = [];
  const open: { depth: number; title: string }[] = [];
  const locate = ({ position }: Nodes): { span: Span; raw: string } => {
    const span = { start: from + (position?.start.offset ?? 0), end: from + (position?.end.offset ?? 0) };
    return { span, raw: text.slice(span.start, span.end) };
  };

  function visit(node: Nodes, place: Pick<Block, 'kind' | 'quoted' | 'depth'>): void {
    const add = (source: Nodes, own: Partial<Block> = {}): void => {
      blocks.push({ ...place, ...locate(source), headings: open.map(({ title }) => title), code: [], ...own });
    };
    if (node.type === 'heading') {
      while ((open.at(-1)?.depth ?? 0) >= node.depth) open.pop();
      open.push({ depth: node.depth, title: node.children.map((child) => locate(child).raw).join('') });
      add(node, { kind: 'heading' });
    } else if (node.type === 'paragraph') add(node);
    else if (node.type === 'code') blocks.at(-1)?.code.push(locate(node));
    else if (node.type === 'table') {
      const [header, ...rows] = node.children;
      for (const row of rows) add(row, { kind: 'row', header: header && locate(header).raw });
    } else if ('children' in node) {
      const inner = { ...place, quoted: place.quoted || node.type === 'blockquote' };
      if (node.type === 'listItem') Object.assign(inner, { kind: 'item', depth: place.depth + 1 });
      for (const child of node.children) visit(child, inner);
    }
  }

  const root = fromMarkdown(text.slice(from), { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  visit(root, { kind: 'paragraph', quoted: false, depth: 0 });
  return blocks;
}
