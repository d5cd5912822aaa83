import { swappedOperators, type Fault } from '../mutant';

const MOVED = new Map(Object.entries({ '<': '<=', '<=': '<', '>': '>=', '>=': '>' }));

/** `>=` as `>`. */
export const boundary: Fault = { kind: 'survived', edits: ({ nodes }) => swappedOperators(nodes, MOVED) };
