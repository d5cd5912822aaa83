import { ancestorsOf, fieldOf, type SyntaxNode } from '../../../languages/syntax';
import { letsLoopEnd } from '../endless';
import { isOfType, joins, quote, replaced, type ChangedCode, type Fault } from '../mutant';
import { savesTime, unwrapped } from '../no-effect';
import { isMoved } from './boundary';

const COMPARES = /^([=!]==?|[<>]=?|is|is not|in|not in|instanceof)$/;
const TAKES_ANSWER =
  /^(return_|variable_decl|assignment|arrow_function|lambda|expression_list|pair|(keyword_)?argument)/;

const holderOf = (node: SyntaxNode): SyntaxNode | undefined =>
  ancestorsOf(node).find(({ type }) => type !== 'parenthesized_expression');

/** `a ? b : c` has its condition first, and `b if a else c` after the word `if`. */
function conditionOf(branch: SyntaxNode): SyntaxNode | undefined {
  const { children } = branch;
  const found = fieldOf(branch, 'condition') ?? children[children.findIndex(({ type }) => type === 'if') + 1];
  return found && unwrapped(found);
}

/** A comparison whose answer is returned, kept or passed on. One that steers a loop would only hang. */
function isAnswer(node: SyntaxNode): boolean {
  const operators = node.children.filter((child) => child.children.length === 0);
  if (!operators.some(({ type }) => COMPARES.test(type)) || operators.some(joins)) return false;
  return TAKES_ANSWER.test(holderOf(node)?.type ?? '');
}

function conditionsIn({ nodes, mutation }: ChangedCode): SyntaxNode[] {
  return nodes.filter((node) => {
    const branch = holderOf(node);
    if (branch && isOfType(branch, mutation.branches) && conditionOf(branch) === node) return true;
    return /binary|comparison/.test(node.type) && isAnswer(node);
  });
}

/** A test that notices `a && b` without `a`, or `>` as `>=`, also notices that it is always true. */
function valuesFor(node: SyntaxNode): boolean[] {
  const signs = node.children.filter(joins);
  const finer = (signs.length > 0 ? signs : node.children.filter(isMoved)).map(({ type }) =>
    /^(&&|and|[<>])$/.test(type),
  );
  const branch = holderOf(node);
  return [false, true].filter(
    (value) =>
      !(finer.length > 0 && finer.every((one) => one === value)) &&
      (value || !(savesTime(branch) || letsLoopEnd(branch))),
  );
}

/** A condition that is always false, or always true. */
export const condition: Fault = {
  kind: 'survived',
  edits: (code) =>
    conditionsIn(code)
      .filter(({ text }) => !code.mutation.booleans.includes(text))
      .flatMap((node) =>
        valuesFor(node).map((value) => ({
          ...replaced(node, code.mutation.force(node.text, value), `with ${quote(node.text)} always ${value}`),
          about: node,
        })),
      ),
};
