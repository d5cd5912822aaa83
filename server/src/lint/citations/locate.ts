export interface Lines {
  from: number;
  to: number;
}

/** Words and marks, each with a space on both sides, so that layout and the style of quotation marks do not count. */
const spaced = (code: string): string =>
  (code.replaceAll('"', "'").match(/[\p{L}\d_]+|\S/gu) ?? []).map((token) => `${token} `).join('');

/** How far apart the pieces around an ellipsis may lie. */
const LONGEST_GAP = 600;

/** The ways in which a quote may stand in the code, each as pieces that follow one another. */
function readings(quote: string): string[][] {
  const whole = quote.replace(/[;,]$/, '');
  const pieces = (text: string): string[] =>
    text
      .split(/\.{3}|…|(?<=\()(?=\))/)
      .map((piece) => ` ${spaced(piece)}`)
      .filter((piece) => piece !== ' ');
  // `Table::rows()` and `Docs\Table` are declared without their class or namespace.
  const member = /^\\?(?:[$\w]+(?:::|->|[.#\\]))*(\$?\w+)(?:\(\))?$/.exec(whole)?.[1];
  // `column_{$name}` and `column_*` name a family by its stem.
  const stem = /^([\w/.-]+[_/-])(?:\*|[{<$][^\s(]*)?$/.exec(whole)?.[1];
  return [
    pieces(whole),
    // A call is often quoted without its last arguments.
    whole.endsWith(')') && !whole.endsWith('()') ? pieces(`${whole.slice(0, -1)},`) : [],
    member ? pieces(member) : [],
    stem ? [` ${spaced(stem).trimEnd()}`] : [],
  ].filter(({ length }) => length > 0);
}

/** A file's spaced code, where each line ends in it, and the quotes that were looked for. */
interface Prepared {
  code: string;
  ends: number[];
  places: Map<string, Lines[]>;
}

const prepared = new WeakMap<readonly string[], Prepared>();

/** Every place in a file where the quoted code stands. */
export function locate(quote: string, lines: readonly string[]): readonly Lines[] {
  let file = prepared.get(lines);
  if (!file) {
    let code = ' ';
    const ends = lines.map((line) => (code += spaced(line)).length);
    prepared.set(lines, (file = { code, ends, places: new Map() }));
  }
  if (file.places.size > 1000) file.places.clear();
  const places = file.places.get(quote) ?? [...search(quote, file), ...insidePatterns(quote, lines)];
  file.places.set(quote, places);
  return places;
}

/** `\u00a1-\uffff` or `\d{4}` */
const PIECE_OF_PATTERN = /^\S*\\[a-z]\S*$/;

/** A piece of a regular expression may begin and end in the middle of a word. */
function insidePatterns(quote: string, lines: readonly string[]): Lines[] {
  if (!PIECE_OF_PATTERN.test(quote)) return [];
  return lines.flatMap((line, index) => (line.includes(quote) ? { from: index + 1, to: index + 1 } : []));
}

function search(quote: string, { code, ends }: Prepared): Lines[] {
  const places: Lines[] = [];
  for (const [first = '', ...rest] of readings(quote)) {
    let line = 0;
    for (let start = code.indexOf(first); start >= 0; start = code.indexOf(first, start + 1)) {
      let end = start + first.length;
      const complete = rest.every((piece) => {
        const at = code.slice(end - 1, end + LONGEST_GAP + piece.length).indexOf(piece);
        end += at + piece.length - 1;
        return at >= 0;
      });
      if (!complete) continue;
      while ((ends[line] ?? Infinity) <= start + 1) line++;
      let last = line;
      while ((ends[last] ?? Infinity) < end) last++;
      places.push({ from: line + 1, to: last + 1 });
    }
  }
  return places;
}

/** How many lines lie between two ranges; 0 when they overlap. */
export const distance = (one: Lines, other: Lines): number => Math.max(0, one.from - other.to, other.from - one.to);
