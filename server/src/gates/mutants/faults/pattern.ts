import type { SyntaxNode } from '../../../languages/syntax';
import { quote, replaced, type Edit, type Fault } from '../mutant';
import { minor } from '../ranking';

const TAKES_PATTERN = /^(new RegExp|preg_\w+|re\.\w+|regexp\.\w+)\s*\(/;
/** An escape, a class, or a mark that stands outside both. */
const PIECE = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?|\{\d+(?:,\d*)?\}|[$^+*?()|]/gs;

/** A mark is new if so many characters beside it are. */
const NEAR = 5;

export const isPattern = ({ type, role, parent, start }: SyntaxNode): boolean => {
  const call = parent?.role === 'arguments' ? parent.parent : parent?.parent?.parent;
  const opening = role === 'string' && call?.role === 'call' && TAKES_PATTERN.exec(call.text);
  return type === 'regex' || Boolean(opening && call.text.slice(opening[0].length, start - call.start).trim() === '');
};

const depthChange = (piece: string): number => Number(piece.startsWith('(')) - Number(piece === ')');

/** Where the class, group, escape or letter starts that ends here. */
function startOfAtom(pieces: RegExpExecArray[], end: number): number {
  let depth = 0;
  for (const { 0: piece, index } of pieces.filter((one) => one.index < end).reverse()) {
    if (depth === 0 && index + piece.length < end) break;
    depth += depthChange(piece);
    if (depth === 0) return index;
  }
  return end - 1;
}

/** Where the pattern's outermost alternatives start, and where the last one ends. */
function branchesOf(text: string, pieces: RegExpExecArray[]): number[] {
  let depth = 0;
  const bars = pieces.filter(([piece]) => (depth += depthChange(piece)) === 0 && piece === '|');
  return [text.search(/['"`/]/), ...bars.map(({ index }) => index), text.search(/\W\w*$/)];
}

function editsOf(node: SyntaxNode): Edit[] {
  const { text, start } = node;
  const without = ({ 0: piece, index }: RegExpExecArray, words: string): Edit => ({
    ...replaced(node, text.slice(0, index) + text.slice(index + piece.length), words),
    about: { start: start + Math.max(1, index - NEAR), end: start + index + piece.length + (piece === '^' ? NEAR : 0) },
  });
  const pieces = [...text.matchAll(PIECE)];
  const branches = branchesOf(text, pieces);
  const branchAt = (index: number): string =>
    text.slice(
      (branches.findLast((at) => at < index) ?? 0) + 1,
      branches.find((at) => at > index),
    );
  const anchors = pieces
    // `re.match` starts at the start by itself, and `.*` takes all that an anchor would keep out.
    .filter(({ 0: piece, index }) =>
      piece === '^'
        ? !/^\.[*+]/.test(text.slice(index + 1)) && !/match\($/.test(node.parent?.parent?.text.slice(0, 9) ?? '')
        : piece === '$' && /^[/#~'"`|)]/.test(text.slice(index + 1)) && !/\.[*+]\)?$/.test(text.slice(0, index)),
    )
    .map((anchor) => without(anchor, `without the ${quote(anchor[0])} of ${quote(branchAt(anchor.index))}`));
  const counts = pieces
    .filter(
      ({ 0: piece }, at) =>
        /^[+*?{]/.test(piece) && piece !== '{1}' && !(piece === '?' && /^[+*?{]/.test(pieces[at - 1]?.[0] ?? '')),
    )
    .map((count) => {
      const atom = text.slice(startOfAtom(pieces, count.index), count.index);
      return minor(without(count, `with ${quote(atom + count[0])} as ${quote(atom)} in the pattern`));
    });
  return [...anchors, ...counts];
}

/** A regular expression without one of its anchors or counts. */
export const pattern: Fault = { kind: 'survived', edits: ({ nodes }) => nodes.filter(isPattern).flatMap(editsOf) };
