import { CompletionItemKind, type CompletionItem, type Position } from 'vscode-languageserver';
import { toJSONSchema } from 'zod';
import type { Context, Page } from '../lint/rule';
import { configSchema } from '../model/config-schema';
import { rangeOf, type Checked } from './checked';
import { AGENT_SHAPE, SPEC_SHAPE, type Shape } from './front-shapes';
import { yamlPlace } from './yaml-place';

const SHAPES: Partial<Record<Page['kind'], Shape>> = {
  spec: SPEC_SHAPE,
  agent: AGENT_SHAPE,
  'plain-agent': AGENT_SHAPE,
  config: toJSONSchema(configSchema) as Shape,
};
const PATH_KEYS = /^(files\.\w+|source|additive\.(edit|protect|register(\.file)?)|docs\.path)$/;

interface Offers {
  /** What has been typed, and is replaced. */
  word: string;
  items: CompletionItem[];
}

/** What lies directly in the folder that has been typed so far. */
async function pathsFor(word: string, { code, references }: Context): Promise<CompletionItem[]> {
  const [prefix = '', reference] = /^@([^/]+)\//.exec(word) ?? [];
  const tree = reference === undefined ? code : references.get(reference);
  const folder = word.slice(prefix.length, word.lastIndexOf('/') + 1);
  const names = new Set(word.includes('/') ? [] : [...references.keys()].map((name) => `@${name}/`));
  for (const path of (await tree?.list()) ?? []) {
    if (path.startsWith(folder)) names.add(prefix + path.slice(0, path.indexOf('/', folder.length) + 1 || undefined));
  }
  return [...names].map((label) => ({
    label,
    kind: label.endsWith('/') ? CompletionItemKind.Folder : CompletionItemKind.File,
  }));
}

/** A shape, its alternatives and, for a list, those of its entries. */
function variants(shape: Shape | undefined): Shape[] {
  return shape ? [shape, ...[...(shape.anyOf ?? []), ...(shape.oneOf ?? []), shape.items].flatMap(variants)] : [];
}

async function inYaml(before: string, root: Shape, context: Context): Promise<Offers> {
  const { keys, inValue, word } = yamlPlace(before);
  if (PATH_KEYS.test(keys.join('.'))) return { word, items: await pathsFor(word, context) };
  const shapes = keys.reduce(
    (parents, key) => parents.flatMap(({ properties }) => variants(properties?.[key])),
    [root],
  );
  const values = shapes
    .flatMap((shape) => shape.enum ?? shape.const ?? (shape.type === 'boolean' ? [true, false] : []))
    .map((value): CompletionItem => ({ label: String(value), kind: CompletionItemKind.EnumMember }));
  const names = shapes
    .flatMap(({ properties }) => (inValue ? [] : Object.entries(properties ?? {})))
    .map(([label, { description }]): CompletionItem => ({
      label,
      kind: CompletionItemKind.Property,
      documentation: description,
    }));
  return { word, items: [...new Map([...values, ...names].map((item) => [item.label, item])).values()] };
}

async function offersAt({ page, context }: Checked, offset: number): Promise<Offers | undefined> {
  const shape = SHAPES[page.kind];
  const before = page.text.slice(0, offset);
  if (shape && (page.kind === 'config' || offset < page.front.bodyStart)) return inYaml(before, shape, context);
  const pieces = before.slice(before.lastIndexOf('\n') + 1).split('`');
  const word = pieces.at(-1)?.split(' ').at(-1) ?? '';
  const inCode = pieces.length % 2 === 0 && page.kind !== 'check';
  return inCode ? { word, items: await pathsFor(word, context) } : undefined;
}

export async function completionsAt(checked: Checked, position: Position): Promise<CompletionItem[]> {
  const offset = checked.document.offsetAt(position);
  const { word = '', items = [] } = (await offersAt(checked, offset)) ?? {};
  const range = rangeOf(checked.document, { start: offset - word.length, end: offset });
  return items.map((item) => ({
    ...item,
    textEdit: { range, newText: item.kind === CompletionItemKind.Property ? `${item.label}: ` : item.label },
  }));
}
