import type { Language } from '../language';
import { ancestorsOf, fieldOf, nodesIn, Unreadable, type SyntaxNode } from '../syntax';
import type { Insertion, Probing, ProbeTarget } from './probe';

export interface Probe {
  id: number;
  inFunction: boolean;
}

export interface ProbedSource {
  text: string;
  /** Fires when the file loads. */
  load: Probe;
  /** For each wanted line that holds code, the probes of which one fires when any of that code runs. */
  byLine: Map<number, Probe[]>;
  /** The probes that show more than loading: in a function, in a branch of a script, or where a script prints. */
  work: Set<number>;
}

const PUNCTUATION = /^[\s()[\]{},;]*$/;

/**
 * The source with probes for these lines, numbered by `nextId`. Undefined where the language has no probes, or the
 * grammar cannot read all of the source.
 */
export async function insertProbes(
  { read, probing }: Language,
  source: string,
  lines: readonly number[],
  target: ProbeTarget,
  nextId: () => number,
): Promise<ProbedSource | undefined> {
  if (!probing) return undefined;
  let root: SyntaxNode;
  try {
    const syntax = await read(source);
    if (syntax.errors.length > 0) return undefined;
    root = syntax.root;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }

  const load = { id: nextId(), inFunction: false };
  const probes = new Map<SyntaxNode, Probe>();
  const byLine = new Map<number, Probe[]>();
  for (const [line, sites] of sitesByLine(root, new Set(lines), probing, source)) {
    for (const site of sites)
      if (!probes.has(site)) probes.set(site, site === root ? load : { id: nextId(), inFunction: isInFunction(site) });
    byLine.set(
      line,
      [...sites].flatMap((site) => probes.get(site) ?? []),
    );
  }

  // Where several meet, an inner node ends before an outer one, and all end before the next node starts.
  const [starts, ends]: [Insertion[], Insertion[]] = [[], []];
  for (const node of nodesIn(root)) {
    const probe = node !== root && probes.get(node);
    if (!probe) continue;
    const [before = '', after = ''] = probing.wrap(node, probing.call(probe.id, target), source) ?? [];
    starts.push({ at: node.start, text: before });
    ends.push({ at: endOfCode(node), text: after });
  }
  const work = new Set([...probes].filter(([site]) => doesWork(site, probing, source)).map(([, { id }]) => id));
  // Text outside of the code is printed by loading the file.
  if (nodesIn(root).some((node) => node.role === 'text' && byLine.has(node.line) && !isInFunction(node)))
    work.add(load.id);
  const installed = probing.install(root, probing.call(load.id, target), target, source);
  return { text: withInsertions(source, [...ends.reverse(), ...installed, ...starts]), load, byLine, work };
}

/** A statement with no `;` may take in the comment that follows it. */
function endOfCode(node: SyntaxNode): number {
  const last = node.children.at(-1);
  return last && node.role !== 'string' ? endOfCode(last) : node.end;
}

const isInFunction = (node: SyntaxNode): boolean => ancestorsOf(node).some(({ role }) => role === 'function');

function doesWork(site: SyntaxNode, probing: Probing, source: string): boolean {
  if (!site.parent) return false;
  if (isInFunction(site) || probing.prints?.test(site.text)) return true;
  const isInBranch = ancestorsOf(site).some((outer) => probing.wrap(outer, '', source));
  return isInBranch && !nodesIn(site).some(({ role }) => role === 'import');
}

/** The innermost nodes that take a probe, around the code of each line. The root stands for the file's loading. */
function sitesByLine(
  root: SyntaxNode,
  wanted: ReadonlySet<number>,
  probing: Probing,
  source: string,
): Map<number, Set<SyntaxNode>> {
  const found = new Map<number, Set<SyntaxNode>>();
  const isSite = (node: SyntaxNode): boolean => probing.wrap(node, '', source) !== undefined;
  const isInert = (node: SyntaxNode): boolean =>
    [node, fieldOf(node, 'declaration')].some((one) => one && probing.inert?.test(one.type));

  /** A function's own lines, such as its parameters, run when its first statement does. */
  function entryOf(node: SyntaxNode): SyntaxNode[] {
    const body = node.role === 'function' ? fieldOf(node, 'body') : undefined;
    const first = body && (isSite(body) ? body : body.children.find(isSite));
    return first ? [first] : [];
  }

  function visit(node: SyntaxNode, around: SyntaxNode[]): void {
    if (isInert(node)) return;
    const sites = [...(isSite(node) ? [node] : around), ...entryOf(node)];
    for (const child of node.children) visit(child, sites);
    const isCode = node.role === 'string' || (node.children.length === 0 && !PUNCTUATION.test(node.text));
    for (let line = node.line; isCode && line <= node.lastLine; line++)
      if (wanted.has(line)) found.set(line, new Set([...(found.get(line) ?? []), ...sites]));
  }

  if (wanted.size > 0) for (const child of root.children) visit(child, [root]);
  return found;
}

function withInsertions(source: string, insertions: Insertion[]): string {
  let [text, from] = ['', 0];
  for (const { at, text: inserted } of insertions.toSorted((a, b) => a.at - b.at)) {
    text += source.slice(from, at) + inserted;
    from = at;
  }
  return text + source.slice(from);
}
