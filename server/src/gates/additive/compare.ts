import { hasMembers, isToken, membersOf, type SyntaxNode } from '../../languages/syntax';

/** Old code that is gone, moved or different, and the line of the new file where it was due. */
export interface Loss {
  lost: SyntaxNode;
  line: number;
}

/** How far to look for the new form of a member that gained something: past an import and a registration. */
const LOOKAHEAD = 3;

/** The statements and entries that `newRoot` gained, if all of `oldRoot` still stands in the same place. */
export function compare(oldRoot: SyntaxNode, newRoot: SyntaxNode, lookahead = LOOKAHEAD): SyntaxNode[] | Loss {
  const shapeOf = shapeNumbers();

  /** Undefined when they are not the same statement at all. */
  function compareNodes(before: SyntaxNode, after?: SyntaxNode): SyntaxNode[] | Loss | undefined {
    if (before.type !== after?.type) return undefined;
    if (shapeOf(before) === shapeOf(after)) return [];
    const [old, now] = [membersOf(before), membersOf(after)];
    if (hasMembers(before) && hasMembers(after)) return compareMembers(old, now, after.lastLine);
    if (isToken(before) || old.length !== now.length) return undefined;
    const results = old.map((part, index) => compareNodes(part, now[index]));
    return results.includes(undefined) ? undefined : (results.find(isLoss) ?? (results as SyntaxNode[][]).flat());
  }

  function compareMembers(old: SyntaxNode[], now: SyntaxNode[], lastLine: number): SyntaxNode[] | Loss {
    // For each shape, how many more of it are still to come in the new version than in the old.
    const surplus = new Map<number, number>();
    const count = (node: SyntaxNode, by: number): unknown =>
      surplus.set(shapeOf(node), (surplus.get(shapeOf(node)) ?? 0) + by);
    for (const node of old) count(node, -1);
    for (const node of now) count(node, 1);
    const additions: SyntaxNode[][] = [];
    let at = 0;
    for (const member of old) {
      const isSame = (node?: SyntaxNode): boolean => node !== undefined && shapeOf(node) === shapeOf(member);
      let match = at;
      if (isSame(now[at]) || (surplus.get(shapeOf(member)) ?? 0) >= 0) while (!isSame(now[match])) match++;
      else {
        const results = now.slice(at, at + lookahead).map((next) => compareNodes(member, next));
        const inner = results.find((result) => Array.isArray(result));
        if (!inner) return results.find(isLoss) ?? { lost: member, line: now[at]?.line ?? lastLine };
        match += results.indexOf(inner);
        additions.push(inner);
      }
      additions.push(now.slice(at, match));
      while (at <= match) count(now[at++] as SyntaxNode, -1);
      count(member, 1);
    }
    return [...additions.flat(), ...now.slice(at)].sort((a, b) => a.start - b.start);
  }

  return compareNodes(oldRoot, newRoot) ?? { lost: oldRoot, line: newRoot.line };
}

export const isLoss = (result: SyntaxNode[] | Loss | undefined): result is Loss => !!result && 'lost' in result;

/** Gives one number to nodes that differ only in layout and comments. */
function shapeNumbers(): (node: SyntaxNode) => number {
  const byShape = new Map<string, number>();
  const byNode = new Map<SyntaxNode, number>();
  return function shapeOf(node): number {
    const known = byNode.get(node);
    if (known !== undefined) return known;
    const content = isToken(node) && !hasMembers(node) ? `'${node.text.trim()}` : membersOf(node).map(shapeOf).join();
    const shape = `${node.type} ${content}`;
    const number = byShape.get(shape) ?? byShape.size;
    byShape.set(shape, number);
    byNode.set(node, number);
    return number;
  };
}
