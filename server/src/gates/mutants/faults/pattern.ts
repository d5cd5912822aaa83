import type { SyntaxNode } from '../../../languages/syntax';
import { quote, replaced, type Edit, type Fault } from '../mutant';

const TAKES_PATTERN = /^(new RegExp|preg_\w+|re\.\w+|regexp\.\w+)\s*\(/;
/** An escape, a class, or a mark that stands outside both. */
const PIECE = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?|\{\d+(?:,\d*)?\}|[$^+*?]/gs;

export const isPattern = ({ type, role, parent, start }: SyntaxNode): boolean => {
  const call = parent?.role === 'arguments' ? parent.parent : parent?.parent?.parent;
  const opening = role === 'string' && call?.role === 'call' && TAKES_PATTERN.exec(call.text);
  return type === 'regex' || Boolean(opening && call.text.slice(opening[0].length, start - call.start).trim() === '');
};

function editsOf(node: SyntaxNode): Edit[] {
  const { text } = node;
  const changed = (at: number, piece: string, by: string, words: string): Edit =>
    replaced(node, text.slice(0, at) + by + text.slice(at + piece.length), words);
  const pieces = [...text.matchAll(PIECE)];
  const anchors = pieces
    // `re.match` starts at the start by itself, and `.*` takes all that an anchor would keep out.
    .filter(({ 0: piece, index }) =>
      piece === '^'
        ? !/^\.[*+]/.test(text.slice(index + 1)) && !/match\($/.test(node.parent?.parent?.text.slice(0, 9) ?? '')
        : piece === '$' && /^[/#~'"`|)]/.test(text.slice(index + 1)) && !/\.[*+]\)?$/.test(text.slice(0, index)),
    )
    .map(({ 0: piece, index }) => changed(index, piece, '', `without the ${quote(piece)} of ${quote(text)}`));
  const counts = pieces
    .filter(
      ({ 0: piece }, at) =>
        /^[+*?{]/.test(piece) && piece !== '{1}' && !(piece === '?' && /^[+*?{]/.test(pieces[at - 1]?.[0] ?? '')),
    )
    .map(({ 0: piece, index }) => {
      const place = text.slice(Math.max(1, index - 12), index + piece.length);
      return changed(index, piece, '', `without the last ${quote(piece)} of ${quote(place)} in the pattern`);
    });
  return [...anchors, ...counts];
}

/** A regular expression without one of its anchors or counts. */
export const pattern: Fault = { kind: 'survived', edits: ({ nodes }) => nodes.filter(isPattern).flatMap(editsOf) };
