import { ancestorsOf, type SyntaxNode } from '../../../languages/syntax';
import { swappedOperators, type Fault } from '../mutant';

const MOVED = new Map(Object.entries({ '<': '<=', '<=': '<', '>': '>=', '>=': '>' }));

const squeezed = (code: string): string => code.replace(/[\s;:{}()]/g, '');

/** In `if (a > b) a = b` or `a > b ? b : a`, both ways give the same at the boundary. */
function isClamp(operator: SyntaxNode): boolean {
  const [a, sign, b, ...more] = operator.parent?.children.map(({ text }) => squeezed(text)) ?? [];
  const branch = ancestorsOf(operator)
    .slice(1, 3)
    .find(({ type }) => /^(if_|ternary|conditional)/.test(type));
  if (!branch || more.length > 0) return false;
  const test = `${a}${sign}${b}`;
  const forms = [
    [a, b],
    [b, a],
  ].flatMap(([one, other]) => [
    `if${test}${one}=${other}`,
    `if${test}return${one}`,
    `${test}?${one}${other}`,
    `${one}if${test}else${other}`,
  ]);
  return forms.includes(squeezed(branch.text));
}

/** `>=` as `>`. */
export const boundary: Fault = {
  kind: 'survived',
  edits: ({ nodes }) =>
    swappedOperators(
      nodes.filter((node) => MOVED.has(node.type) && !isClamp(node)),
      MOVED,
    ),
};
