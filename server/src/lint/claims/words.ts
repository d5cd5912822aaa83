import type { Span } from '../../model/span';
import { codeSpans } from '../receipts/in-prose';

/** Lower case, with contractions spelt out. `CODE` stands for code, and `NAME` for a quotation or a label. */
export interface Word extends Span {
  text: string;
}

const CODE = '\uE000';
const NAME = '\uE001';
/** Comments, struck-out text, a link's target and inline tags. */
const HIDDEN = /<!--[^]{0,2000}?-->|~~[^~]{1,500}~~|(?<=\])\([^()\s]{1,500}\)|<\/?(?:b|i|em|strong|br ?\/?)>/g;
/** "Save", “Save”, «Save», 'Save' */
const QUOTED = /"[^"]{1,600}"|“[^“”]{1,600}”|«[^«»]{1,600}»|(?<![\w\uE000])['‘]\w(?:[^'‘’]|['’]\w){0,200}['’](?!\w)/g;
/** In mid-sentence, emphasis that starts with a capital is the text of a button or a heading. */
const LABEL = /(?<=[a-z,] )(\*\*|\*|__|_)[A-Z][a-z][^*_]{0,60}\1/g;
/** Masked code or a masked name, an abbreviation, a word, or a mark of punctuation. */
const TOKEN =
  /\uE000+|\uE001+|\b(?:e\.g|i\.e|etc|vs|cf)\.|[$@]?[\p{L}\d]+(?:(?:['’./-]|_+|::|->|:)[\p{L}\d]+)*(?:\(\))?|[.!?]{1,20}(?=[\s*_)\]]|$)|[,;:()|—–→]|(?<=\s)--?(?=\s)/giu;
/** Code with no backticks: `$id`, `get_rows`, `Cart::save`, `table.js`, `buildRows`. */
const IDENTIFIER = /^[$@]|_|::|->|\(\)|\.[a-z]|\/.*\/|^[a-z]+[A-Z]/;
const SPELT_OUT: Record<string, string> = {
  "can't": 'can not',
  cannot: 'can not',
  "won't": 'will not',
  "shan't": 'shall not',
  "let's": 'let us',
  'e.g.': 'eg',
  'i.e.': 'ie',
  'no-one': 'nobody',
};
const ENDINGS: Record<string, string> = { "n't": 'not', "'ll": 'will', "'re": 'are', "'m": 'am', "'ve": 'have' };

function spellOut(word: string): string {
  if (Object.hasOwn(SPELT_OUT, word)) return SPELT_OUT[word] ?? word;
  if (!word.includes("'")) return word;
  return word
    .replace(/(?:n't|'ll|'re|'m|'ve)$/, (ending) => ` ${ENDINGS[ending]}`)
    .replace(/^(there|it|that|here|what|nothing)'s$/, '$1 is')
    .replace(/^(i|we|they|you|he|she|it)'d$/, '$1 would');
}

/** The same length as `raw`, so that offsets carry over. */
function mask(raw: string): string {
  let masked = '';
  for (const { start, end } of codeSpans(raw)) masked += raw.slice(masked.length, start) + CODE.repeat(end - start);
  const fill = (filler: string) => (found: string) => filler.repeat(found.length);
  return (masked + raw.slice(masked.length))
    .replace(HIDDEN, fill(' '))
    .replace(QUOTED, (found) => NAME.repeat(found.length - 1) + (/[.?!].$/.test(found) ? '.' : NAME))
    .replace(LABEL, fill(NAME));
}

function read(token: string, before: Word | undefined): string {
  if (token.startsWith(CODE)) return 'CODE';
  if (token.startsWith(NAME)) return 'NAME';
  const opens = before === undefined || !/^[\p{L}\d]/u.test(before.text);
  // As in "404 Not Found".
  if (!opens && /^(?:No|Not|None|Never|Only|Missing|Unused)$/.test(token)) return 'NAME';
  if (IDENTIFIER.test(token) && !token.endsWith('.')) return 'CODE';
  return spellOut(token.toLowerCase().replaceAll('’', "'"));
}

/** The sentences of a piece of Markdown, each with its closing mark. A table's cell ends a sentence. */
export function sentencesOf(raw: string): Word[][] {
  const sentences: Word[][] = [];
  let words: Word[] = [];
  for (const { 0: token, index: start } of mask(raw).matchAll(TOKEN)) {
    const end = start + token.length;
    if (token !== '|') for (const text of read(token, words.at(-1)).split(' ')) words.push({ text, start, end });
    if (!/^[.!?|]/.test(token)) continue;
    sentences.push(words);
    words = [];
  }
  return [...sentences, words].filter(({ length }) => length > 0);
}
