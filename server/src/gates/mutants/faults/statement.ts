import { ancestorsOf, fieldOf, type SyntaxNode } from '../../../languages/syntax';
import { blunt } from '../blunt';
import { endsLoop, isLoop } from '../endless';
import { isOfType, quote, replaced, type Fault } from '../mutant';
import { goesWhereItWould, isFirstAssigned, loneBodyOf } from '../no-effect';

const LEAVES = /^(return|throw|raise|break|continue)\b/;

/** The `break` of the last case leads nowhere else. That of a loop mostly saves time, and its `if` gets faults too. */
function isIdleBreak(node: SyntaxNode): boolean {
  const left = node.type === 'break_statement' && ancestorsOf(node).find((one) => isLoop(one) || one.role === 'case');
  return Boolean(left && (isLoop(left) || left.parent?.children.at(-2) === left));
}

/** Where its `if` is changed too, a fault in the condition says the same. */
function isOnlyWayOut(node: SyntaxNode, changed: Set<SyntaxNode>): boolean {
  const branch = node.parent?.role === 'block' ? node.parent.parent : node.parent;
  const condition = fieldOf(branch, 'condition');
  return LEAVES.test(node.text) && loneBodyOf(branch).length === 1 && condition !== undefined && changed.has(condition);
}

function declares({ children: [assignment] }: SyntaxNode): boolean {
  const name = fieldOf(assignment, 'left');
  return name !== undefined && isFirstAssigned(name);
}

/** It is there for its value, which a finer fault may change. */
const givesValue = ({ type, children }: SyntaxNode): boolean =>
  type === 'return_statement' || children[0]?.role === 'assignment';

/** A statement that is dropped. */
export const statement: Fault = {
  kind: 'survived',
  edits: ({ nodes, mutation }) => {
    const changed = new Set(nodes);
    return nodes
      .filter((node) => isOfType(node, mutation.statements) && /^(block|case)$|^$/.test(node.parent?.role ?? ''))
      .filter((node) => node.field === undefined || /^(body|consequence)$/.test(node.field))
      .filter((node) => !goesWhereItWould(node) && !isIdleBreak(node) && !isOnlyWayOut(node, changed))
      .filter((node) => !declares(node) && !endsLoop(node))
      .map((node) => {
        const edit = replaced(node, mutation.drop(node.text), `without ${quote(node.text.replace(/;$/, ''))}`);
        return givesValue(node) ? blunt(edit) : edit;
      });
  },
};
