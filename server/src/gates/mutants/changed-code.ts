import { isUtf8 } from 'node:buffer';
import type { Subject } from '../../engine/gate';
import { languageOf } from '../../languages';
import { nodesIn, Unreadable, type SyntaxNode } from '../../languages/syntax';
import { decodeSource, encodingOf, rewriteLike } from '../../system/read-text';
import { changedLines } from '../reach/changed-lines';
import { listOf } from '../wording';
import { withoutBlunt, withoutRepeats } from './blunt';
import { FAULTS } from './faults';
import { hunksOf } from './hunks';
import type { ChangedCode, Mutant } from './mutant';
import { ranked } from './ranking';
import { onlyRestyles } from './tidying';
import { isWorthless, isWorthlessFile } from './worthless';

/** The most faults that are tried on one line. */
const MOST_TRIES = 8;
const PROSE_OR_SETTINGS = /\.(md|mdx|rst|txt|adoc|lock|sum|mod|svg)$|(^|\/)[^./]+$/i;

/** A changed line with code that a test could hold. */
export interface ChangedLine {
  file: string;
  line: number;
  /** In the order in which they are tried. */
  mutants: Mutant[];
}

async function codeOf(
  { head, base, guards }: Subject,
  path: string,
  lines: number[],
): Promise<ChangedCode | 'no-reader' | undefined> {
  const [bytes = Buffer.alloc(0), before] = await Promise.all([head.read(path), base.read(path)]);
  // As Latin-1, the bytes of any older encoding come back as they were.
  const isUnicode = isUtf8(bytes) || encodingOf(bytes) !== 'utf-8';
  const decode = (some: Buffer): string => (isUnicode ? decodeSource(some) : some.toString('latin1'));
  const encode = (text: string): Buffer => (isUnicode ? rewriteLike(bytes, text) : Buffer.from(text, 'latin1'));
  const source = decode(bytes);
  if (isWorthlessFile(path, source)) return undefined;
  const { mutation, read, holds } = languageOf(path, source);
  if (!mutation) return holds === 'data' || PROSE_OR_SETTINGS.test(path) ? undefined : 'no-reader';
  try {
    const { root } = await read(source);
    const old = before && decode(before);
    const changed = new Set(lines);
    const hunks = await hunksOf({ path, source, old, mutation }, root);
    for (const line of hunks.filter(onlyRestyles).flatMap((hunk) => hunk.lines)) changed.delete(line);
    const isWorthy = (node: SyntaxNode): boolean => node.type !== 'ERROR' && !isWorthless(node, mutation);
    const nodes = nodesIn(root, isWorthy).filter((node) => changed.has(node.line) && node !== root && isWorthy(node));
    return { path, source, hunks, mutation, nodes: withCode(nodes), guards: guards?.among(nodes, path) ?? [], encode };
  } catch (error) {
    if (error instanceof Unreadable) return 'no-reader';
    throw error;
  }
}

/** Leaves out the lines that hold nothing but brackets, and a block that starts with what was left out. */
function withCode(nodes: SyntaxNode[]): SyntaxNode[] {
  const says = ({ children, role, text }: SyntaxNode): boolean =>
    role === 'string' ||
    (children.length === 0 && /[\p{L}\p{N}]/u.test(text) && !/^(else|try|finally|export)$/.test(text));
  const lines = new Set(nodes.filter(says).map(({ line }) => line));
  return nodes.filter(({ line }) => lines.has(line));
}

async function linesOf(code: ChangedCode): Promise<ChangedLine[]> {
  const lines = new Map(code.nodes.map(({ line }) => [line, [] as Mutant[]]));
  const all: Mutant[] = [];
  for (const fault of FAULTS) for (const edit of await fault.edits(code)) all.push({ ...edit, kind: fault.kind, code });
  const placed = all.filter(({ line }) => lines.has(line));
  for (const mutant of withoutRepeats(withoutBlunt(ranked(placed, code)), code)) lines.get(mutant.line)?.push(mutant);
  return [...lines].map(([line, mutants]) => ({ file: code.path, line, mutants: mutants.slice(0, MOST_TRIES) }));
}

/** The changed lines that are worth a test, each with its faults. */
export async function changedCode(subject: Subject): Promise<{ lines: ChangedLine[]; notJudged: string[] }> {
  const lines: ChangedLine[] = [];
  const unread: string[] = [];
  for (const [path, numbers] of await changedLines(subject)) {
    const code = await codeOf(subject, path, numbers);
    if (code === 'no-reader') unread.push(path);
    else if (code) for (const line of await linesOf(code)) lines.push(line);
  }
  const notJudged = unread.length > 0 ? [`There is no reader that can put faults into ${listOf(unread)}.`] : [];
  return { lines, notJudged };
}
