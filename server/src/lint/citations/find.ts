import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import { codeSpans } from '../receipts/in-prose';
import { quoteBefore } from './quote';

export interface Citation {
  /** The path and its lines, without backticks. */
  span: Span;
  /** The line numbers alone. */
  linesSpan: Span;
  /** As typed: the whole path or its end, with `@name/` in front for a reference. */
  path: string;
  from: number;
  to: number;
  /** The code quoted right before it. */
  quote?: string;
  /** It might be something else, such as an image and its tag, so it counts only if there is such a file. */
  doubtful: boolean;
}

const LINES = /(?::L?|#L)(\d{1,9})(?:(?:[-–—]|\.\.| [-–] (?=L?\d+`))L?(\d{1,9}))?(?![\p{L}\d]|\.\d)/gu;
const MORE_LINES = /,(\d{1,9})(?:[-–](\d{1,9}))?(?![\p{L}\d]|\.\d)/uy;
const PATH_CHARACTER = /[\p{L}\p{M}\d_@./\\+~%$-]/u;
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

/** Every `path:line`, `path:from-to` and `path#L12` in a block's own text. */
export function citationsIn(block: Block): Citation[] {
  const { raw } = block;
  const found = [...raw.matchAll(LINES)];
  const spans = found.length > 0 ? codeSpans(raw) : [];
  const place = (start: number, end: number): Span => ({
    start: block.span.start + start,
    end: block.span.start + end,
  });
  const citations: Citation[] = [];
  let passed = 0;
  for (const lines of found) {
    while ((spans[passed]?.end ?? Infinity) <= lines.index) passed++;
    const code = (spans[passed]?.start ?? Infinity) < lines.index ? spans[passed] : undefined;
    const emphasised = !code && raw[lines.index + lines[0].length] === '_';
    let start = pathStart(raw, lines.index, code);
    while (emphasised && raw[start] === '_') start++;
    const typed = raw.slice(start, lines.index);
    const lead = raw.slice(Math.max(0, start - LONGEST_PATH), start);
    if (!isPath(typed) || /:\/\/[^\s)\]`]*$/.test(lead)) continue;
    // A link's target is relative to the page, and only its end is needed.
    const path = lead.endsWith('](') ? typed.replace(/^(?:\.{0,2}\/)+/, '').replaceAll('%20', ' ') : typed;
    const after = raw.slice(lines.index + lines[0].length, lines.index + lines[0].length + 12);
    const doubtful = !SOURCE_FILE.test(path) || PRODUCT.test(path) || /^`?\]\(https?:/.test(after);
    let quote = quoteBefore(raw, spans[passed - 1], code?.start ?? start);
    const own: Citation[] = [];
    for (let range: RegExpExecArray | null = lines; range; range = MORE_LINES.exec(raw)) {
      const end = (MORE_LINES.lastIndex = range.index + range[0].length);
      const linesSpan = place(range.index + range[0].search(/\d/), end);
      const span = own.length === 0 ? place(start, end) : linesSpan;
      own.push({ span, linesSpan, path, from: Number(range[1]), to: Number(range[2] ?? range[1]), doubtful });
    }
    // With several places, the quote need not be at each.
    if (own.length > 1) quote = undefined;
    for (const citation of own) citations.push({ ...citation, quote });
  }
  return citations;
}
