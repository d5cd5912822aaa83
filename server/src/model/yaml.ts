import { Composer, isMap, isNode, isScalar, isSeq, Lexer, Parser, visit, type CST, type Document } from 'yaml';
import { messageOf } from '../system/errors';
import { LimitError } from './limits';
import { withNewlines } from './position';
import type { Flaw, Span } from './span';
import { maskValues, unquotedValues } from './yaml-repair';

const MAX_ALIASES = 100;
const MAX_DEPTH = 32;

export type YamlPath = readonly PropertyKey[];
type Schema = 'core' | 'failsafe';

/** Not valid YAML, but its meaning is plain, and it was read all the same. */
export interface ToleratedFlaw extends Flaw {
  kind: 'colon' | 'unquoted' | 'duplicate';
  /** Valid YAML to put in its place. */
  replacement?: string;
}

export interface Yaml {
  data: Record<string, unknown>;
  flaws: Flaw[];
  slips: ToleratedFlaw[];
  /** Whether a limit, and not a mistake, kept it from being read. */
  overLimit?: boolean;
  /** The value at a path, or the nearest thing above it that exists. Keys match in any letter case. */
  spanOf(path: YamlPath): Span;
  /** The key of that value, if the whole path exists. */
  keySpanOf(path: YamlPath): Span | undefined;
  /** The mark at which YAML dropped part of an unquoted value: `!` in `! grep x`, or `#` in `grep x #1`. */
  droppedMarkOf(path: YamlPath): '!' | '#' | undefined;
}

export function unreadYaml(flaws: Flaw[] = [], overLimit = false): Yaml {
  return {
    data: {},
    flaws,
    slips: [],
    overLimit,
    spanOf: () => ({ start: 0, end: 0 }),
    keySpanOf: () => undefined,
    droppedMarkOf: () => undefined,
  };
}

/** Reads a YAML mapping that starts `offset` characters into its file. Never throws. */
export function parseYaml(source: string, offset = 0, schema: Schema = 'core'): Yaml {
  const shift = (start: number, end: number): Span => ({ start: start + offset, end: end + offset });
  try {
    const { document, slips } = composeLeniently(withPlainSpaces(withNewlines(source)), schema);
    // Later errors mostly follow from the first.
    const flaws = document.errors.slice(0, 1).map(({ pos, message }) => ({
      span: shift(...pos),
      message: `This YAML cannot be read. ${message.replace(/\.?$/, '.')}`,
    }));
    const { contents } = document;
    const isEmpty = contents === null || (isScalar(contents) && contents.source === '');
    if (flaws.length === 0 && !isEmpty && !isMap(contents))
      flaws.push({ span: shift(contents.range[0], contents.range[1]), message: 'Expected `key: value` lines here.' });
    return {
      data: isMap(contents) ? (document.toJS({ maxAliasCount: MAX_ALIASES }) as Record<string, unknown>) : {},
      flaws,
      slips: slips.map((slip) => ({ ...slip, span: shift(slip.span.start, slip.span.end) })),
      spanOf: (path) => shift(...locatePath(contents, path).value),
      keySpanOf(path) {
        const { key } = locatePath(contents, path);
        return key && shift(...key);
      },
      droppedMarkOf: (path) => droppedMark(locatePath(contents, path).node),
    };
  } catch (error) {
    const expands = messageOf(error).startsWith('Excessive alias count');
    const cause = expands
      ? `Its aliases expand more than ${MAX_ALIASES} times. Write the values out.`
      : messageOf(error);
    const flaw = { span: shift(0, 0), message: `This YAML cannot be read. ${cause}` };
    return unreadYaml([flaw], expands || error instanceof LimitError);
  }
}

/** YAML pasted from a web page has no-break spaces in its indents and after its keys. Those within a value are kept. */
function withPlainSpaces(source: string): string {
  return source.replace(/^[- \u00a0]*(?:\w[\w-]*:[ \u00a0]+)?/gm, (lead) => lead.replaceAll('\u00a0', ' '));
}

function composeLeniently(source: string, schema: Schema): { document: Document.Parsed; slips: ToleratedFlaw[] } {
  let document = compose(source, schema);
  const unquoted =
    document.errors.length > 0 ? unquotedValues(source, (entry) => compose(entry, schema).errors.length > 0) : [];
  if (unquoted.length > 0) document = compose(maskValues(source, unquoted), schema);
  const values = new Map(unquoted.map(({ span, value }) => [span.start, value]));
  const slips: ToleratedFlaw[] = [...unquoted];
  visit(document, {
    Scalar(_, node) {
      node.value = values.get(node.range?.[0] ?? -1) ?? node.value;
    },
    Alias(_, node, above) {
      if (above.some((outer) => isNode(outer) && 'anchor' in outer && outer.anchor === node.source))
        throw new LimitError(`The alias \`*${node.source}\` holds itself. Write the value out.`);
    },
    Map(_, node) {
      const seen = new Set<string>();
      for (const { key } of node.items) {
        if (!isScalar(key) || !key.range) continue;
        const name = String(key.value);
        const message = `\`${name}\` is set twice. Keep one.`;
        if (seen.has(normalizeKey(name)))
          slips.push({ kind: 'duplicate', span: { start: key.range[0], end: key.range[1] }, message });
        seen.add(normalizeKey(name));
      }
    },
  });
  return { document, slips };
}

/** Takes the library's steps one by one, so that a limit stops it before it recurses. */
function compose(source: string, schema: Schema): Document.Parsed {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let aliases = 0;
  for (const lexeme of new Lexer().lex(source)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH + 2)
      throw new LimitError(`It is nested more than ${MAX_DEPTH} deep. Flatten it.`);
    if (/^\*\S+$/.test(lexeme) && ++aliases > MAX_ALIASES)
      throw new LimitError(`It has more than ${MAX_ALIASES} aliases. Write the values out.`);
  }
  tokens.push(...parser.end());
  // The library's own search for repeated keys is quadratic.
  const composer = new Composer({ schema, merge: true, uniqueKeys: false, logLevel: 'error' });
  const [document, ...others] = composer.compose(tokens, true, source.length);
  if (!document || others.some(({ contents }) => isMap(contents) || isSeq(contents)))
    throw new Error('It holds more than one document. Remove the `---` between them.');
  return document;
}

function locatePath(
  root: unknown,
  path: YamlPath,
): { value: [number, number]; key?: [number, number]; node?: unknown } {
  let node = root;
  let found: ReturnType<typeof locatePath> = { value: [0, 0] };
  for (const step of path) {
    // A bare value may stand for a list or a mapping.
    if (isScalar(node)) return { value: found.value };
    const pair = isMap(node)
      ? node.items.findLast(({ key }) => isScalar(key) && normalizeKey(key.value) === normalizeKey(step))
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const key = rangeOf(pair?.key);
    const value = rangeOf(node) ?? key;
    if (!value) return { value: found.key ?? found.value };
    found = { value, key, node };
  }
  return found;
}

/** A comment with a space after its `#` was meant as one. */
function droppedMark(node: unknown): '!' | '#' | undefined {
  if (!isScalar(node) || node.type !== 'PLAIN') return undefined;
  if (node.tag?.startsWith('!')) return '!';
  return /^\S/.test(node.comment ?? '') ? '#' : undefined;
}

function rangeOf(node: unknown): [number, number] | undefined {
  return isNode(node) && node.range && node.range[1] > node.range[0] ? [node.range[0], node.range[1]] : undefined;
}

/** `Human-Gate` is `human_gate`. */
function normalizeKey(key: unknown): string {
  return String(key).toLowerCase().replace(/[ -]/g, '_');
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A mapping's value under a key in any letter case. */
export function entryOf(mapping: unknown, name: string): unknown {
  if (!isMapping(mapping)) return undefined;
  if (Object.hasOwn(mapping, name)) return mapping[name];
  const key = Object.keys(mapping).findLast(
    (own) => own.length === name.length && normalizeKey(own) === normalizeKey(name),
  );
  return key === undefined ? undefined : mapping[key];
}

/** A mapping with its own keys in lower case; any other value as it is. */
export function lowerKeys(value: unknown): unknown {
  return isMapping(value)
    ? Object.fromEntries(Object.entries(value).map(([key, entry]) => [normalizeKey(key), entry]))
    : value;
}
