import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import { codeSpans } from '../receipts/in-prose';

/** A path, a name or other code in a sentence. */
export interface Mention {
  /** A `citation` is a path with its lines, and a `title` is text in quotation marks. */
  kind: 'path' | 'citation' | 'name' | 'code' | 'title';
  /** Without backticks or quotation marks. */
  text: string;
  span: Span;
  /** The sentence's words on each side of it, written as `Sentence.words` is. */
  before: string;
  after: string;
  sentence: Sentence;
}

export interface Sentence {
  block: Block;
  span: Span;
  /** In lower case, with no emphasis, and each mention as its kind in capitals: `rows are built by NAME in PATH.` */
  words: string;
  mentions: Mention[];
}

type Found = Pick<Mention, 'kind' | 'text' | 'span'>;

/** `src/a.ts`, `a.php`, `src/.../a.ts`, `app/[id]/page.tsx` or `src/util/`. */
const PATH = /^[\p{L}\d_@.~/[(…][\p{L}\d_@./\\+~$()[\]…-]*(?:\.[a-z][a-z\d]{0,9}|\/)$/u;
const FILE_EXTENSION =
  /\.(?:php|phtml|inc|[cm]?[jt]sx?|vue|svelte|astro|py|rb|go|rs|java|kts?|swift|dart|exs?|cs|c|h|cpp|hpp|sh|sql|s?css|less|html?|twig|jsonc?|ya?ml|toml|xml|ini|mdx?|txt|pot?|lock|dist|neon|prisma|gd|lua|tf)$/;
/** `rows`, `rows( $args )`, `Table::rows()`, `$this->rows`, `Docs\Table` or `Table#rows`. */
const NAME = /^\\?[$A-Za-z_][\w$]*(?:(?:::|->|[.#\\])[$A-Za-z_][\w$]*)*(?:\([^()]*\))?$/;
/** `src/a.ts::rows`, `src/a.ts#rows` or `src/a.ts:rows()`. */
const PATH_AND_NAME = /^([\w@./-]+\.[a-z]{1,5})(::|[:#])((?!L\d)[A-Za-z_][\w:.]*(?:\(\))?)$/;
const LINES_AT_END = /(?::L?|#L)\d[\d\s,:L–—.-]*$/;
/** Outside backticks: a link's target, a path with a folder, a call, or text in quotation marks. */
const IN_PROSE =
  /\]\((?<target>[^()\s]{1,300})\)|(?<![^\s(*[|>"])(?<path>@?[\w.-]{1,100}(?:\/[\w.…-]{1,100}){1,20}\.[a-z]{1,6}(?<lines>:\d[\d–-]{0,20})?)(?![\w/-]|\.\w)|(?<![^\s(*|])(?<call>[A-Za-z_][\w.:]{2,100}\(\))|["“](?<title>[^"“”\n\uE000]{8,200})["”]/dg;
const HIDDEN = /<!--[^]{0,2000}?-->|~~[^~]{1,500}~~|\bhttps?:\/\/[^\s)`]{1,500}/g;
/** A full stop, or a new line that starts with a label such as `**File**:`. */
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|cf|\d)|\.)[.!?][*_)]{0,3}\s+(?![a-z])|\n(?=\s{0,20}\*\*)/g;
const WORDS_AROUND = 200;

export const isFileName = (text: string): boolean => FILE_EXTENSION.test(text);

function kindOfCode(text: string): Found['kind'] {
  if (text.length > 300) return 'code';
  const path = text.replace(LINES_AT_END, '');
  if (PATH.test(path) && (path.includes('/') || isFileName(path))) return path === text ? 'path' : 'citation';
  return NAME.test(text) ? 'name' : 'code';
}

function inCode(raw: string, span: Span): Found[] {
  const text = raw
    .slice(span.start, span.end)
    .replace(/^`+|`+$/g, '')
    .trim();
  const [, path = '', , name = ''] = PATH_AND_NAME.exec(text) ?? [];
  if (!isFileName(path)) return [{ kind: kindOfCode(text), text, span }];
  const middle = raw.indexOf(path, span.start) + path.length;
  return [
    { kind: 'path', text: path, span: { start: span.start, end: middle } },
    { kind: 'name', text: name, span: { start: middle, end: span.end } },
  ];
}

function inProse(match: RegExpExecArray): Found[] {
  const { target, path, lines, call, title } = match.groups ?? {};
  const whole = { start: match.index, end: match.index + match[0].length };
  if (title) return [{ kind: 'title', text: title, span: whole }];
  if (call) return [{ kind: 'name', text: call, span: whole }];
  if (path)
    return isFileName(path.replace(/:.*/, '')) ? [{ kind: lines ? 'citation' : 'path', text: path, span: whole }] : [];
  const file = target?.replace(/#(?!L\d).*/, '') ?? '';
  const kind = kindOfCode(file);
  return kind === 'path' || kind === 'citation'
    ? [{ kind, text: file, span: { ...whole, start: whole.start + 1 } }]
    : [];
}

/** The same length as `raw`, so that offsets carry over. */
function mask(raw: string, spans: readonly Span[]): string {
  let masked = '';
  for (const { start, end } of spans) masked += raw.slice(masked.length, start) + '\uE000'.repeat(end - start);
  return masked + raw.slice(masked.length);
}

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[*[\]]|(?<![a-z\d])_+|_+(?![a-z\d])/g, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ');

/** "| `zod` | Already in `package.json` |" is one statement, with the first cell for its subject. */
const GOES_ON_IN_NEXT_CELL =
  /^ \| (?=already |currently |(?:defined|declared|lives|sits|starts) (?:in|at|on) |(?:in|exported from|defines|exports) $)/;

/** "Keep in mind that" is no order: what follows it is the statement. */
const CALLS_ATTENTION = /^\W*(?:note|remember|(?:keep|bear) in mind)(?: that)? /;

export const namesPath = ({ kind }: Mention): boolean => kind === 'path' || kind === 'citation';

function sentenceOf(block: Block, text: string, own: Span, found: Found[]): Sentence {
  const place = ({ start, end }: Span): Span => ({ start: block.span.start + start, end: block.span.start + end });
  const sentence: Sentence = { block, span: place(own), words: '', mentions: [] };
  let read = own.start;
  const wordsUpTo = (end: number): string =>
    plain(text.slice(read, end)).replace(GOES_ON_IN_NEXT_CELL, ' ').replace(CALLS_ATTENTION, '');
  const places = found.map(({ kind, span }) => {
    sentence.words += wordsUpTo(span.start);
    read = span.end;
    return { start: sentence.words.length, end: (sentence.words += kind.toUpperCase()).length };
  });
  sentence.words += wordsUpTo(own.end).trimEnd();
  sentence.mentions = found.map(({ kind, text, span }, index) => {
    const { start, end } = places[index] as Span;
    const before = sentence.words.slice(Math.max(0, start - WORDS_AROUND), start);
    return { kind, text, span: place(span), before, after: sentence.words.slice(end, end + WORDS_AROUND), sentence };
  });
  return sentence;
}

const known = new WeakMap<Block, Sentence[]>();

/** None for a block that can mention nothing. A table's row is one sentence. */
export function sentencesIn(block: Block): Sentence[] {
  if (!/[`/("“]|\.\w/.test(block.raw)) return [];
  const sentences = known.get(block) ?? read(block);
  known.set(block, sentences);
  return sentences;
}

function read(block: Block): Sentence[] {
  const code = codeSpans(block.raw);
  const text = mask(block.raw, code).replace(HIDDEN, (hidden) => ' '.repeat(hidden.length));
  const found = [
    ...code.filter(({ start }) => text[start] !== ' ').flatMap((span) => inCode(block.raw, span)),
    ...[...text.matchAll(IN_PROSE)].flatMap(inProse),
  ].sort((one, other) => one.span.start - other.span.start);
  const prose = mask(
    text,
    found.map(({ span }) => span),
  );
  const ends = block.kind === 'row' ? [] : [...prose.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
  let [start, passed] = [0, 0];
  return [...ends, text.length].map((end) => {
    const first = passed;
    while ((found[passed]?.span.start ?? Infinity) < end) passed++;
    const own = { start, end };
    start = end;
    return sentenceOf(block, text, own, found.slice(first, passed));
  });
}

export const mentionsIn = (block: Block): Mention[] => sentencesIn(block).flatMap(({ mentions }) => mentions);

/** A name's parts, without arguments: `Table` and `rows` of `Table::rows( $args )`. */
export const partsOf = (name: string): string[] => name.replace(/\(.*/s, '').match(/\w+/g) ?? [];

/** A call, or a name of several words such as `buildRows`, `RowBuilder` or `docs_query_args`. */
export const looksLikeSymbol = (name: string): boolean =>
  NAME.test(name) && /\)$|[a-z\d][A-Z]|[A-Za-z\d]_+[A-Za-z]|::/.test(name);
