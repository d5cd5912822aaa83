import { shellWord } from '../../../system/shell-word';
import { titleOf } from '../reports/find-test';

/** How a runner is told to run only some tests. */
interface Selector {
  /** The words of a command that `replace` stands in for. */
  words: RegExp;
  replace: (words: string, names: string[]) => string;
}

/** A dot stands for each mark, so the pattern means the same to every runner and shell. */
const anyOf = (titles: string[]): string => `(${titles.map((title) => title.replace(/[^\w ]/g, '.')).join('|')})`;
const byTitle = (flag: string): Selector['replace'] => {
  return (words, names) => `${words} ${flag}=${shellWord(`(^| )${anyOf(names.map(titleOf))}$`)}`;
};
const call = (program: string): RegExp => new RegExp(`(?<=^|[ /])(?:${program})(?= |$)`, 'g');
const firstMatches = (names: string[], form: RegExp): string[] => names.map((name) => form.exec(name)?.[0] ?? name);

const SELECTORS: Selector[] = [
  { words: call('jest(?:\\.js)?|vitest'), replace: byTitle('--testNamePattern') },
  { words: call('_?mocha(?:\\.js)?'), replace: byTitle('--grep') },
  { words: call('(?:node|tsx)(?: -\\S+(?: \\w\\S*)?)*? --test|bun test'), replace: byTitle('--test-name-pattern') },
  { words: call('jasmine'), replace: byTitle('--filter') },
  {
    words: call('ava'),
    replace: (words, names) => [words, ...names.map((name) => `--match=${shellWord(`*${titleOf(name)}`)}`)].join(' '),
  },
  {
    words: call('go test'),
    replace: (words, names) =>
      `${words} -run=${shellWord(`^${anyOf(firstMatches(names, /\b(?:Test|Example|Fuzz)\w*/))}$`)}`,
  },
  {
    words: call('(?:simple-)?phpunit(?:\\.phar)?|pest'),
    replace(words, names) {
      const titles = firstMatches(names.map(titleOf), /^.+?(?= with data set |$)/);
      return `${words} --filter=${shellWord(`/${anyOf(titles)}( with data set .*)?$/`)}`;
    },
  },
  {
    words: call('-m unittest(?: discover)?'),
    replace: (words, names) =>
      [words, ...firstMatches(names, /\w+(?= |$)/).map((name) => `-k ${shellWord(`*.${name}`)}`)].join(' '),
  },
  {
    // pytest's `-k` matches the names of files too, so each file gives way to its tests.
    words: /(?<=\bpy\.?test\b.* )\.\/\S+\.py(?= |$)/g,
    replace(file, names) {
      const own = names.filter((name) => `./${name}`.startsWith(`${file}::`));
      return own.length > 0 ? own.map(shellWord).join(' ') : file;
    },
  },
];

/** The command, told to run only the tests of these names. Undefined where no runner in it can be told so. */
export function commandForOnly(command: string, names: string[]): string | undefined {
  const selected = SELECTORS.reduce(
    (line, { words, replace }) => line.replace(words, (found) => replace(found, names)),
    command,
  );
  return selected === command ? undefined : selected;
}
