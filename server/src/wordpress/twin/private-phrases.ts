import type { SecretSpan } from '../../adapters/secrets/spans';

/** Any run of this many words from a private text is masked, so a text that a screen cut short is masked too. */
export const PHRASE_WORDS = 4;

/**
 * One piece of text, in any form that a page, JSON, a URL or a stream of bytes gives it: a run of ASCII letters and
 * digits, an escape such as `\u00e9`, `\n`, `&#8217;` or `%20`, UTF-8 that was read as Latin-1, or another character.
 */
const PIECE =
  /([A-Za-z\d]+)|\\u([\da-f]{4})|\\[nrt]|&#?\w{1,8};|%[\dA-F]{2}|([\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2,3})|([^\0-\x7f])/gu;
/** In these scripts a character counts as a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

interface Word {
  text: string;
  start: number;
  end: number;
}

function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let joinsAt = -1;
  for (const { 0: piece, 1: ascii, 2: code, 3: bytes, 4: other, index: start } of text.matchAll(PIECE)) {
    const escaped = code && String.fromCharCode(Number.parseInt(code, 16));
    const letters = ascii ?? other ?? escaped ?? (bytes && Buffer.from(bytes, 'latin1').toString());
    if (!letters || (!ascii && !/[\p{L}\p{M}\p{N}]/u.test(letters))) continue;
    const end = start + piece.length;
    const standsAlone = !ascii && UNSPACED.test(letters);
    const last = words.at(-1);
    if (last && start === joinsAt && !standsAlone) Object.assign(last, { text: last.text + letters, end });
    else words.push({ text: letters, start, end });
    joinsAt = standsAlone ? -1 : end;
  }
  return words;
}

function* phrasesOf(text: string): Generator<[phrase: string, span: SecretSpan]> {
  const words = wordsOf(text);
  for (let at = 0; at + PHRASE_WORDS <= words.length; at++) {
    const run = words.slice(at, at + PHRASE_WORDS);
    const phrase = run.map((word) => word.text.toLowerCase()).join(' ');
    yield [phrase, [run[0]?.start ?? 0, run.at(-1)?.end ?? 0]];
  }
}

export const countWords = (text: string): number => wordsOf(text).length;

/** The free text of a site that is used in place. */
export class PrivatePhrases {
  private readonly phrases = new Set<string>();

  /** A phrase that the project's own `source` holds is left alone, as when the plugin wrote the logged mail. */
  add(texts: readonly string[], source: string): void {
    for (const text of texts) for (const [phrase] of phrasesOf(text)) this.phrases.add(phrase);
    for (const line of source.split('\n')) for (const [phrase] of phrasesOf(line)) this.phrases.delete(phrase);
  }

  spans(text: string): SecretSpan[] {
    const spans: SecretSpan[] = [];
    if (this.phrases.size === 0) return spans;
    for (const [phrase, span] of phrasesOf(text)) if (this.phrases.has(phrase)) spans.push(span);
    return spans;
  }
}
