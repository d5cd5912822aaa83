import type { SyntaxNode } from '../../../languages/syntax';
import { swappedOperators, type Fault } from '../mutant';

const OPPOSITE = new Map(Object.entries({ '+': '-', '-': '+', '*': '/', '/': '*' }));

/** A text is joined, and a number gets a finer fault of its own. */
const isLiteral = ({ role, type, text }: SyntaxNode): boolean =>
  role === 'string' || /^[1-9][\d.]*$/.test(text) || (type === 'parenthesized_expression' && /['"`]\s*\)$/.test(text));

/** `a + b` as `a - b`. For `a += b`, it is enough that the statement is dropped. */
export const arithmetic: Fault = {
  kind: 'survived',
  edits: ({ nodes }) =>
    swappedOperators(
      nodes.filter(({ type, parent }) => OPPOSITE.has(type) && !parent?.children.some(isLiteral)),
      OPPOSITE,
    ),
};
