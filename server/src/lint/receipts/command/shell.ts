import { SUPPORTED, Void } from '../void';

/** One word of a command, with its quotes taken off. */
export interface Word {
  text: string;
  /** Set when the shell would expand the word: the same, with a backslash before each quoted character. */
  glob?: string;
}

const MOST_WORDS = 500;
const TOKEN =
  /(?<harmless>(?<=\s)2> ?(?:\/dev\/null|&1)(?![^\s|])|\|\| ?true\s*$|;\s*$)|(?<space>\s+|\\\r?\n)|(?<pipe>\|(?![|&]))|'(?<single>[^']*)'|"(?<double>(?:[^"\\]|\\.)*)"|\\(?<escaped>.)|(?<operator>[|&;<>()]+)|(?<bare>.)/gsu;
const EXPANSION = /^(?:`|\$(?:[A-Za-z_]\w*|[\d{(@*#?!$[-]))/;

const protect = (text: string): string => text.replace(/[^\w/]/gu, '\\$&');

function refuseExpansion(text: string): void {
  const found = EXPANSION.exec(text)?.[0];
  if (found) throw new Void(`The shell would replace ${found} before the search saw it. Put it in single quotes.`);
}

function unquoteDouble(text: string): string {
  return text.replace(/\\(.)|[$`]/gs, (all, escaped: string | undefined, at: number) => {
    if (escaped === undefined) refuseExpansion(text.slice(at));
    return escaped !== undefined && '$`"\\'.includes(escaped) ? escaped : all;
  });
}

/** `a{b,c}` is `ab` and `ac`. Escaped braces and commas do not count. */
export function expandBraces(word: string): string[] {
  const done: string[] = [];
  const ahead = [word];
  for (let next = ahead.pop(); next !== undefined; next = ahead.pop()) {
    const masked = next.replace(/\\./gs, '__');
    const group = [...masked.matchAll(/\{[^{}]*\}/g)].find(([text]) => text.includes(','));
    if (!group) done.push(next);
    else {
      const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
      const choices = [...group[0].matchAll(/(?<=[{,])[^,}]*/g)];
      for (const { 0: text, index } of choices.reverse())
        ahead.push(before + next.slice(group.index + index, group.index + index + text.length) + after);
    }
    if (done.length + ahead.length > MOST_WORDS) throw new Void(`Its braces make more than ${MOST_WORDS} words.`);
  }
  return [...new Set(done)];
}

function toWord(glob: string): Word {
  const text = glob.replace(/\\(.)/gsu, '$1');
  return /[*?[]/.test(glob.replace(/\\./gs, '')) ? { text, glob } : { text };
}

/** The words of each stage of a pipe, as a POSIX shell would read them. Nothing is run. */
export function splitCommand(command: string): Word[][] {
  const stages: Word[][] = [[]];
  let word: string | undefined;
  const endWord = (): void => {
    if (word !== undefined) stages.at(-1)?.push(...expandBraces(word).map(toWord));
    word = undefined;
  };
  for (const { groups = {}, index } of command.matchAll(TOKEN)) {
    const { single, double, escaped, operator, bare } = groups;
    const quoted = single ?? escaped ?? (double === undefined ? undefined : unquoteDouble(double));
    if (quoted !== undefined) word = (word ?? '') + protect(quoted);
    else if (operator) throw new Void(`${operator} is shell syntax that a receipt cannot use. ${SUPPORTED}`);
    else if (bare === undefined) {
      endWord();
      if (groups.pipe) stages.push([]);
    } else if (bare === '#' && word === undefined) break;
    else {
      if (`'"\\`.includes(bare)) throw new Void(`Its ${bare} is never closed. Mend the quoting.`);
      if (word === undefined && '‘’“”„'.includes(bare))
        throw new Void(`To a shell, ${bare} is a letter and no quote. Use straight quotes.`);
      if (/^\$['"]/.test(command.slice(index, index + 2)))
        throw new Void(`$'…' quoting is not supported. Use plain single quotes.`);
      refuseExpansion(command.slice(index));
      word = (word ?? '') + bare;
    }
  }
  endWord();
  return stages;
}
