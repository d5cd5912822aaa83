import { posix } from 'node:path';
import type { Overlay } from '../../engine/ports';
import { pathMatcher } from '../../model/policy';
import { shellWord } from '../../system/shell-word';
import { EMPTY_TESTS, FOR_JEST, FOR_MOCHA } from './empty-tests';
import { withoutCoverage, withoutLauncher } from './scripts';

/** What a command needs beside its words. */
interface Needs {
  overlay?: Overlay;
  env?: Record<string, string>;
}

/** How to make a test runner do less. */
export interface Runner {
  call: RegExp;
  /** Flags that leave out what only reports, and those that stop at the first failure. */
  lean?: string;
  bail?: string;
  /** For a runner that takes files: what stands before them, how many it takes, and the words for one if not its path. */
  files?: { flag?: string; most?: number; wordsFor?: (path: string) => string[] };
  /** Flags with which it names all its tests sooner than it runs them. */
  lists?: Needs & { flags: string };
  /** Its name in the driver that keeps it loaded. */
  warm?: 'jest' | 'mocha' | 'pytest' | 'vitest';
  /** Set where probes can tell which test file runs them: `apart` if each has its own modules and globals. */
  tells?: 'apart' | 'shared';
}

const RUNNERS: Runner[] = [
  {
    call: /^(\S*\/)?jest(\.js)?( |$)/,
    lean: '--coverage=false',
    bail: '--bail',
    files: { flag: '--runTestsByPath' },
    lists: { flags: '--forceExit', overlay: FOR_JEST, env: { NODE_OPTIONS: `--require ${EMPTY_TESTS}` } },
    warm: 'jest',
    tells: 'apart',
  },
  {
    call: /^(\S*\/)?vitest( |$)/,
    lean: '--run --coverage.enabled=false',
    bail: '--bail=1',
    files: {},
    lists: { flags: '--no-isolate' },
    warm: 'vitest',
    tells: 'apart',
  },
  {
    call: /^(\S*\/)?_?mocha(\.js)?( |$)/,
    bail: '--bail',
    files: {},
    lists: { flags: `--exit --require ${EMPTY_TESTS}`, overlay: FOR_MOCHA },
    warm: 'mocha',
  },
  { call: /^(\S*\/)?(node|tsx)( \S+)*? --test( |$)/, files: {}, tells: 'apart' },
  { call: /^(\S*\/)?ava( |$)/, bail: '--fail-fast', files: {} },
  { call: /^(\S*\/)?(tape|jasmine|bun test)( |$)/, files: {} },
  {
    call: /^(\S*\/)?(python[\d.]* -m )?(pytest(-3)?|py\.test)( |$)/,
    bail: '-x',
    files: {},
    warm: 'pytest',
    tells: 'shared',
  },
  { call: /^(\S*\/)?python[\d.]* -m unittest( |$)/, bail: '-f' },
  {
    call: /^(\S*\/)?((simple-)?phpunit(\.phar)?|pest)( |$)/,
    lean: '--no-coverage',
    bail: '--stop-on-failure --stop-on-error',
    // Given a file, PHPUnit wants a class of that file's name. Given a folder, it takes any class, as plugins need.
    files: { most: 1, wordsFor: (path) => [`--test-suffix=${posix.basename(path)}`, posix.dirname(path)] },
  },
  { call: /^(\S*\/)?go test( |$)/, bail: '-failfast -vet=off' },
];

const WORD = /(?:'[^']*'|"[^"]*"|\S)+/g;
/** A flag whose value may be a file of the suite that every test needs. */
const TAKES_FILE =
  /^(-r|-c|--require|--file|--import|--config(uration)?|--bootstrap|--ignore|--exclude|--rootdir|--opts)$/;

export const runnerOf = (step: string): Runner | undefined =>
  /[;|<>`$&]/.test(step.replace(/'[^']*'|"[^"$`]*"/g, ''))
    ? undefined
    : RUNNERS.find(({ call }) => call.test(withoutLauncher(step)));

export const callsRunner = (step: string): boolean => runnerOf(step) !== undefined;
export const tellsFiles = (step: string): Runner['tells'] => runnerOf(step)?.tells;

/** A step of the test command, without coverage, and with `bails` stopping at the first failure. */
export function leanStep(step: string, bails: boolean): string {
  const runner = runnerOf(step);
  if (!runner) return step;
  const flags = [runner.lean, bails && runner.bail].filter(Boolean).join(' ');
  const words: string[] =
    withoutCoverage(step)
      .replace(/ --coverage(?= |$)/, '')
      .match(WORD) ?? [];
  // Node gives a flag after a file to that file. The others take flags anywhere.
  return [...words, ...flags.split(' ').filter((flag) => flag && !words.includes(flag))].join(' ');
}

/** A call of a runner that only has to name its tests. Undefined where that is no quicker. */
export function listingStep(step: string): (Needs & { command: string }) | undefined {
  const lists = runnerOf(step)?.lists;
  return lists && { ...lists, command: `${leanStep(step, true)} ${lists.flags}` };
}

/** A call of a runner, on these test files alone. Undefined where it cannot be told so. */
export function narrowedStep(step: string, files: readonly string[], allTests: readonly string[]): string | undefined {
  const takes = runnerOf(step)?.files;
  if (!takes || files.length === 0 || files.length > (takes.most ?? 200)) return undefined;
  const words = step.match(WORD) ?? [];
  const namesTests = (word: string, index: number): boolean =>
    index > 0 &&
    !(word === 'test' && words[index - 1]?.endsWith('bun')) &&
    !word.startsWith('-') &&
    !TAKES_FILE.test(words[index - 1] ?? '') &&
    allTests.some(pathMatcher([word.replace(/['"]/g, '')]));
  const named = words.filter(namesTests).map((word) => word.replace(/['"]/g, ''));
  // A file that the command leaves out is none of the suite's.
  if (named.length > 0 && !files.every(pathMatcher(named))) return undefined;
  const kept = words.filter((word, index) => !namesTests(word, index));
  const own = files.flatMap((file) => takes.wordsFor?.(`./${file}`) ?? `./${file}`);
  return [...kept, ...(takes.flag ? [takes.flag] : []), ...own.map(shellWord)].join(' ');
}
