import type { SyntaxNode } from '../../../languages/syntax';
import { swappedOperators, type Fault } from '../mutant';
import { isSameAtBoundary } from '../no-effect';

const MOVED = new Map(Object.entries({ '<': '<=', '<=': '<', '>': '>=', '>=': '>' }));

export const isMoved = (node: SyntaxNode): boolean => MOVED.has(node.type) && !isSameAtBoundary(node);

/** `>=` as `>`. */
export const boundary: Fault = {
  kind: 'survived',
  edits: ({ nodes }) => swappedOperators(nodes.filter(isMoved), MOVED),
};
