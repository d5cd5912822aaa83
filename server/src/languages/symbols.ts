import { LANGUAGES, languageOf } from '.';
import { ancestorsOf, calleeOf, fieldOf, isWord, nodesIn, tokensIn } from './syntax';
import type { DefinitionRole, Syntax, SyntaxNode } from './syntax';

export interface Definition {
  /** With no `$` or `@` before it. */
  name: string;
  /** An interface, a trait or an enum is a `class`. A member of a class or of an object is a `method` or a `property`. */
  kind: DefinitionRole | 'method' | 'property';
  /** The name of the class, function or object that it is in. */
  container?: string;
  /** It lies in a function, and is no member. */
  isLocal: boolean;
  line: number;
  lastLine: number;
}

/** The name by which other code uses it. For a constructor, that is its class's. */
export const usedName = ({ name, container }: Definition): string =>
  /^(constructor|__construct|__init__)$/.test(name) ? (container ?? name) : name;

export interface Occurrence {
  /** A `reference` is any other use in code. */
  kind: 'definition' | 'call' | 'import' | 'string' | 'comment' | 'reference';
  line: number;
}

export interface Symbols {
  definitions: Definition[];
  /** Each place where the name stands as a whole word. */
  occurrencesOf(name: string): Occurrence[];
  /** False if the grammar could not read all of the file, so that a definition may be missing. */
  isComplete: boolean;
}

const DEFINING_ROLE = /^(class|type|function|constant|variable|assignment)$/;
/** The types that grammars give to a name, as opposed to the characters of a string around it. */
const NAME_TYPE = /identifier$|name$|^constant$|_variable$/;
const OWN_OBJECT = /^(\$?this|self)$/;

/** Undefined for a language with no grammar. Throws `Unreadable`. */
export async function symbolsOf(path: string, source: string): Promise<Symbols | undefined> {
  const language = languageOf(path, source);
  if (!LANGUAGES.includes(language)) return undefined;
  const syntax = await language.read(source);
  return {
    definitions: nodesIn(syntax.root).flatMap((node) => definitionAt(node) ?? []),
    occurrencesOf: (name) => occurrencesOf(name, syntax, source),
    isComplete: syntax.errors.length === 0,
  };
}

/** What a node defines or assigns to: `a` of `function a() {}`, and `a.b` of `a.b = c`. */
export function targetOf(node: SyntaxNode): SyntaxNode | undefined {
  if (!DEFINING_ROLE.test(node.role ?? '')) return undefined;
  const own = fieldOf(node, 'name', 'left', 'key', 'property') ?? fieldOf(fieldOf(node, 'arguments'), 'name');
  return own ?? (node.role === 'constant' ? node.children[0] : node.role === 'class' ? fieldOf(node, 'type') : own);
}

/** The tokens of the target, if the last is its name: not so in `a[0] = b` or `{ a, b } = c`. */
function nameTokensOf(node: SyntaxNode): SyntaxNode[] {
  const target = targetOf(node);
  const tokens = target ? tokensIn(target) : [];
  return /[\p{L}\p{N}_$?!'"]$/u.test(tokens.at(-1)?.text ?? '') ? tokens : [];
}

const nameOf = (node: SyntaxNode): string | undefined =>
  nameTokensOf(node)
    .at(-1)
    ?.text.replace(/^[$@'"]+|['"]$/g, '');

function definitionAt(node: SyntaxNode): Definition | undefined {
  const name = nameOf(node);
  if (!name) return undefined;
  const around = ancestorsOf(node);
  const [owner, ...path] = nameTokensOf(node).filter(isWord);
  const isOwn = path.length > 0 && OWN_OBJECT.test(owner?.text ?? '');
  const holder = around.find((one) => (isOwn ? one.role === 'class' : nameOf(one)));
  // Go names a method's type in its receiver: `func (s *Server) Run()`.
  const receiver = nodesIn(fieldOf(node, 'receiver') ?? { ...node, children: [] }).find(
    ({ field }) => field === 'type',
  );
  const object = path.length > 0 && !isOwn ? owner?.text : /\w+/.exec(receiver?.text ?? '')?.[0];
  const isMember = object !== undefined || (holder !== undefined && holder.role !== 'function');
  const isFunction = node.role === 'function' || fieldOf(node, 'value', 'right')?.role === 'function';
  const role = isFunction ? 'function' : node.role === 'assignment' ? 'variable' : (node.role as DefinitionRole);
  const kind = isMember && role === 'function' ? 'method' : isMember && role === 'variable' ? 'property' : role;
  const isLocal = !isMember && around.some((one) => one.role === 'function');
  const container = object ?? (holder && nameOf(holder));
  return { name, kind, container, isLocal, line: node.line, lastLine: node.lastLine };
}

function occurrencesOf(name: string, { root, comments }: Syntax, source: string): Occurrence[] {
  const leaves = [...nodesIn(root).filter(({ children }) => children.length === 0), ...comments];
  leaves.sort((a, b) => a.start - b.start);
  const word = new RegExp(
    `(?<![\\p{L}\\p{N}_])${name.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')}(?![\\p{L}\\p{N}_])`,
    'gu',
  );
  let at = 0;
  return [...source.matchAll(word)].map(({ index }) => {
    const last = index + name.length - 1;
    while ((leaves[at + 1]?.start ?? Infinity) <= last) at++;
    const leaf = leaves[at] ?? root;
    return { kind: kindOf(leaf), line: leaf.line + source.slice(leaf.start, index).split('\n').length - 1 };
  });
}

function kindOf(leaf: SyntaxNode): Occurrence['kind'] {
  const around = [leaf, ...ancestorsOf(leaf)];
  const isIn = (...roles: string[]): boolean => around.some(({ role = '' }) => roles.includes(role));
  const endsHere = (node?: SyntaxNode): boolean =>
    node !== undefined && node.start <= leaf.start && node.end === leaf.end;
  if (isIn('comment')) return 'comment';
  if (isIn('import')) return 'import';
  if (around.some((node) => around.includes(nameTokensOf(node).at(-1) as SyntaxNode))) return 'definition';
  if (around.some((node) => node.role === 'call' && endsHere(calleeOf(node)))) return 'call';
  return isIn('string', 'text') && !NAME_TYPE.test(leaf.type) ? 'string' : 'reference';
}
