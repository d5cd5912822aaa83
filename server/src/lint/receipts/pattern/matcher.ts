import type { Grep } from '../command/stage';
import { broken, isPosix, shorthand } from './classes';
import { sourceOf, Translator, type Piece } from './translate';

export interface Matcher {
  test(line: string): boolean;
  /** What `-o` prints of a line. */
  parts(line: string): string[];
  /** For each branch, the ASCII text that any match of it holds. */
  words: string[][];
  /** Finds, in a file's bytes, every line that could match. Absent when any line could. */
  prefilter?: RegExp;
  /** Set when the patterns are plain text: that text, for each branch. */
  plain?: string[];
  /** A branch has text after its `$` or before its `^`, so that no line can match it. */
  impossible?: '$' | '^';
}

/** In a minified file, a look for the words first saves a search that grows with the square of the line. */
const LONG_LINE = 1000;
/** A shorter word is on so many lines that a look for it saves nothing. */
const SHORTEST_SIEVE = 3;
const NOT_ASCII = /[^\0-\x7f]/;

function wordsOf(branch: readonly Piece[]): string[] {
  const text = branch.map(({ char }) => (char === undefined || NOT_ASCII.test(char) ? '\n' : char)).join('');
  return text.toLowerCase().split('\n').filter(Boolean);
}

/** The longest word of each branch, in any case, so that searches for one word share their lines. */
function prefilterOf(words: readonly string[][]): RegExp | undefined {
  const longest = words.map((all) => all.reduce((best, word) => (word.length > best.length ? word : best), ''));
  if (longest.some((word) => word.length < SHORTEST_SIEVE)) return undefined;
  const escaped = longest.map((word) => word.replace(/\W/g, '\\$&'));
  return new RegExp(escaped.join('|'), 'gi');
}

function misplacedAnchor(branch: readonly Piece[]): Matcher['impossible'] {
  const shape = branch.map(({ anchor, char }) => (anchor === 'start' ? '^' : anchor === 'end' ? '$' : char ? 'x' : ''));
  return /\$\^*x/.test(shape.join('')) ? '$' : /x\$*\^/.test(shape.join('')) ? '^' : undefined;
}

/** To learn whether a line matches, a leading `.*` adds nothing but time. */
function withoutLead(branch: readonly Piece[]): string {
  const start = branch.findIndex(({ optional }) => !optional);
  const first = branch[start];
  return first ? (first.once ?? first.source) + sourceOf(branch.slice(start + 1)) : '';
}

function compile(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw broken(String(error).split(': ').at(-1)?.toLowerCase() ?? '');
  }
}

/** The patterns as JavaScript's, for ASCII lines or, with `wide`, for any. */
function build({ patterns, dialect, whole, letterCase }: Grep, wide: boolean): Matcher {
  let anyCase = letterCase === 'any';
  let letters = '';
  const branches = patterns.flatMap((pattern, index) => {
    const translator = new Translator(pattern, dialect, wide, `p${index}`);
    if (dialect !== 'fixed' && !isPosix(dialect) && translator.take(/^\(\?i\)/)) {
      if (patterns.length > 1) throw broken('(?i) is supported only with one pattern');
      anyCase = true;
    }
    const own = translator.branches();
    letters += translator.letters;
    return own;
  });
  if (letterCase === 'smart' && letters !== '' && letters === letters.toLowerCase()) anyCase = true;

  const word = `[${shorthand('w', dialect, wide)}]`;
  const body = `(?:${branches.map(sourceOf).join('|')})`;
  const source = whole === 'line' ? `^${body}$` : whole === 'word' ? `(?<!${word})${body}(?!${word})` : body;
  const flags = anyCase ? 'iu' : 'u';
  const every = compile(source, `${flags}g`);
  const quick = compile(whole || source.includes('\\k<') ? source : branches.map(withoutLead).join('|'), flags);
  const words = branches.map(wordsOf);

  // POSIX takes the longest match at a place, and JavaScript the first that fits.
  const mayBeLonger = (isPosix(dialect) || dialect === 'fixed') && /\||\(\?<p/.test(body);
  function longest(line: string, start: number, text: string): string {
    for (let end = start + text.length; mayBeLonger && end < line.length;) {
      const longer = new RegExp(`${source}(?<=^[^]{${[...line.slice(0, end)].length + 1},})`, `${flags}y`);
      longer.lastIndex = start;
      if (!longer.test(line)) break;
      text = line.slice(start, (end = longer.lastIndex));
    }
    return text;
  }

  return {
    words,
    prefilter: prefilterOf(words),
    plain: branches.flat().every(({ char }) => char)
      ? branches.map((all) => all.map(({ char }) => char).join(''))
      : undefined,
    impossible: branches.map(misplacedAnchor).find(Boolean),
    test(line) {
      const lower = line.length > LONG_LINE ? line.toLowerCase() : undefined;
      return (!lower || words.some((all) => all.every((text) => lower.includes(text)))) && quick.test(line);
    },
    parts(line) {
      const parts: string[] = [];
      every.lastIndex = 0;
      for (let match; (match = every.exec(line));) {
        const text = longest(line, match.index, match[0]);
        if (text) parts.push(text);
        every.lastIndex = match.index + (text.length || ((line.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1));
      }
      return parts;
    },
  };
}

/** Throws Void for a pattern that the tool would refuse. */
export function matcherOf(grep: Grep): Matcher {
  const narrow = build(grep, false);
  if (grep.whole !== 'word' && !grep.patterns.some((pattern) => /\\[wsdb<>]|\[:/i.test(pattern))) return narrow;
  let wide: Matcher | undefined;
  const pick = (line: string): Matcher => (NOT_ASCII.test(line) ? (wide ??= build(grep, true)) : narrow);
  return { ...narrow, test: (line) => pick(line).test(line), parts: (line) => pick(line).parts(line) };
}
