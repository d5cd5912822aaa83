import { targetOf } from '../../languages/symbols';
import { isBlock, membersOf, nodesIn, tokensIn, type SyntaxNode } from '../../languages/syntax';
import { overridden, unquoted } from './overrides';
import { tokensOutsideFunctions, wordThatLeaves, wordThatStops, type Addition } from './statement';

/** Says how one added statement or entry does more than register, if it does so in this rule's way. */
type Rule = (addition: Addition) => string | false | undefined;

/** Calls whose arguments are a list, such as `Arrays.asList(a, b)`. */
const LIST_CALL = /^(array|array_merge|dict|of|asList|listOf|mapOf|setOf|compose|pipe|concat|push|use|chain)$/i;
/** A callback in a registration may hand over to the new code, but not hold the feature. */
const CALLBACK_STATEMENTS = 3;

const addsArgument: Rule = (addition) => {
  const { group } = addition;
  const isImportArgument = group.role === 'import' && !group.children.some(({ type }) => type === ',');
  const isArgument = group.role === 'arguments' && !isList(addition);
  return (isArgument || isImportArgument) && 'adds an argument to an existing call, signature or condition';
};

const sharesLine: Rule = ({ node, siblings, isStatement }) =>
  isStatement &&
  siblings.some(({ role, line, lastLine }) => role !== 'text' && line <= node.lastLine && lastLine >= node.line) &&
  'shares a line with old code, and needs one of its own';

const overrides: Rule = (addition) => {
  const target = overridden(addition);
  return target && `overrides the existing \`${target}\``;
};

const cutsOff: Rule = (addition) => {
  const { node } = addition;
  const mayLeave = node.role === 'case' || isNewBranch(addition);
  const word = wordThatStops(tokensIn(node)) ?? (!mayLeave && wordThatLeaves(tokensOutsideFunctions(node)));
  return word && `uses \`${word}\`, which cuts off or removes old behaviour`;
};

const fallsThrough: Rule = ({ node, siblings }) => {
  const cases = [node, ...siblings].filter(({ role }) => role === 'case');
  const previous = cases.findLast(({ start }) => start < node.start);
  // Where no case ends in a `break` or the like, the language needs none.
  const isOpen = node.role === 'case' && previous && cases.some(endsByLeaving) && !endsByLeaving(previous);
  return isOpen && 'falls through from or into an old case';
};

const governsOldCode: Rule = ({ node, siblings, isStatement }) => {
  const next = siblings.find(({ start }) => start > node.start)?.text ?? '';
  if (/^['"]use strict/.test(next)) return "stands above 'use strict', which turns it off";
  // `namespace A;` and Ruby's `private` hold for what follows. `else` changes the statement that it is in.
  const governs = /^((namespace|declare|package)\b[^{]*$|(private|protected)$|(else|elif|rescue|ensure)\b)/;
  return isStatement && governs.test(node.text) && 'governs the old code around it';
};

const holdsLogic: Rule = ({ node }) => {
  const countsIn = (nodes: SyntaxNode[]): number[] => nodes.filter(isBlock).map((block) => statementsIn(block).length);
  const isCallback = (one: SyntaxNode): boolean => one.role === 'function' && !targetOf(one);
  const hasSeveral = Math.max(...countsIn(nodesIn(node, (one) => !isCallback(one)))) > (node.role === 'case' ? 2 : 1);
  const total = countsIn(nodesIn(node)).reduce((sum, count) => sum + count, 0);
  return (hasSeveral || total > CALLBACK_STATEMENTS) && 'holds logic of its own, which belongs in a new file';
};

const RULES = {
  text: [sharesLine],
  data: [sharesLine, overrides],
  code: [addsArgument, sharesLine, overrides, cutsOff, fallsThrough, governsOldCode, holdsLogic],
};

/** How one added statement or entry does more than register, if it does. */
export const beyondRegistration = (addition: Addition): string | false | undefined =>
  RULES[addition.holds ?? 'code'].map((rule) => rule(addition)).find(Boolean);

/** Without a case's label, keywords, conditions and a template's text. */
function statementsIn(block: SyntaxNode): SyntaxNode[] {
  const label = block.role === 'case' ? block.children.find(({ type }) => /^([:)]|->)$/.test(type)) : undefined;
  return membersOf(block).filter(
    ({ start, field, children }) => start > (label?.start ?? -1) && children.length > 0 && field !== 'condition',
  );
}

function endsByLeaving(block: SyntaxNode): boolean {
  const last = statementsIn(block).at(-1);
  const isBraced = last?.type === '{}' || last?.children[0]?.type === '{';
  return !!last && (isBraced ? endsByLeaving(last) : !!wordThatLeaves(tokensIn(last).slice(0, 1)));
}

/** `if (kind === 'a') return …`, as tokens with a space between them. */
const BRANCH =
  /^if (?:\( )?(?:([^'"]+) ===? (['"][^'"]*['"])|(['"][^'"]*['"]) ===? ([^'"]+?)) (?:\) )?(?:[{:] )?return\b/;

/** One more in a run of such branches, which is a `switch` by another name. */
function isNewBranch({ node, siblings }: Addition): boolean {
  const testOf = (statement: SyntaxNode): { subject?: string; value: string } => {
    const spelled = statement.text.startsWith('if') ? tokensIn(statement).map(({ text }) => text) : [];
    const [, left, right, leftValue, rightSubject] = BRANCH.exec(spelled.join(' ')) ?? [];
    return { subject: left ?? rightSubject, value: unquoted(right ?? leftValue ?? '') };
  };
  const own = testOf(node);
  const alike = own.subject ? siblings.map(testOf).filter(({ subject }) => subject === own.subject) : [];
  return alike.length > 0 && alike.every(({ value }) => value !== own.value);
}

/** Whether a call's arguments are a list: by its name, or since they are a column of like things. */
function isList({ node, group }: Addition): boolean {
  const call = group.parent?.children ?? [];
  const name = call.slice(0, call.indexOf(group)).flatMap(tokensIn).at(-1)?.text ?? '';
  const shapeOf = (one: SyntaxNode): string => [one, ...one.children].map(({ type }) => type).join();
  const isInColumn = (one: SyntaxNode, index: number, all: SyntaxNode[]): boolean =>
    shapeOf(one) === shapeOf(node) && one.line > (all[index - 1]?.lastLine ?? group.line);
  const members = membersOf(group);
  return LIST_CALL.test(name) || (!call.some(isBlock) && members.length > 2 && members.every(isInColumn));
}
