import { isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { messageOf } from './errors';
import type { Flaw, Span } from './span';

const MAX_ALIASES = 100;

export type YamlPath = readonly PropertyKey[];

export interface Yaml {
  data: Record<string, unknown>;
  flaws: Flaw[];
  /** The value at a path, or the nearest thing above it that exists. Keys match in any letter case. */
  spanOf(path: YamlPath): Span;
}

/** Reads a YAML mapping that starts `offset` characters into its file. */
export function parseYaml(source: string, offset = 0, schema: 'core' | 'failsafe' = 'core'): Yaml {
  const document = parseDocument(source, { schema, prettyErrors: false });
  const shift = (start: number, end: number): Span => ({ start: start + offset, end: end + offset });
  const flaws = document.errors.map(({ pos, message }): Flaw => ({ span: shift(...pos), message }));

  function spanOf(path: YamlPath): Span {
    let node: unknown = document.contents;
    let span = shift(0, 0);
    for (const step of path) {
      if (isMap(node)) node = node.items.find(({ key }) => isScalar(key) && sameKey(key.value, step))?.value;
      else node = isSeq(node) ? node.items[Number(step)] : undefined;
      if (!isNode(node) || !node.range) break;
      span = shift(node.range[0], node.range[1]);
    }
    return span;
  }

  let data: Record<string, unknown> = {};
  try {
    if (isMap(document.contents)) data = document.toJS({ maxAliasCount: MAX_ALIASES }) as Record<string, unknown>;
    else if (document.contents !== null)
      flaws.push({ span: shift(0, source.length), message: 'Expected `key: value` lines.' });
  } catch (error) {
    flaws.push({ span: shift(0, 0), message: messageOf(error) });
  }
  return { data, flaws, spanOf };
}

function sameKey(one: unknown, other: PropertyKey): boolean {
  return String(one).toLowerCase() === String(other).toLowerCase();
}

/** A mapping with its own keys in lower case; any other value as it is. */
export function lowerKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key.toLowerCase(), entry]));
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A mapping's value under a key in any letter case. */
export function entryOf(mapping: unknown, name: string): unknown {
  return isMapping(mapping) ? Object.entries(mapping).find(([key]) => sameKey(key, name))?.[1] : undefined;
}
