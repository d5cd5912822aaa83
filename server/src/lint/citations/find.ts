import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import { codeSpans } from '../receipts/in-prose';
import { linesInWords, pathOf } from './in-words';
import { quoteAfter, quoteBefore, type Quote } from './quote';

export interface Citation {
  /** The path and its lines, without backticks. */
  span: Span;
  pathSpan: Span;
  /** The line numbers alone. */
  linesSpan: Span;
  /** As typed: the whole path or its end, with `@name/` in front for a reference. */
  path: string;
  from: number;
  to: number;
  /** The code quoted right before it, or a name right after it. */
  quote?: string;
  quoteSpan?: Span;
  /** Set when its lines are given in words: `rough` for "around line 10". */
  inWords?: 'exact' | 'rough';
  /** It might be something else, such as an image and its tag, so it counts only if there is such a file. */
  doubtful: boolean;
}

const LINES = /(?::L?|#L)(\d{1,9})(?:(?:[-–—]|\.\.| [-–] (?=L?\d+`))L?(\d{1,9}))?(?![\p{L}\d]|\.\d)/gu;
const MORE_LINES = /,(?: (?=[\d, –-]{1,80}`))?(\d{1,9})(?:[-–](\d{1,9}))?(?![\p{L}\d]|\.\d)/uy;
const PATH_CHARACTER = /[\p{L}\p{M}\d_@./\\+~%$…-]/u;
const SOURCE_FILE =
  /\.(?:php|phtml|inc|[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kt|swift|cs|c|h|cpp|hpp|sh|sql|s?css|less|html?|twig|jsonc?|ya?ml|toml|xml|ini|mdx?|txt|pot?|lock|dist|neon)$/i;
const HOST = /^[^/]*\.(?:com|org|net|io|dev|app|local|localhost|test|internal|invalid|example|co|ai)(?:\/|$)/i;
const PRODUCT = /^(?:node|next|nuxt|vue|react|express|alpine)\.js$/i;
const LONGEST_PATH = 400;

/** Where the path that ends at `end` begins. Inside code, it may hold brackets, and spaces after its first folder. */
function pathStart(raw: string, end: number, code: Span | undefined): number {
  const whole = code && end - code.start < LONGEST_PATH ? raw.slice(code.start, end).replace(/^`+/, '') : '';
  if (/^[\w@.-]+\/[^.:'"`|=]*(?:\.[\w-]+)+$/.test(whole) && !/ [-/]/.test(whole)) return end - whole.length;
  let start = end;
  while (start > 0 && end - start < LONGEST_PATH && PATH_CHARACTER.test(raw.charAt(start - 1))) start--;
  return start;
}

function isPath(path: string): boolean {
  if (path.startsWith('//') || /^[^/]+@/.test(path) || (HOST.test(path) && !path.startsWith('.'))) return false;
  return /\.[a-z]\w*$|[a-z].*\/.*[a-z]|^[A-Z][a-z]+file$/i.test(path) && /[./]|^[A-Z]/.test(path);
}

/** Every `path:line`, `path:from-to` and `path#L12`. Offsets are in `raw`. */
function withColon(raw: string, spans: readonly Span[]): Citation[] {
  const citations: Citation[] = [];
  let passed = 0;
  for (const lines of raw.matchAll(LINES)) {
    while ((spans[passed]?.end ?? Infinity) <= lines.index) passed++;
    const code = (spans[passed]?.start ?? Infinity) < lines.index ? spans[passed] : undefined;
    const emphasised = !code && raw[lines.index + lines[0].length] === '_';
    let start = pathStart(raw, lines.index, code);
    while (emphasised && raw[start] === '_') start++;
    const typed = raw.slice(start, lines.index);
    const lead = raw.slice(Math.max(0, start - LONGEST_PATH), start);
    if (!isPath(typed) || lead.endsWith('/*') || /:\/\/[^\s)\]`]*$/.test(lead)) continue;
    // A link's target is relative to the page, and only its end is needed.
    const path = lead.endsWith('](') ? typed.replace(/^(?:\.{0,2}\/)+/, '').replaceAll('%20', ' ') : typed;
    const after = raw.slice(lines.index + lines[0].length, lines.index + lines[0].length + 12);
    const doubtful = !SOURCE_FILE.test(path) || PRODUCT.test(path) || /^`?\]\(https?:/.test(after);
    const pathSpan = { start, end: lines.index };
    const own: Citation[] = [];
    for (let range: RegExpExecArray | null = lines; range; range = MORE_LINES.exec(raw)) {
      const end = (MORE_LINES.lastIndex = range.index + range[0].length);
      const linesSpan = { start: range.index + range[0].search(/\d/), end };
      const span = own.length === 0 ? { start, end } : linesSpan;
      own.push({ span, pathSpan, linesSpan, path, from: Number(range[1]), to: Number(range[2] ?? range[1]), doubtful });
    }
    const quote = quoteBefore(raw, spans[passed - 1], code?.start ?? start);
    // In "`a` (`b.js:1` vs `c.js:2`)", the quote may be at either.
    const isCompared = /^`? vs\b/.test(after);
    citations.push(...quoted(own, isCompared ? undefined : (quote ?? quoteAfter(raw, lines.index + lines[0].length))));
  }
  return citations;
}

/** With several places, the quote need not be at each. */
const quoted = (own: Citation[], quote: Quote | undefined): Citation[] =>
  own.length === 1 ? own.map((citation) => ({ ...citation, quote: quote?.text, quoteSpan: quote?.span })) : own;

/** Every "`path` (lines 10-20)", "line 10 of `path`" and "`path` L12". Offsets are in `raw`. */
function inWords(raw: string, spans: readonly Span[]): Citation[] {
  let passed = 0;
  return linesInWords(raw).flatMap((lines) => {
    const { path: pathSpan, name } = pathOf(lines, raw) ?? {};
    const path = pathSpan ? raw.slice(pathSpan.start, pathSpan.end) : '';
    if (!pathSpan || !isPath(path) || path.startsWith('[')) return [];
    const whole = { start: Math.min(pathSpan.start, lines.span.start), end: Math.max(pathSpan.end, lines.span.end) };
    while ((spans[passed]?.end ?? Infinity) <= whole.start) passed++;
    const doubtful = !SOURCE_FILE.test(path) || PRODUCT.test(path);
    const own = lines.ranges.map(({ from, to, span }, index): Citation => {
      const first = lines.ranges.length === 1 ? whole : { start: whole.start, end: span.end };
      const inWords = lines.isRough ? 'rough' : 'exact';
      return { span: index === 0 ? first : span, pathSpan, linesSpan: span, path, from, to, doubtful, inWords };
    });
    const between = name && quoteAfter(`(${raw.slice(name.start, name.end)})`, 0) && name;
    const quote = between
      ? { text: raw.slice(between.start, between.end), span: between }
      : (quoteBefore(raw, spans[passed - 1], raw[whole.start - 1] === '`' ? whole.start - 1 : whole.start) ??
        quoteAfter(raw, whole.end));
    return quoted(own, quote);
  });
}

const known = new WeakMap<Block, Citation[]>();

/** The citations in a block's own text, in reading order. */
export function citationsIn(block: Block): Citation[] {
  const { raw } = block;
  if (!/[:L ~]\d/.test(raw)) return [];
  const place = ({ start, end }: Span): Span => ({ start: block.span.start + start, end: block.span.start + end });
  let citations = known.get(block);
  if (citations) return citations;
  const spans = codeSpans(raw);
  citations = [...withColon(raw, spans), ...inWords(raw, spans)]
    .map(({ span, pathSpan, linesSpan, quoteSpan, ...rest }) => ({
      ...rest,
      span: place(span),
      pathSpan: place(pathSpan),
      linesSpan: place(linesSpan),
      quoteSpan: quoteSpan && place(quoteSpan),
    }))
    .sort((one, other) => one.span.start - other.span.start);
  known.set(block, citations);
  return citations;
}
