import { isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseAllDocuments } from 'yaml';
import { groupOf, MAX_DEPTH, unitOf, Unreadable, type Part, type Unit } from './syntax';
import type { Token } from './tokens';

/** One unit for each YAML document. */
export function yamlUnits(source: string): Unit[] {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;

  function partsOf(node: unknown): Part[] {
    if (isPair(node)) {
      const key = partsOf(node.key);
      const line = key[0]?.line ?? 1;
      return [...key, { kind: 'mark', text: ':', line, lastLine: line, column: 0 }, ...partsOf(node.value)];
    }
    if (!isNode(node)) return [];
    const [start, end] = node.range ?? [0, 0];
    const place = { line: lineAt(start), lastLine: lineAt(Math.max(start, end - 1)) };
    const label = `${node.tag ?? ''}${'anchor' in node ? (node.anchor ?? '') : ''}`;
    if (isMap(node) || isSeq(node)) {
      const units = node.items.map((item) => unitOf(partsOf(item)));
      return [{ ...place, kind: 'list', text: `${label}${isMap(node) ? '{' : '['}`, units }];
    }
    if (isScalar(node) && start === end) return [{ ...place, kind: 'list', text: '', units: [] }];
    const text = isScalar(node) ? JSON.stringify(node.value) : source.slice(start, end);
    return [{ ...place, kind: 'string', text: `${label}${text}`, column: 0 }];
  }

  return parseAllDocuments(source, { lineCounter, uniqueKeys: false, prettyErrors: false }).map(
    ({ errors, contents }) => {
      if (errors[0]) throw new Unreadable(errors[0].message, lineAt(errors[0].pos[0]));
      return unitOf(partsOf(contents));
    },
  );
}

/** Tags and lines of text, with each element folded into one unit. A tag that is never closed stands alone. */
export function elementsOf(tokens: readonly Token[]): Unit[] {
  const units: Unit[] = [];
  const open = new Map<string, { at: number; token: Token }[]>();
  const depths = new WeakMap<Unit, number>();
  for (const token of tokens) {
    const [, closes, name = ''] = /^<(\/?)([\w:.-]+)/.exec(token.text) ?? [];
    const start = closes ? open.get(name)?.pop() : undefined;
    if (start && units[start.at]?.parts[0] === start.token) {
      const [, ...inside] = units.splice(start.at);
      const depth = inside.reduce((most, unit) => Math.max(most, depths.get(unit) ?? 0), 0) + 1;
      if (depth > MAX_DEPTH) throw new Unreadable(`it nests more than ${MAX_DEPTH} deep`, token.line);
      const element = unitOf([start.token, groupOf('list', inside, token.line), token]);
      depths.set(element, depth);
      units.push(element);
      continue;
    }
    if (name && !closes && !token.text.endsWith('/>')) {
      if (!open.has(name)) open.set(name, []);
      open.get(name)?.push({ at: units.length, token });
    }
    units.push(unitOf([token]));
  }
  return units;
}
