import type { Span } from '../../model/span';

/** Line numbers that are given in words, as in "lines 10-20" or "L123". Offsets are in the text that was read. */
export interface LinesInWords {
  span: Span;
  ranges: { from: number; to: number; span: Span }[];
  /** "around line 10" or "line ~10". */
  isRough: boolean;
}

const OPENING =
  /(?<![\w#:/-])(?:(?<rough>(?:[Aa]round|[Nn]ear|[Aa]bout|[Aa]pprox\w*\.?) |~)?(?:[Ll]ines?\*{0,2}:?\*{0,2} (?<tilde>~)?L?|L))(?=\d)/g;
const RANGE = /(\d{1,6})(?:(?: ?[-–—] ?| to | through )~?L?(\d{1,6}))?(?![\p{L}\d%]|[.,]\d{3}\b|\.\d)/uy;
/** Between two ranges of one list. A number that a word follows is a count, as in "line 3, 12 tests". */
const AND = /(?:, ?|,? and | & )L?(?=\d+(?![\d,]| [a-z]{2,}s\b)|\d+,)/y;

export function linesInWords(raw: string): LinesInWords[] {
  return [...raw.matchAll(OPENING)].flatMap(({ 0: opening, index, groups }) => {
    const ranges: LinesInWords['ranges'] = [];
    RANGE.lastIndex = index + opening.length;
    for (
      let range = RANGE.exec(raw);
      range;
      range = AND.test(raw) ? ((RANGE.lastIndex = AND.lastIndex), RANGE.exec(raw)) : null
    ) {
      const span = { start: range.index, end: (AND.lastIndex = RANGE.lastIndex) };
      ranges.push({ from: Number(range[1]), to: Number(range[2] ?? range[1]), span });
    }
    const end = ranges.at(-1)?.span.end;
    return end ? [{ span: { start: index, end }, ranges, isRough: Boolean(groups?.rough ?? groups?.tilde) }] : [];
  });
}

const PATH = String.raw`(?<![\w@./…\]-])(?<path>[\w@.…/[\]-]{1,200}\.[a-z]\w{0,9})`;
/** "`a.js` (", "a.js, at ", "`a.js` (rows, ", "`a.js` | " or "`a.js`, then a new line with **Location**: ". */
const PATH_BEFORE = new RegExp(
  String.raw`${PATH}[\`*]{0,3}(?:\s{0,40}[,:|—–-])?\s{0,40}(?:\*\*(?:Location\W{3} )?)?\(?(?:\`?(?<name>[\w:.]{3,60}(?:\(\))?)\`?, )?(?:(?:see|at|on|after|before|from|in|starting at) )?$`,
  'd',
);
const PATH_AFTER = new RegExp(String.raw`^\)?\*{0,2} (?:of|in) (?:the file )?[\`*]{0,3}${PATH}(?![\w/:]|\.\w)`, 'd');

/** The path that the lines are said to be in, and a name that stands between the two. */
export function pathOf({ span }: LinesInWords, raw: string): { path: Span; name?: Span } | undefined {
  const start = Math.max(0, span.start - 300);
  const after = PATH_AFTER.exec(raw.slice(span.end, span.end + 300));
  const [found, offset] = after ? [after, span.end] : [PATH_BEFORE.exec(raw.slice(start, span.start)), start];
  const [path, name] = [found?.indices?.groups?.path, found?.indices?.groups?.name].map(
    (at) => at && { start: offset + at[0], end: offset + at[1] },
  );
  return path && { path, name };
}
