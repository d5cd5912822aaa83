import type { SyntaxNode } from '../../../languages/syntax';
import { quote, replaced, type ChangedCode, type Edit, type Fault } from '../mutant';

const AND = /^(&&|and)$/;
const JOINS = /^(&&|\|\||and|or)$/;
const joins = ({ type }: SyntaxNode): boolean => JOINS.test(type);

/** A chain such as `a > b && c` may be one node, whose first operand is then all before the first `&&`. */
function editsAt(node: SyntaxNode, { source, mutation }: ChangedCode): Edit[] {
  const siblings = node.parent?.children ?? [];
  const first = siblings.findIndex(joins);
  const index = siblings.indexOf(node);
  const operator = siblings[index === 0 ? first : index - 1];
  if (!operator || !joins(operator) || node.children.some(joins)) return [];
  const end = index === 0 ? (siblings[first - 1] ?? node).end : node.end;
  const text = source.slice(node.start, end);
  const words = `without ${quote(index === 0 ? `${text} ${operator.text}` : `${operator.text} ${text}`)}`;
  return [replaced({ ...node, end, text }, mutation.force(text, AND.test(operator.type)), words)];
}

/** One side of `&&` or `||` that no longer counts. */
export const operand: Fault = {
  kind: 'survived',
  edits: (code) =>
    code.nodes.filter(({ parent }) => /binary|boolean/.test(parent?.type ?? '')).flatMap((node) => editsAt(node, code)),
};
