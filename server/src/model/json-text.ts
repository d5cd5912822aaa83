import { createScanner, parseTree, type Node } from 'jsonc-parser';

// jsonc-parser's own `modify` deletes the comments beside what it removes, and parts a comment from its line when it adds.

type Path = readonly (string | number)[];

const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);
const endOf = ({ offset, length }: Node): number => offset + length;
const lineStart = (text: string, at: number): number => text.lastIndexOf('\n', at - 1) + 1;
const marginAt = (text: string, at: number): string => /^[ \t]*/.exec(text.slice(lineStart(text, at)))?.[0] ?? '';

/** Of a key that is there twice, the last, which is the one that counts. */
function nodeAt(text: string, path: Path): Node | undefined {
  return path.reduce(
    (node, key) =>
      typeof key === 'number'
        ? node?.children?.[key]
        : node?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1],
    parseTree(text.replace(/^\uFEFF/, ' '), [], { allowTrailingComma: true }),
  );
}

function commaAfter(text: string, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Takes out a key or an item, with one comma, and its line if nothing else is on it. */
export function withoutMember(text: string, path: Path): string {
  const value = nodeAt(text, path);
  const member = value?.parent?.type === 'property' ? value.parent : value;
  if (!value || !member) return text;
  const { colonOffset: colon, children: [key] = [] } = member;
  const comments = key && colon ? text.slice(endOf(key), colon) + text.slice(colon + 1, value.offset) : '';
  const siblings = member.parent?.children ?? [];
  const own = commaAfter(text, member);
  const bare = own === undefined ? text : splice(text, own, own + 1);
  const rest = splice(bare, member.offset, endOf(member), comments.trim() && comments);
  const start = lineStart(rest, member.offset);
  const blank = /^[ \t]*\r?\n/.exec(rest.slice(start))?.[0] ?? '';
  const result = splice(rest, start, start + blank.length);
  const before = own === undefined ? commaAfter(text, siblings[siblings.indexOf(member) - 1]) : undefined;
  return before === undefined ? result : splice(result, before, before + 1);
}

/** Sets a key, or with -1 as the path's end adds an item. What is new goes last, on lines of its own. */
export function withMember(text: string, path: Path, value: unknown): string {
  const [key = -1, above] = [path.at(-1), path.slice(0, -1)];
  const parent = nodeAt(text, above);
  if (!parent) return withMember(text, above, typeof key === 'number' ? [value] : { [key]: value });
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const spelt = (margin: string): string => JSON.stringify(value, null, step).replaceAll('\n', eol + margin);
  const old = nodeAt(text, path);
  if (old) return splice(text, old.offset, endOf(old), spelt(marginAt(text, old.offset)));

  const outer = marginAt(text, parent.offset);
  const last = parent.children?.at(-1);
  const margin = last && lineStart(text, last.offset) > parent.offset ? marginAt(text, last.offset) : outer + step;
  const close = endOf(parent) - 1;
  const isOnOwnLine = text.slice(lineStart(text, close), close).trim() === '';
  const hasComma = commaAfter(text, last) !== undefined;
  const line = `${margin}${typeof key === 'string' ? `${JSON.stringify(key)}: ` : ''}${spelt(margin)}${hasComma ? ',' : ''}${eol}`;
  const result = isOnOwnLine
    ? splice(text, lineStart(text, close), lineStart(text, close), line)
    : splice(text, text.slice(0, close).trimEnd().length, close, eol + line + outer);
  return last && !hasComma ? splice(result, endOf(last), endOf(last), ',') : result;
}
