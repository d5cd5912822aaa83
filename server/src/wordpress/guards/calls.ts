// How the guards read PHP's calls and arrays.
import { fieldOf, membersOf, type SyntaxNode } from '../../languages/syntax';
import type { Guard } from '../../engine/guards';

/** A call's function or method, with no namespace, in lower case. Empty for any other node. */
export function nameOf(node: SyntaxNode | undefined): string {
  const name = node?.role === 'call' ? fieldOf(node, 'function', 'name') : undefined;
  return name?.text.replace(/^.*\\/, '').toLowerCase() ?? '';
}

/** The same, where it is no method. */
export const functionOf = (node: SyntaxNode): string => (fieldOf(node, 'function') ? nameOf(node) : '');

/** The values that a call is given. */
export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const list = fieldOf(call, 'arguments');
  return list ? membersOf(list).flatMap((argument) => argument.children.slice(-1)) : [];
}

export const unquoted = (node: SyntaxNode | undefined): string =>
  node?.role === 'string' ? node.text.slice(1, -1) : '';

/** The value, where the node is `'key' => value` with such a key. */
export function entryOf({ type, children }: SyntaxNode, keys: RegExp): SyntaxNode | undefined {
  return type === 'array_element_initializer' && keys.test(unquoted(children[0])) ? children[2] : undefined;
}

/** The guard at `node`, which is dropped by putting `text` in the place of `part`. */
export function guardAt(
  node: SyntaxNode,
  name: string,
  text: string,
  part: Pick<Guard, 'start' | 'end'> = node,
): Guard {
  return { name, code: node.text, line: node.line, start: part.start, end: part.end, text };
}
