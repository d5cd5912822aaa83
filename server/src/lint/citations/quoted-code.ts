import { looksLikeSymbol, partsOf } from '../references/mentions';
import { definitionOf } from '../references/definitions';
import { definitionsIn, occurrencesIn } from '../references/occurrences';
import { distance, locate, type Lines } from './locate';
import type { CitedFile } from './resolve';

/** Up to this many lines off, a reader still finds the code. */
export const NEAR = 5;

export const nearestTo = (cited: Lines, places: readonly Lines[]): Lines | undefined =>
  places.reduce<Lines | undefined>(
    (best, place) => (best && distance(best, cited) <= distance(place, cited) ? best : place),
    undefined,
  );

/** The nearest place where the quote stands. A name also stands for the whole of its definition. */
export async function placeOfQuote(
  quote: string,
  cited: Lines,
  { tree, path, lines }: CitedFile,
): Promise<Lines | undefined> {
  const name = /^[\w$:.#>\\-]+(?:\([^()]*\))?$/.test(quote) ? partsOf(quote).at(-1) : undefined;
  const exact = locate(quote, lines);
  // A call's arguments are often told, not quoted.
  const places =
    name && looksLikeSymbol(quote) && !/['"\d]/.test(quote.replace(/^[^(]*/, ''))
      ? [...exact, ...locate(name, lines)]
      : exact;
  const place = nearestTo(cited, places);
  if (!name || !place || distance(place, cited) === 0) return place;
  const definitions = await definitionsIn(tree, path);
  const bodies = definitions
    ? definitions.filter((one) => one.name === name).map(({ line, lastLine }) => ({ from: line, to: lastLine }))
    : places.map(({ from }) => ({ from, to: endByIndent(lines, from) }));
  const body = nearestTo(cited, bodies);
  if (body && distance(body, cited) === 0) return body;
  return body && definitions && distance(place, cited) > NEAR ? body : place;
}

/** The function that the cited lines lie in, if the function `name` calls it. */
export async function calleeAt(name: string, cited: Lines, { tree, path }: CitedFile): Promise<string | undefined> {
  const callee = (await definitionsIn(tree, path))?.find(
    ({ kind, line, lastLine }) => /function|method/.test(kind) && cited.from >= line - 1 && cited.to <= lastLine + 1,
  );
  const home = callee && cited.from < cited.to ? await definitionOf(tree, name) : undefined;
  if (!callee || !home) return undefined;
  const caller = (await definitionsIn(tree, home.path))?.find((one) => one.name === name);
  const calls = (await occurrencesIn(tree, home.path, callee.name)).filter(({ kind }) => kind === 'call');
  return calls.some(({ line }) => caller && line >= caller.line && line <= caller.lastLine) ? callee.name : undefined;
}

/** Where a block that opens at this line ends, for a language with no grammar. */
function endByIndent(lines: readonly string[], from: number): number {
  const indent = lines[from - 1]?.search(/\S/) ?? 0;
  let to = from;
  while (to < lines.length && (!/\w/.test(lines[to] ?? '') || (lines[to] ?? '').search(/\S/) > indent)) to++;
  return to;
}

/** Whether the lines hold every word of the quote, which then tells the code in its own way. */
export function holdsWordsOf(quote: string, { from, to }: Lines, lines: readonly string[]): boolean {
  const near = new Set(
    lines
      .slice(Math.max(0, from - 1 - NEAR), to + NEAR)
      .join('\n')
      .match(/\w+/g),
  );
  const words = quote.match(/\w+/g) ?? [];
  return words.length > 1 && words.every((word) => near.has(word));
}

/** Whether the quote is a call such as `circle(12)`, where the cited lines have `circle(RADIUS)`. */
export function givesValuesOfConstants(quote: string, { from, to }: Lines, lines: readonly string[]): boolean {
  const callee = /(\w+)\([\d.,\s-]+\)$/.exec(quote)?.[1];
  const near = lines.slice(Math.max(0, from - 1 - NEAR), to + NEAR).join('\n');
  return callee !== undefined && new RegExp(String.raw`\b${callee}\(\s*[A-Za-z_$]`).test(near);
}
