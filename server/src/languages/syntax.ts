import { LimitError } from '../model/limits';
import { lineIndex } from '../model/position';

export type DefinitionRole = 'class' | 'type' | 'function' | 'constant' | 'variable';

/** What a node is, in terms that hold for every language. */
export type Role =
  | DefinitionRole
  // These hold any number of members: statements (a `case` has its label first), entries, or arguments.
  | 'block'
  | 'case'
  | 'list'
  | 'arguments'
  | 'call'
  | 'assignment'
  | 'import'
  | 'string'
  | 'comment'
  // Prose, markup or the body of a here-document.
  | 'text';

/** A node of a syntax tree. It is a plain object, so nothing has to be freed. */
export interface SyntaxNode {
  /** The grammar's name for it. For a keyword or a mark, that is its text. */
  type: string;
  role?: Role;
  /** The grammar's name for its place in its parent, such as `name` or `condition`. */
  field?: string;
  text: string;
  start: number;
  end: number;
  line: number;
  lastLine: number;
  parent?: SyntaxNode;
  children: SyntaxNode[];
}

export interface Syntax {
  root: SyntaxNode;
  /** They are not in the tree. */
  comments: SyntaxNode[];
  /** The places that the grammar could not read. The tree holds the rest. */
  errors: SyntaxNode[];
}

/** No syntax tree can be made of the file. */
export class Unreadable extends LimitError {
  constructor(
    readonly reason: string,
    readonly line: number,
  ) {
    super(`This file cannot be read at line ${line}: ${reason}.`);
  }
}

const MAX_DEPTH = 1000;

/** Trees are walked by recursion, so a reader calls this as it descends. */
export function checkDepth(depth: number, { line }: SyntaxNode): void {
  if (depth > MAX_DEPTH) throw new Unreadable(`it nests more than ${MAX_DEPTH} deep`, line);
}

export type NodeMaker = (type: string, start: number, end: number, role?: Role, children?: SyntaxNode[]) => SyntaxNode;

export function nodeMaker(source: string): NodeMaker {
  const positionAt = lineIndex(source);
  return (type, start, end, role, children = []) => {
    const [line, lastLine] = [positionAt(start).line, positionAt(Math.max(start, end - 1)).line];
    const text = source.slice(start, end);
    const node = { type, role, field: undefined, text, start, end, line, lastLine, parent: undefined, children };
    for (const child of children) child.parent = node;
    return node;
  };
}

/** Puts a run of a node's children under a new child. */
export function groupChildren(parent: SyntaxNode, children: SyntaxNode[], type: string, role?: Role): void {
  const [first, last] = [children[0], children.at(-1)];
  if (!first || !last) return;
  const text = parent.text.slice(first.start - parent.start, last.end - parent.start);
  const group = { ...first, type, role, text, end: last.end, lastLine: last.lastLine, children };
  parent.children.splice(parent.children.indexOf(first), children.length, group);
  for (const child of children) child.parent = group;
}

/** The node and all below it, in the order of the source. It enters only the nodes that `enters` accepts. */
export function nodesIn(
  node: SyntaxNode,
  enters: (node: SyntaxNode) => boolean = () => true,
  found: SyntaxNode[] = [],
): SyntaxNode[] {
  found.push(node);
  if (enters(node)) for (const child of node.children) nodesIn(child, enters, found);
  return found;
}

/** A word, a mark, a whole string or a piece of text. */
export const isToken = ({ role, children }: SyntaxNode): boolean =>
  role === 'string' || role === 'text' || children.length === 0;

export const isWord = (node: SyntaxNode): boolean =>
  node.role !== 'string' && node.role !== 'text' && /^[\p{L}\p{N}_$]/u.test(node.text) && isToken(node);

export const tokensIn = (node: SyntaxNode): SyntaxNode[] => nodesIn(node, (one) => !isToken(one)).filter(isToken);

export const fieldOf = (node: SyntaxNode | undefined, ...fields: string[]): SyntaxNode | undefined =>
  node?.children.find(({ field = '' }) => fields.includes(field));

export const isBlock = ({ role }: SyntaxNode): boolean => role === 'block' || role === 'case';

export const hasMembers = (node: SyntaxNode): boolean =>
  isBlock(node) || node.role === 'list' || node.role === 'arguments' || node.role === 'import';

/** A node's children without its separators, and without the brackets around its members. */
export function membersOf(node: SyntaxNode): SyntaxNode[] {
  const punctuation = hasMembers(node) ? /^[,;|()[\]{}]$/ : /^;$/;
  return node.children.filter(({ type, children }) => children.length > 0 || !punctuation.test(type));
}

/** The nodes that it lies in, innermost first. */
export function ancestorsOf(node: SyntaxNode): SyntaxNode[] {
  const ancestors = [];
  for (let at = node.parent; at; at = at.parent) ancestors.push(at);
  return ancestors;
}

/** What a call calls: `a.b` of `a.b(c)`. Where the grammar keeps the object apart, it is `b`. */
export const calleeOf = (call: SyntaxNode): SyntaxNode | undefined =>
  fieldOf(call, 'function', 'name', 'method', 'constructor', 'macro', 'type') ?? call.children[1];
