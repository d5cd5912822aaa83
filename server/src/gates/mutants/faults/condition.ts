import { fieldOf, type SyntaxNode } from '../../../languages/syntax';
import { isOfType, joins, quote, replaced, type ChangedCode, type Fault } from '../mutant';

const COMPARES = /^([=!]==?|[<>]=?|is|is not|in|not in|instanceof)$/;

const unwrapped = (node: SyntaxNode): SyntaxNode =>
  node.type === 'parenthesized_expression' ? (node.children[1] ?? node) : node;

/** `a ? b : c` has its condition first, and `b if a else c` after the word `if`. */
function conditionOf(branch: SyntaxNode): SyntaxNode | undefined {
  const { children } = branch;
  const found = fieldOf(branch, 'condition') ?? children[children.findIndex(({ type }) => type === 'if') + 1];
  return found && unwrapped(found);
}

/** A comparison whose answer is returned or kept. One that steers a loop would only hang. */
function isAnswer({ children, parent }: SyntaxNode): boolean {
  const operators = children.filter((child) => child.children.length === 0);
  if (!operators.some(({ type }) => COMPARES.test(type)) || operators.some(joins)) return false;
  return /^(return_|variable_decl|assignment|arrow_function|lambda|expression_list)/.test(parent?.type ?? '');
}

function conditionsIn({ nodes, mutation }: ChangedCode): SyntaxNode[] {
  return nodes.filter((node) => {
    const branch = node.parent?.type === 'parenthesized_expression' ? node.parent.parent : node.parent;
    if (branch && isOfType(branch, mutation.branches) && conditionOf(branch) === node) return true;
    return /binary|comparison/.test(node.type) && isAnswer(node);
  });
}

/** A condition that is always false, or always true. */
export const condition: Fault = {
  kind: 'survived',
  edits: (code) =>
    conditionsIn(code)
      .filter(({ text }) => !code.mutation.booleans.includes(text))
      .flatMap((node) =>
        [false, true].map((value) =>
          replaced(node, code.mutation.force(node.text, value), `with ${quote(node.text)} always ${value}`),
        ),
      ),
};
