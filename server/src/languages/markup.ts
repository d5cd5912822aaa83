import { checkDepth, nodeMaker, type Role, type Syntax, type SyntaxNode } from './syntax';

/** Each matches a comment (the group), or else a tag or a line of text. */
const MARKUP_PIECE = /(<!--[^]*?(?:-->|$)|\{#\s[^]*?(?:#\}|$))|<[^<>]*>|\S(?:[^<\n]*[^<\s])?/g;
const TEXT_PIECE = /(<!--[^]*?(?:-->|$))|\S(?:.*\S)?/g;

export const readMarkup = (source: string): Syntax => read(source, MARKUP_PIECE, 'list');
export const readLines = (source: string): Syntax => read(source, TEXT_PIECE, 'block');

/** In a `list`, each element is folded into one node. A tag that is never closed stands alone. */
function read(source: string, piece: RegExp, role: Role): Syntax {
  const make = nodeMaker(source);
  const comments: SyntaxNode[] = [];
  const nodes: SyntaxNode[] = [];
  const open = new Map<string, { at: number; tag: SyntaxNode }[]>();
  const depths = new Map<SyntaxNode, number>();
  for (const { 0: text, 1: isComment, index } of source.matchAll(piece)) {
    let node = make('text', index, index + text.length, 'text');
    const [, closes, name = ''] = (role === 'list' && /^<(\/?)([\w:.-]+)/.exec(text)) || [];
    const opening = closes ? open.get(name)?.pop() : undefined;
    if (opening && nodes[opening.at] === opening.tag) {
      const inside = [...nodes.splice(opening.at), node];
      const depth = inside.reduce((most, child) => Math.max(most, depths.get(child) ?? 0), 0) + 1;
      checkDepth(depth, node);
      depths.set((node = make('element', opening.tag.start, node.end, 'list', inside)), depth);
    } else if (name && !closes && !text.endsWith('/>')) {
      if (!open.has(name)) open.set(name, []);
      open.get(name)?.push({ at: nodes.length, tag: node });
    }
    // The script of a Vue or Svelte file is read as lines of text.
    if (/^import\b/.test(text)) node = make('import', node.start, node.end, 'import', [node]);
    (isComment ? comments : nodes).push(node);
  }
  return { root: make('file', 0, source.length, role, nodes), comments, errors: [] };
}
