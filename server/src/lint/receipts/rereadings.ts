import type { FindTest, Grep, Search } from './command/stage';
import { matcherOf } from './pattern/matcher';

/** The search as its author may have meant it. If that has hits, a zero came from the slip alone. */
export interface Rereading {
  search: Search;
  advice: string;
}

export function grepsOf({ first, filters }: Search): Grep[] {
  return first.kind === 'grep' ? [first, ...filters] : filters;
}

export function withGreps(search: Search, change: (grep: Grep) => Partial<Grep> | undefined): Search {
  const changed = (grep: Grep): Grep => ({ ...grep, ...change(grep) });
  const { first, filters } = search;
  return { ...search, first: first.kind === 'grep' ? changed(first) : first, filters: filters.map(changed) };
}

const seeks = ({ invert, prints }: Grep): boolean => !invert && prints !== 'other-files';

export function inAnyCase(search: Search): Search {
  const relax = (test: FindTest): FindTest => {
    if (test.kind === 'name' || test.kind === 'path') return { ...test, anyCase: true };
    return test.kind === 'and' || test.kind === 'or' ? { ...test, parts: test.parts.map(relax) } : test;
  };
  const relaxed = withGreps(search, (grep) => (seeks(grep) ? { letterCase: 'any' } : undefined));
  return search.first.kind === 'find'
    ? { ...relaxed, first: { ...search.first, test: relax(search.first.test) } }
    : relaxed;
}

/** A bar between two words. `a || b` is code, and so is left alone. */
const BARE_BAR = /(?<=[^\\|])\|(?=[^|])/g;
const ESCAPED_BAR = /(?<=[^\\|])\\\|(?!\\\||$)/g;
/** Where the author took care to make a bar plain text, spaces around it show that it is meant so. */
const SPACED_BAR = / \\?\| /;
/** The branches of a pattern: a bar inside a group or brackets ends none. */
const BRANCH = /(?:\([^()]*\)|\[[^\]]*\]|[^|])+/g;
const BARE_REPEAT =
  /(?:[\].)]|\\[wsWSd])\+|[\w\])]\?(?!->|[.?>: ]|$)|(?<!\b(?:exist|include|contain|matche))s\?(?: |$)|[^\\]\{\d+,?\d*\}/;
const ESCAPED_REPEAT = /(?:\]|\\[wsWS)]|(?<!\\)\.)\\\+|\w\\\?\w|\\\{\d+,?\d*\\\}/;
/** The backslash of a PHP namespace, as in `Shop\Cart`. */
const NAMESPACE = /(?<=\w)\\(?=[A-Za-z]\w)|^\\(?=[A-Z]\w)/g;
/** A star that stands for any text, as in `wp_ajax_*_save` and `*expiry*`. */
const GLOB_STAR = /(?<=[_-])\*(?=\w)|(?<=\w)\*(?=[_-])|^\*(?=\w.*\w\*$)/g;

function slipsOf({ dialect, patterns, tool }: Grep): [Partial<Grep>, string][] {
  const slips: [Partial<Grep>, string][] = [];
  const has = (shape: RegExp): boolean => patterns.some((pattern) => pattern.search(shape) >= 0);
  const rewrite = (shape: RegExp, text: string): Partial<Grep> => ({
    patterns: patterns.map((one) => one.replace(shape, text)),
  });
  if (dialect === 'fixed') {
    const advice = 'With -F the pattern is plain text. Take out -F, or give each word its own -e.';
    if ((has(BARE_BAR) || has(ESCAPED_BAR)) && !has(SPACED_BAR))
      slips.push([{ patterns: patterns.flatMap((one) => one.split(/\\?\|/)).filter((one) => one.trim()) }, advice]);
    if (has(/\.[*+]|\\\W|\\[bswd]|^\^|.\$$|\[.-.\]/)) slips.push([{ dialect: 'perl' }, advice]);
    return slips;
  }
  if (has(NAMESPACE))
    slips.push([rewrite(NAMESPACE, '\\\\'), 'One backslash escapes the next letter. Write two, in single quotes.']);
  if (has(GLOB_STAR)) slips.push([rewrite(GLOB_STAR, '.*'), 'A pattern is no glob. For any text, write .* and not *.']);
  if (dialect === 'basic') {
    const advice = 'Without -E a bare | is plain text. Add -E, or write [|] if you mean the sign.';
    if (has(BARE_BAR)) slips.push([rewrite(BARE_BAR, '\\|'), advice]);
    if (has(BARE_BAR) && has(/\(/)) slips.push([{ dialect: 'extended' }, advice]);
    if (has(BARE_REPEAT))
      slips.push([{ dialect: 'extended' }, 'Without -E the signs + ? { } ( ) are plain text. Add -E.']);
    if (has(/\\\(/) && !has(/\\[|1-9]|\\\)[*\\]/))
      slips.push([
        rewrite(/\\([()])/g, '$1'),
        'Without -E, \\( and \\) make a group. Take out the backslashes, or add -E.',
      ]);
  } else if ((has(ESCAPED_BAR) && !has(SPACED_BAR)) || has(ESCAPED_REPEAT)) {
    const advice = `To ${tool === 'rg' ? 'rg' : dialect === 'perl' ? '-P' : '-E'}, an escaped sign such as \\| is plain text. Take out the backslash.`;
    slips.push([rewrite(ESCAPED_BAR, '|'), advice], [{ dialect: 'basic' }, advice]);
  }
  if (dialect === 'basic' || dialect === 'extended') {
    if (has(/(?<!\\)\\[dDthxp]|\(\?[:=!<i]|[*+]\?|\[[^\]]*\\[wsd]/))
      slips.push([
        { dialect: 'perl' },
        'Only with -P does grep know \\d, \\t, (?:…), and \\w inside brackets. Use -P.',
      ]);
  } else if (has(/\\[<>]/) && dialect === 'perl')
    slips.push([rewrite(/\\[<>]/g, '\\b'), 'To -P, \\< and \\> are plain text. Use \\b.']);
  if (has(dialect === 'basic' ? /[[*]/ : /[[(*+?]|.\$./) && !has(/\\/)) {
    const words = patterns.flatMap((one) =>
      dialect === 'basic' || has(/\|\||\([^)]*\(/) ? one : (one.match(BRANCH) ?? []),
    );
    // A piece of a group, such as ")", is no text that anyone looked for.
    const isText = (word: string): boolean => /\w{2}/.test(word) && word.split('(').length === word.split(')').length;
    slips.push([
      { dialect: 'fixed', patterns: words.filter(isText) },
      'The signs in its pattern are read as a regular expression. Add -F, or escape them.',
    ]);
  }
  return slips.filter(([{ patterns: changed }]) => changed?.length !== 0);
}

export function rereadingsOf(search: Search, marked: boolean): Rereading[] {
  const greps = grepsOf(search).filter(seeks);
  const rereadings = greps.flatMap((grep) =>
    slipsOf(grep).map(([change, advice]) => ({
      search: withGreps(search, (one) => (one === grep ? change : undefined)),
      advice,
    })),
  );
  if (marked && greps.some(({ whole, patterns }) => whole === 'line' || patterns.some((one) => /[$^]/.test(one))))
    rereadings.push({
      search: withGreps(search, () => ({ crlf: true })),
      advice: 'A carriage return or a byte order mark stands between the text and its anchor. Take out the anchor.',
    });
  return rereadings;
}

/** Why a branch of a pattern can match no line at all. */
export function impossibleBranch(search: Search): string | undefined {
  const sign = grepsOf(search)
    .filter(seeks)
    .map((grep) => matcherOf(grep).impossible)
    .find(Boolean);
  return (
    sign &&
    `Its ${sign} means the ${sign === '$' ? 'end' : 'start'} of a line, so no line can match there. Write \\${sign} in single quotes, or add -F.`
  );
}
