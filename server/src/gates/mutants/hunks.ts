import { diffArrays, structuredPatch } from 'diff';
import { languageOf } from '../../languages';
import type { Mutation } from '../../languages/mutation';
import { isToken, nodesIn, Unreadable, type SyntaxNode } from '../../languages/syntax';
import type { Hunk, Side } from './mutant';
import { isWorthless } from './worthless';

/** A diff costs the square of this. Past it, a file has no hunks. */
const MOST_CHANGES = 2000;
/** Past so many changed tokens, a hunk counts as written anew. */
const MOST_TOKENS = 100;
const DECORATES = /^([,;:{}()$]|const|let|var|final|readonly)$/;

/** The brackets of a call, of a list or within a sum do more, as does the colon of a pair or a slice. */
function onlyDecorates({ text, parent }: SyntaxNode): boolean {
  if (text === '->') return parent?.role === 'function';
  if (!DECORATES.test(text) || /^(slice|pair)/.test(parent?.type ?? '')) return false;
  if (parent?.role === 'arguments' || parent?.role === 'list') return text === ',';
  return parent?.type !== 'parenthesized_expression' || !/binary|unary|boolean|not_/.test(parent.parent?.type ?? '');
}

/** Gives the side of the hunk that has these lines. */
function sidesOf(root: SyntaxNode, mutation: Mutation): (lines: number[]) => Omit<Side, 'own'> {
  const isWorthy = (node: SyntaxNode): boolean => !isWorthless(node, mutation);
  const file = nodesIn(root, (node) => !isToken(node) && isWorthy(node)).filter(
    (node) => isToken(node) && isWorthy(node) && !onlyDecorates(node),
  );
  const byLine: SyntaxNode[][] = [];
  for (const token of file)
    for (let line = token.line; line <= token.lastLine; line++) (byLine[line] ??= []).push(token);
  return (lines) => ({ file, hunk: [...new Set(lines.flatMap((line) => byLine[line] ?? []))] });
}

/** The tokens that only the old side has, and those that only the new one has. */
function ownTokens(old: SyntaxNode[], now: SyntaxNode[]): [SyntaxNode[], SyntaxNode[]] {
  const comparator = (one: SyntaxNode, other: SyntaxNode): boolean => one.text === other.text;
  const parts = diffArrays(old, now, { comparator, maxEditLength: MOST_TOKENS });
  const tokensOf = (side: 'removed' | 'added'): SyntaxNode[] | undefined =>
    parts?.flatMap((part) => (part[side] ? part.value : []));
  return [tokensOf('removed') ?? old, tokensOf('added') ?? now];
}

const range = (first: number, length: number): number[] => Array.from({ length }, (_, index) => first + index);

/** A new file has none, and neither has one whose old text cannot be read. */
export async function hunksOf(
  { path, source, old, mutation }: { path: string; source: string; old?: string; mutation: Mutation },
  root: SyntaxNode,
): Promise<Hunk[]> {
  if (old === undefined) return [];
  const options = { context: 0, stripTrailingCr: true, maxEditLength: MOST_CHANGES };
  try {
    const before = sidesOf((await languageOf(path, source).read(old)).root, mutation);
    const after = sidesOf(root, mutation);
    const starts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
    return (structuredPatch('', '', old, source, '', '', options)?.hunks ?? []).map((hunk) => {
      const lines = range(hunk.newStart, hunk.newLines);
      const removed = hunk.lines.map((text) => (text.startsWith('-') ? `${text.slice(1)}\n` : '')).join('');
      const [start = source.length, end = source.length] = [0, hunk.newLines].map((n) => starts[hunk.newStart - 1 + n]);
      const [was, is] = [before(range(hunk.oldStart, hunk.oldLines)), after(lines)];
      const [lost, gained] = ownTokens(was.hunk, is.hunk);
      return { lines, start, end, removed, before: { ...was, own: lost }, after: { ...is, own: gained } };
    });
  } catch (error) {
    if (error instanceof Unreadable) return [];
    throw error;
  }
}
