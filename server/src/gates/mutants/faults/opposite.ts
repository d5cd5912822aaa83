import { calleeOf, fieldOf } from '../../../languages/syntax';
import { replaced, type Fault } from '../mutant';

const PAIRS = [
  ['some', 'every'],
  ['any', 'all'],
  ['min', 'max'],
] as const;
const OPPOSITE = new Map<string, string>(
  PAIRS.flatMap(([one, other]) => [[one, other] as const, [other, one] as const]),
);
/** Other objects have methods of these names with no opposite. */
const BUILT_IN = /\.(some|every)$|^(any|all|(Math\.)?(min|max))$/;

/** `some` as `every`, or `min` as `max`. */
export const opposite: Fault = {
  kind: 'survived',
  edits: ({ nodes }) =>
    nodes.flatMap((node) => {
      const other = node.children.length === 0 && OPPOSITE.get(node.text);
      const callee = node.parent?.role === 'call' ? node : node.parent;
      const isCalled = callee?.parent?.role === 'call' && calleeOf(callee.parent) === callee && callee.end === node.end;
      return other && isCalled && !fieldOf(callee.parent, 'object', 'scope') && BUILT_IN.test(callee.text)
        ? replaced(node, other)
        : [];
    }),
};
