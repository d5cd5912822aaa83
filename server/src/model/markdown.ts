import type { ListItem, Nodes } from 'mdast';
import { LimitError, MAX_FILE_LENGTH, TOO_LONG } from './limits';
import { topNodes } from './markdown-tree';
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
  /** On a list item's first block: the whole item, and its number as it is shown, if its list has numbers. */
  item?: { span: Span; number?: number };
  /** The code blocks right under it, fences included. */
  code: { span: Span; raw: string }[];
  /** The block that follows it. */
  next?: Block;
}

/** Pasted text may have a no-break space after the mark of a list item or heading. */
const PASTED_MARK = /^([ \t]*(?:[-*+]|\d{1,9}[.)]|#{1,6}))\u00a0/gm;

type BlockContext = Pick<Block, 'kind' | 'quoted' | 'depth'>;

/** The blocks of the Markdown that starts at `from`, with spans in the whole text. Throws `LimitError`. */
export function parseBlocks(text: string, from = 0): Block[] {
  if (text.length > MAX_FILE_LENGTH) throw new LimitError(TOO_LONG);
  const blocks: Block[] = [];
  const open: { depth: number; title: string }[] = [];
  let offset = 0;
  let item: Block['item'];

  const spanOf = ({ position }: Nodes): Span => ({
    start: offset + (position?.start.offset ?? 0),
    end: offset + (position?.end.offset ?? 0),
  });
  const locate = (span: Span): { span: Span; raw: string } => ({ span, raw: text.slice(span.start, span.end) });
  const rawOf = (node: Nodes): string => locate(spanOf(node)).raw;

  function add(span: Span, place: BlockContext & Pick<Block, 'header'>): void {
    const checkbox = item && /^\[[ xX]\]\s+/.exec(locate(span).raw)?.[0].length;
    const own = locate({ start: span.start + (checkbox ?? 0), end: span.end });
    const block = { ...place, ...own, headings: open.map(({ title }) => title), code: [], ...(item && { item }) };
    const last = blocks.at(-1);
    if (last) last.next = block;
    blocks.push(block);
    item = undefined;
  }

  function visitItem(node: ListItem, number: number | undefined, place: BlockContext): void {
    const span = spanOf(node);
    const inner: BlockContext = { ...place, kind: 'item', depth: place.depth + 1 };
    item = { span, number };
    // An item with no words of its own still takes a number.
    if (node.children[0]?.type !== 'paragraph') add({ start: span.start, end: span.start }, inner);
    for (const child of node.children) visit(child, inner);
  }

  function visit(node: Nodes, place: BlockContext): void {
    if (node.type === 'heading') {
      while ((open.at(-1)?.depth ?? 0) >= node.depth) open.pop();
      open.push({ depth: node.depth, title: node.children.map(rawOf).join('') });
      add(spanOf(node), { ...place, kind: 'heading' });
    } else if (node.type === 'paragraph') add(spanOf(node), place);
    else if (node.type === 'html') for (const span of proseInHtml(rawOf(node), spanOf(node).start)) add(span, place);
    else if (node.type === 'code') blocks.at(-1)?.code.push(locate(spanOf(node)));
    else if (node.type === 'table') {
      const [first, ...rows] = node.children;
      const header = first && rawOf(first);
      for (const row of rows) add(spanOf(row), { ...place, kind: 'row', header });
    } else if (node.type === 'list') {
      for (const [index, child] of node.children.entries())
        visitItem(child, node.ordered ? (node.start ?? 1) + index : undefined, place);
    } else if (node.type === 'blockquote') for (const child of node.children) visit(child, { ...place, quoted: true });
  }

  // The parser drops a byte order mark without counting it.
  for (const top of topNodes(text.replace(PASTED_MARK, '$1 '), text[from] === '\uFEFF' ? from + 1 : from)) {
    offset = top.offset;
    visit(top.node, { kind: 'paragraph', quoted: false, depth: 0 });
  }
  return blocks;
}

/** To Markdown, the lines right under a tag such as `<details>` are HTML. To a reader they are prose, unless hidden. */
function proseInHtml(raw: string, start: number): Span[] {
  if (/^\s*<(pre|script|style|textarea|\?|![^-])/i.test(raw)) return [];
  const shown = raw.replace(/<!--[^]*?(?:-->|(?![^]))|^[ \t]*<[^<>\n]*>[ \t]*$/gm, (hidden) =>
    ' '.repeat(hidden.length),
  );
  return [...shown.matchAll(/\S(?:.*\S)?/g)].map(({ index, 0: line }) => ({
    start: start + index,
    end: start + index + line.length,
  }));
}
