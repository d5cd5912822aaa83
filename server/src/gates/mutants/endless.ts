// Where a fault would keep a loop from ending. Any test that comes by notices that, and only after a long wait.
import { ancestorsOf, fieldOf, nodesIn, tokensIn, type SyntaxNode } from '../../languages/syntax';
import { loneBodyOf, unwrapped } from './no-effect';

export const isLoop = ({ type }: SyntaxNode): boolean => /^(while|do|for|for_in|foreach)_statement$/.test(type);
const leaves = ({ type }: SyntaxNode): boolean => /^(break|return)_statement$/.test(type);
const CHANGES = /assignment|^update_expression$|^(inc|dec)_statement$/;
const TAKES_OUT = /^[\w$.]+(?=\.(pop|shift|popleft|popitem)\()|^array_(pop|shift)\(\s*\$\w+/;

/** What keeps a loop going, if nothing but its body brings it to an end. It is empty for `while (true)`. */
function conditionOf(loop: SyntaxNode): string[] | undefined {
  const body = fieldOf(loop, 'body');
  // Go's `for a {` and `for {` have no fields.
  const head = fieldOf(loop, 'condition') ?? loop.children[1];
  if (!head || fieldOf(loop, 'increment', 'update', 'left') || /^(for|range)_clause$/.test(head.type)) return undefined;
  if (loop.type === 'foreach_statement') return undefined;
  if (head === body || /^(true|1|[;(])$/i.test(unwrapped(head).text)) return [];
  return tokensIn(head).map(({ text }) => text);
}

/** The last word of what a statement assigns to, counts up, or takes from. */
function changedBy(statement: SyntaxNode): string | undefined {
  const change = [statement, ...statement.children].find(({ type }) => CHANGES.test(type));
  const target = change ? (fieldOf(change, 'left') ?? change).text : TAKES_OUT.exec(statement.text)?.[0];
  return /(\w+)\W*$/.exec(target ?? '')?.[1];
}

/** A statement that every round of a loop needs to get on, or the only way out of an endless loop. */
export function endsLoop(statement: SyntaxNode): boolean {
  const loop = ancestorsOf(statement).find((node) => isLoop(node) || node.role === 'function');
  const condition = loop && isLoop(loop) ? conditionOf(loop) : undefined;
  if (!loop || !condition) return false;
  if (condition.length === 0) return leaves(statement) && nodesIn(loop).filter(leaves).length === 1;
  const isInEveryRound = statement.parent === loop || statement.parent?.parent === loop;
  return isInEveryRound && condition.some((word) => word.replace('$', '') === changedBy(statement));
}

/** The first side of a loop's condition keeps it within bounds, or else is not needed. */
export function boundsLoop(side: SyntaxNode): boolean {
  const holder = ancestorsOf(side).find((node) => !/binary|boolean|parenthesized|^for_clause$/.test(node.type));
  const head = fieldOf(holder, 'condition') ?? holder?.children[1];
  return Boolean(holder && head && isLoop(holder) && unwrapped(head).start === side.start);
}

/** An `if` that holds such a way out. */
export const letsLoopEnd = (branch: SyntaxNode | undefined): boolean => loneBodyOf(branch).some(endsLoop);
