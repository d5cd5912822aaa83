import type { SyntaxNode } from '../../../languages/syntax';
import { joins, quote, type ChangedCode, type Edit, type Fault } from '../mutant';

/** A chain such as `a > b && c` may be one node, whose first operand is then all before the first `&&`. */
function editsAt(node: SyntaxNode, { source }: ChangedCode): Edit[] {
  const siblings = node.parent?.children ?? [];
  const first = siblings.findIndex(joins);
  const index = siblings.indexOf(node);
  const operator = siblings[index === 0 ? first : index - 1];
  if (!operator || !joins(operator) || node.children.some(joins)) return [];
  const [start, end] = index === 0 ? [node.start, siblings[first + 1]?.start ?? node.end] : [operator.start, node.end];
  return [{ line: node.line, start, end, text: '', words: `without ${quote(source.slice(start, end))}` }];
}

/** One side of `&&` or `||` that is taken out. */
export const operand: Fault = {
  kind: 'survived',
  edits: (code) =>
    code.nodes.filter(({ parent }) => /binary|boolean/.test(parent?.type ?? '')).flatMap((node) => editsAt(node, code)),
};
