import type { Guard } from '../../engine/guards';
import type { Mutation } from '../../languages/mutation';
import { ancestorsOf, isToken, type SyntaxNode } from '../../languages/syntax';
import type { UnprovedLine } from '../../record/verdict';

/** A file's tokens that bear on what it does, and those of them that are in the hunk. */
export interface Side {
  file: SyntaxNode[];
  hunk: SyntaxNode[];
  /** Those of the hunk that the other side lacks. */
  own: SyntaxNode[];
}

/** A part of the source. */
export interface Span {
  start: number;
  end: number;
}

/** Lines of the new text, and the text that they replace. */
export interface Hunk extends Span {
  lines: number[];
  removed: string;
  before: Side;
  after: Side;
}

/** A source file of the change, as faults see it. */
export interface ChangedCode {
  path: string;
  source: string;
  /** Where it differs from the base's text. A new file has none. */
  hunks: Hunk[];
  mutation: Mutation;
  /** The nodes that start on a changed line and are worth a fault, in the order of the source. */
  nodes: SyntaxNode[];
  /** The security guards among those. */
  guards: Guard[];
  /** Gives a text the file's own encoding. */
  encode(text: string): Buffer;
}

/** One small fault: `text` in the place of the source from `start` to `end`. */
export interface Edit extends Span {
  line: number;
  text: string;
  /** For a person, to stand before "every test still passes": "with `>=` as `>`". */
  words: string;
  /** The code by which to tell whether the change wrote this. By default it is what the edit replaces. */
  about?: Span;
  isMinor?: boolean;
}

/** One kind of fault. */
export interface Fault {
  kind: Exclude<UnprovedLine['kind'], 'not-run'>;
  edits(code: ChangedCode): Edit[] | Promise<Edit[]>;
}

export interface Mutant extends Edit {
  kind: Fault['kind'];
  code: ChangedCode;
}

const LONGEST_QUOTE = 60;

const flattened = (code: string): string => code.trim().replace(/\s+/g, ' ').replaceAll('`', "'");

/** Whether it can be quoted whole. */
export const isShort = (code: string): boolean => flattened(code).length <= LONGEST_QUOTE;

/** Code as a message quotes it: on one line, and without its middle if it is long. */
export function quote(code: string): string {
  const [flat, half] = [flattened(code), LONGEST_QUOTE / 2];
  return `\`${isShort(code) ? flat : `${flat.slice(0, half)}…${flat.slice(1 - half)}`}\``;
}

/** Says which token is meant, where its line has it twice. */
function placeOf(token: SyntaxNode): string {
  const holders = ancestorsOf(token);
  const { text = '', start = 0 } = holders.at(-1) ?? {};
  const at = token.start - start;
  const line = text.slice(text.lastIndexOf('\n', at) + 1, text.indexOf('\n', at) + 1 || undefined);
  const twins = line.match(/'[^']*'|"[^"]*"|[\w.]+|[<>=*/+-]+/g)?.filter((one) => one === token.text) ?? [];
  const holder = holders.find(({ type, role }) => role !== 'arguments' && !type.startsWith('unary'));
  return twins.length > 1 && holder ? ` in ${quote(holder.text)}` : '';
}

export function replaced(node: SyntaxNode, text: string, words?: string): Edit {
  const { line, start, end, parent } = node;
  const about = isToken(node) ? parent : node;
  return {
    line,
    start,
    end,
    text,
    about,
    words: words ?? `with ${quote(node.text)} as ${quote(text)}${placeOf(node)}`,
  };
}

export const isOfType = ({ type }: SyntaxNode, types: string): boolean => types.split(/\s+/).includes(type);

/** The operators among the nodes that `swaps` has a replacement for, each replaced. */
export function swappedOperators(nodes: SyntaxNode[], swaps: ReadonlyMap<string, string>): Edit[] {
  return nodes.flatMap((node) => {
    const swap = swaps.get(node.type);
    return swap && /binary|comparison/.test(node.parent?.type ?? '') ? replaced(node, swap) : [];
  });
}

/** The source with these edits, none of which overlaps another. */
export function applied(source: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((one, other) => other.start - one.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), source);
}

/** Whether a node is the operator `&&` or `||`, in any language's spelling. */
export const joins = ({ type }: SyntaxNode): boolean => /^(&&|\|\||and|or)$/.test(type);

/** By path, the files with these faults in. */
export function overlayOf(mutants: readonly Mutant[]): Map<string, Buffer> {
  const textOf = (code: ChangedCode): string =>
    applied(
      code.source,
      mutants.filter((one) => one.code === code),
    );
  return new Map([...new Set(mutants.map(({ code }) => code))].map((code) => [code.path, code.encode(textOf(code))]));
}
