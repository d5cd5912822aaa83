import type { SyntaxNode } from '../../../languages/syntax';
import { isOfType, quote, replaced, type Fault } from '../mutant';

const RETURNS_NOTHING = /^return\s*(null|undefined|false|none|nil)?\s*;?$/i;

/** Without it the function ends there all the same, with nothing or what counts as nothing. */
const isLastReturn = (node: SyntaxNode): boolean =>
  RETURNS_NOTHING.test(node.text) &&
  node.parent?.parent?.role === 'function' &&
  node.parent.children.findLast(({ type }) => type !== '}') === node;

const isLastBreak = (node: SyntaxNode): boolean =>
  node.type === 'break_statement' &&
  node.parent?.role === 'case' &&
  node.parent.parent?.children.at(-2) === node.parent;

/** A statement that is dropped. */
export const statement: Fault = {
  kind: 'survived',
  edits: ({ nodes, mutation }) =>
    nodes
      .filter((node) => isOfType(node, mutation.statements) && /^(block|case)$|^$/.test(node.parent?.role ?? ''))
      .filter((node) => node.field === undefined || /^(body|consequence)$/.test(node.field))
      .filter((node) => !isLastReturn(node) && !isLastBreak(node))
      .map((node) => replaced(node, mutation.drop(node.text), `without ${quote(node.text.replace(/;$/, ''))}`)),
};
