import type { SyntaxNode } from '../../../languages/syntax';
import { boundsLoop } from '../endless';
import { joins, quote, type ChangedCode, type Edit, type Fault } from '../mutant';
import { minor } from '../ranking';

/** These do about the same as a missing value does. */
const NO_FALLBACK = /^(\|\||\?\?)\s*(-?Infinity|null|undefined)$/;
/** A name alone, as in `a && a.b` and `!a || a.b`. */
const IS_THERE = /^(?:!|not )?([\w$.]+)$/;
const COMPARES = /[=!]=| [<>]=? | (is|in|instanceof) /;
/** Whether a value is there, or of which type it is. */
const IS_USABLE = /^typeof |\b(null|undefined|None|nil)\b/;

/** `a ?? b` is of use only for its `b`. */
const isFallback = (operator: SyntaxNode, index: number): boolean => operator.type === '??' && index > 0;

/** Whether a side only makes sure of a value whose members the rest of its chain uses. */
function guardsMember(node: SyntaxNode, side: string, source: string): boolean {
  const name = IS_THERE.exec(side)?.[1];
  let chain = node;
  while (chain.parent?.children.some(joins)) chain = chain.parent;
  const later = source.slice(node.start + side.length, chain.end).replace(/->|\[/g, '.');
  return name !== undefined && (later.match(/[\w$.]+/g) ?? []).some((word) => word.startsWith(`${name}.`));
}

/** A chain such as `a > b && c` may be one node, whose first operand is then all before the first `&&`. */
function editsAt(node: SyntaxNode, { source }: ChangedCode): Edit[] {
  const siblings = node.parent?.children ?? [];
  const first = siblings.findIndex(joins);
  const index = siblings.indexOf(node);
  const operator = siblings[index === 0 ? first : index - 1];
  if (!operator || !(joins(operator) || isFallback(operator, index)) || node.children.some(joins)) return [];
  const [start, end] = index === 0 ? [node.start, siblings[first + 1]?.start ?? node.end] : [operator.start, node.end];
  const about = { start: node.start, end: (index === 0 && siblings[first - 1]?.end) || node.end };
  const [taken, side] = [source.slice(start, end), source.slice(about.start, about.end)];
  // Where such a guard is all that the change adds, its hunk is undone.
  if (NO_FALLBACK.test(taken) || guardsMember(node, side, source) || boundsLoop(node)) return [];
  const edit = { line: node.line, start, end, text: '', words: `without ${quote(taken)}`, about };
  // A side that compares nothing is often a guard or a fallback, which the other sides make needless.
  return [COMPARES.test(side) && !IS_USABLE.test(side) ? edit : minor(edit)];
}

/** One side of `&&`, `||` or `??` that is taken out. The last is first, since those before it often only clear its way. */
export const operand: Fault = {
  kind: 'survived',
  edits: (code) =>
    code.nodes
      .filter(({ parent }) => /binary|boolean/.test(parent?.type ?? ''))
      .flatMap((node) => editsAt(node, code))
      .reverse(),
};
