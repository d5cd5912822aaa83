import type { Find, FindTest } from '../command/stage';
import { childrenOf, locate, nameOf, type Place, type Roots } from '../files/places';
import { wildcard } from '../files/wildcard';
import type { Output } from './output';

const LETTERS = { file: 'f', folder: 'd', nested: 'd', link: 'l' };

/** Why no file at all could pass this test. */
function flawOf(test: FindTest, starts: readonly string[]): string | undefined {
  if (test.kind === 'name' || test.kind === 'path') {
    if (/\||\{.*,.*\}|^\^|^\.\*.|\$$/.test(test.glob) && !/^\.\*\w*\.?\w*$/.test(test.glob))
      return `find reads ${test.glob} as a wildcard, which has no braces, bars or anchors. Join several -name with -o.`;
    if (test.glob === '' || test.glob.endsWith('/')) return `No name fits "${test.glob}". Correct it.`;
    if (test.kind === 'name') return test.glob.includes('/') ? 'No name holds a slash. Use -path.' : undefined;
    const lead = (/^[^*?[\\]*/.exec(test.glob)?.[0] ?? '').toLowerCase();
    const fits = (start: string): boolean =>
      lead.startsWith(start) || (lead.length < test.glob.length && start.startsWith(lead));
    if (starts.some((start) => fits(start.toLowerCase()))) return undefined;
    return `Each path starts with ${starts.join(' or ')}, so none fits ${test.glob}. Start it so, or with *.`;
  }
  if (test.kind !== 'and' && test.kind !== 'or') return undefined;
  const endings = test.parts.flatMap((part) =>
    part.kind === 'name' ? (/[^*?\]]*$/.exec(part.glob.toLowerCase()) ?? []) : [],
  );
  if (
    test.kind === 'and' &&
    endings.some((one) => endings.some((other) => !one.endsWith(other) && !other.endsWith(one)))
  )
    return 'No name fits both of its -name tests. Join them with -o.';
  return test.parts.map((part) => flawOf(part, starts)).find(Boolean);
}

export function runFind(find: Find, roots: Roots, output: Output): void {
  const shapes = new Map<FindTest, RegExp>();
  let pruned: Place | undefined;
  let inside = 0;

  function passes(test: FindTest, place: Place): boolean {
    switch (test.kind) {
      case 'name':
      case 'path': {
        const shape = shapes.get(test) ?? wildcard(test.glob, test);
        shapes.set(test, shape);
        return shape.test(test.kind === 'name' ? nameOf(place) : place.label);
      }
      case 'type':
        return test.letters.includes(LETTERS[place.kind]);
      case 'and':
        return test.parts.every((part) => passes(part, place));
      case 'or':
        return test.parts.some((part) => passes(part, place));
      case 'not':
        return !test.parts.some((part) => passes(part, place));
      case 'prune':
        pruned = place;
        return true;
      case 'print':
        output.print(place.label);
        return true;
    }
  }

  function visit(place: Place, depth: number): void {
    if (depth >= find.minDepth) {
      if (depth > 0 || place.kind !== 'folder') inside++;
      passes(find.test, place);
    }
    if (place.kind !== 'folder' || pruned === place || depth >= find.maxDepth) return;
    for (const child of childrenOf(place)) visit(child, depth + 1);
  }

  for (const path of find.paths) visit(locate(roots, path), 0);
  output.doubt = inside === 0 ? 'It looks at no file. Correct its depth or its -prune.' : flawOf(find.test, find.paths);
}
