import type { SyntaxNode } from '../../../languages/syntax';
import { joins, quote, type ChangedCode, type Edit, type Fault } from '../mutant';

/** These do about the same as a missing value does. */
const NO_FALLBACK = /^(\|\||\?\?)\s*(-?Infinity|null|undefined)$/;

/** `a ?? b` is of use only for its `b`. */
const isFallback = (operator: SyntaxNode, index: number): boolean => operator.type === '??' && index > 0;

/** A chain such as `a > b && c` may be one node, whose first operand is then all before the first `&&`. */
function editsAt(node: SyntaxNode, { source }: ChangedCode): Edit[] {
  const siblings = node.parent?.children ?? [];
  const first = siblings.findIndex(joins);
  const index = siblings.indexOf(node);
  const operator = siblings[index === 0 ? first : index - 1];
  if (!operator || !(joins(operator) || isFallback(operator, index)) || node.children.some(joins)) return [];
  const [start, end] = index === 0 ? [node.start, siblings[first + 1]?.start ?? node.end] : [operator.start, node.end];
  if (NO_FALLBACK.test(source.slice(start, end))) return [];
  return [{ line: node.line, start, end, text: '', words: `without ${quote(source.slice(start, end))}` }];
}

/** One side of `&&`, `||` or `??` that is taken out. */
export const operand: Fault = {
  kind: 'survived',
  edits: (code) =>
    code.nodes.filter(({ parent }) => /binary|boolean/.test(parent?.type ?? '')).flatMap((node) => editsAt(node, code)),
};
