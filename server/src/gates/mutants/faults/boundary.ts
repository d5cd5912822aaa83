import type { SyntaxNode } from '../../../languages/syntax';
import { joins, swappedOperators, type Fault } from '../mutant';
import { isSameAtBoundary } from '../no-effect';

const MOVED = new Map(Object.entries({ '<': '<=', '<=': '<', '>': '>=', '>=': '>' }));

export const isMoved = (node: SyntaxNode): boolean => MOVED.has(node.type) && !isSameAtBoundary(node);

const isJoined = ({ parent }: SyntaxNode): boolean =>
  [parent, parent?.parent].some((holder) => holder?.children.some(joins));

const moving = (isWanted: (operator: SyntaxNode) => boolean): Fault => ({
  kind: 'survived',
  edits: ({ nodes }) =>
    swappedOperators(
      nodes.filter((node) => isMoved(node) && isWanted(node)),
      MOVED,
    ),
});

/** `>=` as `>`. */
export const boundary = moving((operator) => !isJoined(operator));

/** The same within `&&` or `||`, where it says more that a whole side can go. */
export const joinedBoundary = moving(isJoined);
