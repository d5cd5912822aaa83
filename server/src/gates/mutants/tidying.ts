// Tells from its tokens whether undoing a hunk could show anything.
import type { Mutation } from '../../languages/mutation';
import { ancestorsOf, isToken, nodesIn, type SyntaxNode } from '../../languages/syntax';
import { isWorthless } from './worthless';

/** A file's tokens that bear on what it does, and those of them that are in the hunk. */
export interface Side {
  file: SyntaxNode[];
  hunk: SyntaxNode[];
}

const DECORATES = /^([,;:{}()$]|const|let|var|final|readonly)$/;
const BINDS = /^(variable|constant|function|class|assignment)$/;

/** The brackets of a call or within a sum, and the colon of a slice, do more. */
function onlyDecorates({ text, parent }: SyntaxNode): boolean {
  if (!DECORATES.test(text) || parent?.type.startsWith('slice')) return false;
  if (parent?.role === 'arguments') return text === ',';
  return parent?.type !== 'parenthesized_expression' || !/binary|unary|boolean|not_/.test(parent.parent?.type ?? '');
}

export function tokensOf(root: SyntaxNode, mutation: Mutation): SyntaxNode[] {
  const isWorthy = (node: SyntaxNode): boolean => !isWorthless(node, mutation);
  return nodesIn(root, (node) => isWorthy(node) && !isToken(node)).filter(
    (node) => isToken(node) && isWorthy(node) && !onlyDecorates(node),
  );
}

function isDeclared(token: SyntaxNode): boolean {
  const { type, field = '', parent } = token.parent?.type === 'variable_name' ? token.parent : token;
  if (!parent || !/identifier$|name$/.test(type) || /^(value|right|key|default_value)$/.test(field)) return false;
  if (
    /parameters?$/.test(parent.type) ||
    field === 'parameter' ||
    (parent.field === 'left' && /_list$/.test(parent.type))
  )
    return true;
  return /^(name|left)$/.test(field) && (BINDS.test(parent.role ?? '') || parent.type.startsWith('for_'));
}

const textsOf = (tokens: SyntaxNode[]): Set<string> => new Set(tokens.map(({ text }) => text));

/** The names that these tokens declare, and that the others never use. */
function ownNames(tokens: SyntaxNode[], others: SyntaxNode[]): Set<string> {
  const known = textsOf(others);
  return textsOf(tokens.filter((token) => !known.has(token.text) && isDeclared(token)));
}

const spelling = ({ text, role }: SyntaxNode): string => (role === 'string' ? text.replace(/^['"]|['"]$/g, '"') : text);
const depthOf = (token: SyntaxNode): number =>
  ancestorsOf(token).filter(({ type, role }) => /_(statement|clause)$/.test(type) && role !== 'block').length;

/** It only renames, gives a name to a part, or changes types, logging, an error's words or `var` to `const`. */
export function onlyTidies({ hunk: before }: Side, { hunk: after }: Side): boolean {
  const [lost, gained] = [ownNames(before, after), ownNames(after, before)];
  const inOrder = (tokens: SyntaxNode[], names: Set<string>): string[] =>
    tokens.map(
      (token) => `${depthOf(token)} ${names.has(token.text) ? [...names].indexOf(token.text) : spelling(token)}`,
    );
  const inAnyOrder = (tokens: SyntaxNode[], names: Set<string>): string[] =>
    [...new Set(tokens.filter(({ text }) => !names.has(text) && !/^:?=$/.test(text)).map(spelling))].sort();
  const essence = lost.size === gained.size ? inOrder : inAnyOrder;
  return essence(before, lost).join('\n') === essence(after, gained).join('\n');
}

/** Undone by itself, it would leave a name that nothing declares. Any test that comes by notices that. */
export function leavesNameUndeclared(before: Side, after: Side): boolean {
  const [added, inHunk] = [ownNames(after.hunk, before.file), new Set(after.hunk)];
  if (after.file.some((token) => added.has(token.text) && !inHunk.has(token))) return true;
  const [removed, restored] = [ownNames(before.file, after.file), ownNames(before.hunk, after.file)];
  return before.hunk.some(({ text }) => removed.has(text) && !restored.has(text));
}
