import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { checkDepth, isBlock, nodeMaker, Unreadable } from './syntax';
import type { NodeMaker, Role, Syntax, SyntaxNode } from './syntax';

/** How to reshape a type of node, so that a change to one statement changes one node. */
type Reshaping =
  /** Its children stand in its place. */
  | 'inline'
  /** One token, whatever it holds. */
  | 'token'
  /** One `text` node for each of its lines. */
  | 'lines'
  /** A decorator or attribute that stands before a statement becomes a part of it. */
  | 'prefix'
  | 'dropped';

export interface Grammar {
  /** A file of @vscode/tree-sitter-wasm. The build ships each one that a module of this folder names. */
  file: string;
  /** The grammar's node types that have each role, separated by spaces. */
  types: Partial<Record<Role | Reshaping, string>>;
  /** The role of a node whose type does not tell it. */
  roleOf?(node: SyntaxNode): Role | undefined;
}

/** Grammars nest `a + b + c` and `A | B | C` to the left. Each becomes one node. */
const CHAIN = /^(binary(_expression|_operator)?|union_type)$/;
const CLOSES_BLOCK = /^(\}|end\w*)$/;

const CHUNK = 1024;
/** A look at the CPU clock is a system call. */
const STEPS_PER_LOOK = 8;

const require = createRequire(import.meta.url);
const shipped = (file: string): string => join(dirname(require.resolve('#manifest')), 'dist', 'tree-sitter', file);

/** Gives a parser for a grammar's file. */
let runtime: Promise<(file: string) => Promise<TreeSitter.Parser>> | undefined;

async function startRuntime(): NonNullable<typeof runtime> {
  delete require.cache[shipped('tree-sitter.cjs')];
  const { Language, Parser } = require(shipped('tree-sitter.cjs')) as typeof TreeSitter;
  await Parser.init();
  const languages: Record<string, Promise<TreeSitter.Language>> = {};
  return async (file) => new Parser().setLanguage(await (languages[file] ??= Language.load(shipped(file))));
}

/** A reader of source code. It loads its grammar on first use. */
export function treeSitter(grammar: Grammar): (source: string) => Promise<Syntax> {
  return async (source) => {
    const tree = parse(await (await (runtime ??= startRuntime()))(grammar.file), source);
    if (!tree) throw new Unreadable('it has too many syntax errors', 1);
    const cursor = tree.walk();
    try {
      const syntax = copyTree(cursor, nodeMaker(source), grammar);
      // A missing token that the grammar hides has no node.
      if (tree.rootNode.hasError && syntax.errors.length === 0) syntax.errors.push(syntax.root);
      return syntax;
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}

/**
 * Recovery from syntax errors can take quadratic time, and goes back over the source again and again. Valid code takes
 * about one read for 500 characters, and a microsecond for each.
 */
function parse(parser: TreeSitter.Parser, source: string): TreeSitter.Tree | undefined {
  let reads = 1000 + source.length / 200;
  const read = (index: number): string => (--reads < 0 ? '' : source.slice(index, index + CHUNK));
  const deadline = process.cpuUsage().user + 2_000_000 + 10 * source.length;
  let steps = 0;
  const isLate = (): boolean => ++steps % STEPS_PER_LOOK === 0 && process.cpuUsage().user > deadline;
  try {
    const tree = parser.parse(read, null, { progressCallback: isLate });
    parser.delete();
    if (reads >= 0) return tree ?? undefined;
    tree?.delete();
  } catch {
    // Thousands of errors can overflow WebAssembly's stack, after which its memory is corrupt.
    runtime = undefined;
  }
  return undefined;
}

/** Copies the tree out of WebAssembly's memory, which no garbage collector frees. */
function copyTree(cursor: TreeSitter.TreeCursor, make: NodeMaker, grammar: Grammar): Syntax {
  const table = Object.entries(grammar.types).flatMap(([role, types]) => types.split(/\s+/).map((t) => [t, role]));
  const roles = new Map(table as [string, Role | Reshaping][]).set('ERROR', 'block');
  const syntax: Syntax = { root: make('file', 0, cursor.endIndex, 'block'), comments: [], errors: [] };
  if (cursor.nodeType === 'ERROR') syntax.errors.push(syntax.root);

  function copyChildren(parent: SyntaxNode, depth: number): void {
    checkDepth(depth, parent);
    let inlined = 0;
    for (let more = cursor.gotoFirstChild(); more;) {
      const type = cursor.nodeType;
      // A keyword may have the name of a type, as `class` has.
      const role = roles.has(type) && cursor.nodeIsNamed ? roles.get(type) : undefined;
      const isChain = type === parent.type && parent.children.length === 0 && CHAIN.test(type);
      if ((role === 'inline' || isChain) && cursor.gotoFirstChild()) {
        inlined++;
        continue;
      }
      if (role !== 'dropped' && role !== 'inline') copyNode(type, role, parent, depth);
      while (!(more = cursor.gotoNextSibling()) && cursor.gotoParent() && inlined > 0) inlined--;
    }
  }

  function copyNode(
    type: string,
    role: Role | 'token' | 'lines' | 'prefix' | undefined,
    parent: SyntaxNode,
    depth: number,
  ): void {
    const takesPrefix = isBlock(parent) && role !== 'comment' && role !== 'prefix';
    const lastOther = takesPrefix && parent.children.findLastIndex((child) => roles.get(child.type) !== 'prefix');
    const prefix = lastOther === false ? [] : parent.children.splice(lastOther + 1);
    const node = make(type, prefix[0]?.start ?? cursor.startIndex, cursor.endIndex, undefined, prefix);
    if (type === 'ERROR' || (node.text === '' && cursor.nodeIsMissing)) syntax.errors.push(node);
    if (role === 'lines') {
      for (const { 0: line, index } of node.text.matchAll(/\S(.*\S)?/g))
        append(parent, make(type, node.start + index, node.start + index + line.length, 'text'));
      return;
    }
    node.field = cursor.currentFieldName ?? undefined;
    node.parent = parent;
    if (role !== 'token' && role !== 'prefix') node.role = role;
    if (role !== 'token' && role !== 'comment') copyChildren(node, depth + 1);
    node.role = grammar.roleOf?.(node) ?? node.role;
    if (node.role === 'comment') syntax.comments.push(node);
    else if (node.role || node.text.trim()) append(parent, node);
  }

  copyChildren(syntax.root, 0);
  return syntax;
}

/** Grammars put text that ends a block with no closing bracket, as in `if (a): ?>text<?php endif`, after that block. */
function append(parent: SyntaxNode, node: SyntaxNode): void {
  node.parent = parent;
  for (let last = parent.children.at(-1); node.role === 'text' && last; last = last.children.at(-1)) {
    if (last.children.slice(-2).some(({ type }) => CLOSES_BLOCK.test(type))) break;
    if (isBlock(last)) node.parent = last;
  }
  node.parent.children.push(node);
}
