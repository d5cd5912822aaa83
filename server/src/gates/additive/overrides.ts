import { targetOf } from '../../languages/symbols';
import { ancestorsOf, calleeOf, isWord, membersOf, nodesIn, tokensIn } from '../../languages/syntax';
import type { SyntaxNode } from '../../languages/syntax';

import { unwrap, type Addition } from './statement';

const DECLARER = /^(const|let|var|val|function|def|class)$/;
/** What the whole program shares, whether or not this file mentions it. */
const BUILT_IN = /^(console|process|Array|Object|String|Promise|JSON|Math|Date|builtins|os\.environ)\./;
/** `import * as auth from …` or `import auth`: a member that is set on it is patched for all who use the module. */
const WHOLE_MODULE = /^import (?:\* as (\w+) from|(\w+)$)/;
/** Calls that put their next argument in place of whatever had the key. */
const SETTER = /\b(set|put|add_shortcode)$/;

/** The old name, key or member that this addition takes over, if there is one. */
export function overridden(addition: Addition): string | undefined {
  const { node, siblings, isStatement, holds } = addition;
  const isCode = isStatement && holds === undefined && node.role !== 'case';
  const keyIn = isCode ? (one: SyntaxNode) => setterKeyOf(one) ?? assignedBy(one) : keyOf;
  const key = keyIn(node);
  if (key && siblings.some((other) => keyIn(other) === key)) return key;
  const target = isCode ? assignedBy(node) : undefined;
  return target && isTaken(target, addition) ? target : undefined;
}

function isTaken(target: string, { node, group, added }: Addition): boolean {
  const around = ancestorsOf(node);
  const oldNodesIn = (scope: SyntaxNode): SyntaxNode[] => nodesIn(scope).filter((one) => !added.has(one));
  const isUsedIn = (scope: SyntaxNode): boolean =>
    uses(
      target,
      tokensIn(scope).filter((token) => !added.has(token) && token.field !== 'key'),
    );
  // A method or a field is reached through its object, so only its siblings can be hidden.
  if (group.parent?.role === 'class') return false;
  if (
    tokensIn(node)
      .slice(0, 3)
      .some(({ text }) => DECLARER.test(text))
  )
    return isUsedIn(group);

  const root = around.at(-1) ?? group;
  const [, owner, member] = /^(.+)\.([^.]+)$/.exec(target) ?? [];
  const isModule = (one: SyntaxNode): boolean =>
    WHOLE_MODULE.exec(one.text)
      ?.slice(1)
      .includes(owner ?? '') ?? false;
  if (BUILT_IN.test(target) || root.children.some(isModule)) return true;
  const isLocal = !owner || /^\$(?!this\b)/.test(target);
  const scope = (isLocal && around.findLast(({ role }) => role === 'function')) || root;
  // Each case of a `switch` may set the same variable.
  if (isUsedIn(scope)) return owner !== undefined || !around.some(({ role }) => role === 'case');
  // The member may stand in the literal that its owner was made from.
  const isOwnersLiteral = (one: SyntaxNode): boolean =>
    one.role === 'list' && one.parent !== undefined && owner !== undefined && assignedBy(one.parent) === owner;
  return oldNodesIn(scope).some((one) => isOwnersLiteral(one) && membersOf(one).map(keyOf).includes(member));
}

/** One spelling for `a['b']`, `a.b` and `a->b`, with a space between other tokens. */
function spell(tokens: SyntaxNode[]): string {
  return tokens
    .map(({ text }) => text)
    .join(' ')
    .replace(/(?<=[\w$\])]) \[ (['"])([^'"]*)\1 \]/g, '.$2')
    .replace(/ (\.|->|::) /g, '.')
    .replaceAll('module.exports', 'exports');
}

function uses(target: string, tokens: SyntaxNode[]): boolean {
  const code = ` ${spell(tokens)} `;
  return code.includes(` ${target} `) || code.includes(` ${target}.`);
}

export const unquoted = (text: string): string => text.replace(/^(['"])(.*)\1$/, '$2');

/** What a node defines, or else all that stands before the first of these marks. */
function leftOf(node: SyntaxNode, marks: RegExp): SyntaxNode[] {
  const target = targetOf(node);
  if (target) return tokensIn(target);
  const at = node.role === 'function' ? -1 : node.children.findIndex(({ type }) => marks.test(type));
  return node.children.slice(0, Math.max(at, 0)).flatMap(tokensIn);
}

/** What a statement declares or sets, unless it appends to the old value or builds on it. */
function assignedBy(statement: SyntaxNode): string | undefined {
  const core = unwrap(statement);
  const left = leftOf(core, /^:?=$/);
  const target = spell(left.filter(({ text }) => !DECLARER.test(text)));
  const value = tokensIn(core).filter(({ start }) => start >= (left.at(-1)?.end ?? 0));
  const buildsOnIt = /^\+?=$/.test(value[0]?.text ?? '') && (value[0]?.text === '+=' || uses(target, value));
  return target === '' || target.endsWith('[ ]') || /^(if|for|while) /.test(target) || buildsOnIt ? undefined : target;
}

/** `all.set('a')` of `all.set('a', b)`. */
function setterKeyOf(statement: SyntaxNode): string | undefined {
  const call = unwrap(statement);
  const list = call.children.at(-1);
  const [key, value] = list?.role === 'arguments' ? membersOf(list) : [];
  const callee = spell(call.children.slice(0, -1).flatMap(tokensIn));
  return key && value && SETTER.test(callee) ? `${callee}(${unquoted(key.text)})` : undefined;
}

/** The key of an entry or a case: `a`, `a: …`, `'a' => …`, `a() {…}`, or `['a', …]` in a `new Map`. */
function keyOf(entry: SyntaxNode): string | undefined {
  const call = entry.parent?.parent?.parent;
  const isPair = call?.role === 'call' && calleeOf(call)?.text === 'Map' && membersOf(entry).length === 2;
  const core = unwrap(entry);
  const key = isPair ? membersOf(entry).slice(0, 1) : isWord(core) ? [core] : leftOf(core, /^(:|=>|=)$/);
  return key.map(({ text }) => unquoted(text)).join(' ');
}
