import { posix } from 'node:path';

/** One simple command. Its words keep their quotes. */
export type Words = readonly string[];

const TOKEN =
  /(?<comment>(?<!\S)#.*)|(?<redirect>(?:[\d&]?>>?|<)[ \t]*&?[^\s;|&]*)|(?<end>&&|\|\||[;|&\n()])|(?:'[^']*'|"(?:[^"\\]|\\.)*"|\$\([^()]*\)|\\.|[^\s;|&<>()'"\\])+/g;
const OPENS_BLOCK = /^(if|for|while|until|case)$/;
const CLOSES_BLOCK = /^(fi|done|esac)$/;

export const unquoted = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2');
export const isAssignment = (word: string): boolean => /^\w+=/.test(word);

/**
 * The commands of a script that always run and must succeed. Left out: those in a branch or a loop, those that a pipe
 * feeds, and both sides of `|| true`.
 */
export function commandsOf(script: string): Words[] {
  const text = script
    .replaceAll('\r', '')
    .replaceAll('\\\n', ' ')
    .replace(/<<-? *['"]?(\w+)[^]*?(\n\s*\1\b|$)/g, '');
  const commands: Words[] = [];
  let words: string[] = [];
  let depth = 0;
  let before = '';
  for (const { 0: token, groups = {} } of `${text}\n`.matchAll(TOKEN)) {
    if (groups.comment !== undefined || groups.redirect !== undefined) continue;
    if (groups.end === undefined) {
      words.push(token);
      continue;
    }
    const [first = ''] = words;
    if (OPENS_BLOCK.test(first)) depth++;
    else if (CLOSES_BLOCK.test(first)) depth = Math.max(0, depth - 1);
    else if (depth === 0 && before === '||' && /^(true|:|echo)$/.test(first)) commands.pop();
    else if (depth === 0 && first !== '' && !before.startsWith('|')) commands.push(words);
    words = [];
    before = token;
  }
  return commands;
}

/** Those of a script's commands that run in `wanted`, when the script starts in `start`. */
export function commandsIn(wanted: string, start: string, script: string): Words[] {
  let folder = start;
  return commandsOf(script).filter(([program, path = '']) => {
    if (program === 'cd') folder = posix.join(folder, unquoted(path));
    return program !== 'cd' && posix.join(folder, './') === posix.join(wanted, './');
  });
}

/** Without each word that holds a variable, and the option that it was the value of. */
export function withoutVariables(words: Words): Words {
  const isVariable = (word = ''): boolean => /[$`]/.test(word.replace(/'[^']*'/g, ''));
  const isItsOption = (word: string, next = ''): boolean =>
    /^-[\w-]*\w$/.test(word) && isVariable(next) && !next.startsWith('-');
  return words.filter((word, at) => !isVariable(word) && !isItsOption(word, words[at + 1]));
}
