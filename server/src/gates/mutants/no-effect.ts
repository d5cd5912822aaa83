// Where a fault would change nothing that a test could see.
import { ancestorsOf, fieldOf, membersOf, nodesIn, type SyntaxNode } from '../../languages/syntax';
import { joins } from './mutant';

const squeezed = (code: string): string => code.replace(/[\s;:{}()]/g, '');

export const unwrapped = (node: SyntaxNode): SyntaxNode =>
  node.type === 'parenthesized_expression' && node.children[1] ? unwrapped(node.children[1]) : node;

/** The statements of an `if` that has no `else`. */
export function loneBodyOf(branch: SyntaxNode | undefined): SyntaxNode[] {
  const isLone = branch?.type === 'if_statement' && !fieldOf(branch, 'alternative');
  const body = isLone ? fieldOf(branch, 'consequence', 'body') : undefined;
  if (!body) return [];
  return body.role === 'block' ? membersOf(body) : [body];
}

/** The function that a node lies in, or else its file. */
export const scopeOf = (node: SyntaxNode): SyntaxNode =>
  ancestorsOf(node).find(({ role, parent }) => role === 'function' || !parent) ?? node;

const firstUses = new WeakMap<SyntaxNode, Map<string, SyntaxNode>>();

function firstUsesIn(scope: SyntaxNode): Map<string, SyntaxNode> {
  const isName = ({ type }: SyntaxNode): boolean => type === 'identifier' || type === 'variable_name';
  const found =
    firstUses.get(scope) ??
    new Map(
      nodesIn(scope)
        .filter(isName)
        .reverse()
        .map((name) => [name.text, name]),
    );
  firstUses.set(scope, found);
  return found;
}

/** Whether a variable comes to be by this assignment, in a language that has no other way to declare it. */
export function isFirstAssigned(name: SyntaxNode): boolean {
  const { type, text, field, parent } = name;
  const isPlain = type === 'variable_name' || (type === 'identifier' && parent?.type === 'assignment');
  if (!isPlain || field !== 'left' || parent?.role !== 'assignment') return false;
  return firstUsesIn(scopeOf(name)).get(text) === name;
}

/** The branch or loop that an expression steers, alone or joined to others. */
function steeredBy(expression: SyntaxNode): SyntaxNode | undefined {
  return ancestorsOf(expression).find((node) => node.type !== 'parenthesized_expression' && !node.children.some(joins));
}

const SAYS_FASTER = /^\s*(\/[/*]|[*#]).*(fast(er)?[ -]path|optimi[sz]ation|for (speed|performance)|short-?cut)/im;
const IS_EMPTY = /^(![\w$.]+\.(length|size)|([\w$.]+\.(length|size)|(len|count)[\w$.]+)===?0|empty\$\w+)$/;
const RETURNS_EMPTY = /^return(\[\]|''|""|array|0|nil)?$/;

/** An early way out that its comment calls a fast path, or that gives nothing for nothing. */
export function savesTime(branch: SyntaxNode | undefined): boolean {
  const [first] = loneBodyOf(branch);
  const root = branch && ancestorsOf(branch).at(-1);
  if (!first || !root) return false;
  const before = branch.parent?.children.findLast(({ end }) => end <= branch.start) ?? branch.parent?.parent;
  const from = before && before.end <= branch.start ? before.end : (before?.start ?? root.start);
  if (SAYS_FASTER.test(root.text.slice(from - root.start, first.start - root.start))) return true;
  return IS_EMPTY.test(squeezed(fieldOf(branch, 'condition')?.text ?? '')) && RETURNS_EMPTY.test(squeezed(first.text));
}

/** The two results of `a ? b : c`, or of `b if a else c`. */
const resultsOf = (choice: SyntaxNode, comparison: SyntaxNode): SyntaxNode[] =>
  choice.children.filter((child) => !/^([?:]|if|else)$/.test(child.type) && unwrapped(child) !== comparison);

/** Whether both ways give the same where the two sides of a comparison are equal, as in `if (a > b) a = b`. */
export function isSameAtBoundary(operator: SyntaxNode): boolean {
  const { parent: comparison, type: sign } = operator;
  const index = comparison?.children.indexOf(operator) ?? 0;
  const [a = '', b = ''] = [index - 1, index + 1].map((at) => squeezed(comparison?.children[at]?.text ?? ''));
  const branch = comparison && steeredBy(comparison);
  if (!branch) return false;
  // A loop that goes one past the end of a list finds nothing there, unless it uses a member of what it finds.
  if (/^(for|while)_/.test(branch.type))
    return sign === '<' && b.endsWith('.length') && !branch.text.includes(`[${a}].`);
  if (/^(ternary|conditional)/.test(branch.type)) {
    const whenEqual = ({ text }: SyntaxNode): string =>
      squeezed(text).replaceAll(a, b).replace(`${b}-${b}`, '0').replace(/^-0$/, '0');
    return new Set(resultsOf(branch, comparison).map(whenEqual)).size === 1;
  }
  const [only, ...more] = loneBodyOf(branch);
  const clamps = [`${a}=${b}`, `${b}=${a}`, `return${a}`, `return${b}`];
  return savesTime(branch) || (more.length === 0 && clamps.includes(squeezed(only?.text ?? '')));
}

const RETURNS_NOTHING = /^return\s*(null|undefined|false|none|nil)?\s*;?$/i;
const ONLY_BRANCHES = /^(if_statement|else_clause|elif_clause|else_if_clause)$/;

/** The statement that runs after this one, or else the function or loop that it ends. */
function sequelOf(node: SyntaxNode): { next?: SyntaxNode; ended?: SyntaxNode } {
  const { parent } = node;
  if (!parent || (parent.role !== 'block' && !ONLY_BRANCHES.test(parent.type))) return { ended: parent };
  const next =
    parent.role === 'block'
      ? parent.children.find(({ start, type }) => start >= node.end && !/^[;}]$/.test(type))
      : undefined;
  return next ? { next } : sequelOf(parent);
}

/** Without this `return` or `continue`, the function or the loop's round ends there all the same. */
export function goesWhereItWould(node: SyntaxNode): boolean {
  if (node.type !== 'return_statement' && node.type !== 'continue_statement') return false;
  const { next, ended } = sequelOf(node);
  if (next) return next.text === node.text;
  if (ended?.role === 'function') return RETURNS_NOTHING.test(node.text);
  return squeezed(node.text) === 'continue' && /^(for|while)/.test(ended?.type ?? '');
}
