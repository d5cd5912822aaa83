import { Void } from '../void';
import type { Grep, Tool } from './stage';

/** What an option sets. A function takes the option's value. */
export type Effect = Partial<Grep> | ((value: string, grep: Grep) => Partial<Grep>);

function number(value: string): number {
  if (!/^\d+$/.test(value)) throw new Void(`"${value}" stands where a number belongs. Give the option its number.`);
  return Number(value);
}

const filter =
  (kind: Grep['filters'][number]['kind']): Effect =>
  (value, { filters }) => ({ filters: [...filters, { kind, value }] });

const COMMON: Record<string, Effect> = {
  '-e --regexp': (value, { patterns }) => ({ patterns: [...patterns, value] }),
  '-F --fixed-strings': { dialect: 'fixed' },
  '-i --ignore-case': { letterCase: 'any' },
  '-v --invert-match': { invert: true },
  '-w --word-regexp': { whole: 'word' },
  '-c --count': { prints: 'counts' },
  '-l --files-with-matches': { prints: 'files' },
  '--files-without-match': { prints: 'other-files' },
  '-o --only-matching': { onlyMatching: true },
  '-n --line-number': { numbered: true },
  '-H --with-filename': { named: true },
  '-a --text': { binary: 'text' },
  '-m --max-count': (value) => ({ most: number(value) }),
  '-A --after-context': (value) => ({ after: number(value) }),
  '-B --before-context': (value) => ({ before: number(value) }),
  '-C --context': (value) => ({ around: number(value) }),
  '--color=never --color=auto --colour=never --colour=auto --line-buffered --no-messages': {},
  '--color=always': { reshaped: '--color=always' },
};

const POSIX: Record<string, Effect> = {
  '-G --basic-regexp': { dialect: 'basic' },
  '-E --extended-regexp': { dialect: 'extended' },
  '-P --perl-regexp': { dialect: 'perl' },
  '-L': { prints: 'other-files' },
  '-h --no-filename': { named: false },
  '-I --binary-files=without-match': { binary: 'skip' },
  '-r --recursive': { recursive: true },
  '--color --colour': {},
};

const OWN: Record<Tool, Record<string, Effect>> = {
  grep: {
    ...POSIX,
    '-x --line-regexp': { whole: 'line' },
    '-R --dereference-recursive': { recursive: true, followLinks: true },
    '--no-ignore-case': { letterCase: 'exact' },
    '--binary-files=text': { binary: 'text' },
    '--include': filter('include'),
    '--exclude': filter('exclude'),
    '--exclude-dir': filter('exclude-dir'),
    '-s -U': {},
  },
  'git grep': {
    ...POSIX,
    '--name-only': { prints: 'files' },
    '--full-name': { reshaped: '--full-name' },
    '--untracked --no-color': {},
  },
  rg: {
    '-P --pcre2': { dialect: 'perl' },
    '-x --line-regexp': { whole: 'line' },
    '-s --case-sensitive': { letterCase: 'exact' },
    '-S --smart-case': { letterCase: 'smart' },
    '--count-matches': { prints: 'match-counts' },
    '--files': { prints: 'all-files' },
    '-N --no-line-number': { numbered: false },
    '-I --no-filename': { named: false },
    '-L --follow': { followLinks: true },
    '-. --hidden': { hidden: true },
    '-u --unrestricted --no-ignore': { noIgnore: true },
    '--crlf': { crlf: true },
    '-g --glob': filter('glob'),
    '--iglob': filter('iglob'),
    '-t --type': filter('type'),
    '-T --type-not': filter('type-not'),
    '-d --max-depth --maxdepth': (value) => ({ depth: number(value) }),
    '-r --replace': () => ({ reshaped: '-r, which to rg means "replace",' }),
    '-M --max-columns': () => ({ reshaped: '-M' }),
    '--column': { reshaped: '--column' },
    '--color --sort --sortr -j --threads': () => ({}),
    '--no-heading --no-config --sort-files': {},
  },
};

export function effectOf(tool: Tool, option: string): Effect | undefined {
  const table = [...Object.entries(OWN[tool]), ...Object.entries(COMMON)];
  return table.find(([names]) => names.split(' ').includes(option))?.[1];
}
