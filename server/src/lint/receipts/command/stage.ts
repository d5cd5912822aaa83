import type { Dialect } from '../pattern/classes';

export type Tool = 'grep' | 'rg' | 'git grep';

/** A grep, rg or git grep, with its options read. */
export interface Grep {
  kind: 'grep';
  tool: Tool;
  dialect: Dialect;
  patterns: string[];
  paths: string[];
  letterCase: 'exact' | 'any' | 'smart';
  prints: 'lines' | 'counts' | 'match-counts' | 'files' | 'other-files' | 'all-files';
  /** `notice` prints one line for a binary file that matches, as BSD grep and GNU grep before 3.5 do. */
  binary?: 'text' | 'skip' | 'notice';
  whole?: 'word' | 'line';
  invert?: boolean;
  onlyMatching?: boolean;
  numbered?: boolean;
  named?: boolean;
  most?: number;
  before?: number;
  after?: number;
  around?: number;
  recursive?: boolean;
  followLinks?: boolean;
  depth?: number;
  hidden?: boolean;
  noIgnore?: boolean;
  /** Takes no notice of carriage returns and byte order marks. */
  crlf?: boolean;
  /** Its lines are printed otherwise than we print them, so no later grep may read them. */
  reshaped?: string;
  filters: { kind: 'include' | 'exclude' | 'exclude-dir' | 'glob' | 'iglob' | 'type' | 'type-not'; value: string }[];
}

export type FindTest =
  | { kind: 'name' | 'path'; glob: string; anyCase: boolean }
  | { kind: 'type'; letters: string[] }
  | { kind: 'and' | 'or' | 'not'; parts: FindTest[] }
  | { kind: 'print' | 'prune' };

export interface Find {
  kind: 'find';
  paths: string[];
  test: FindTest;
  minDepth: number;
  maxDepth: number;
}

export interface Sed {
  kind: 'sed';
  paths: string[];
  /** `$` is Infinity. */
  ranges: { from: number; to: number }[];
}

/** A search, the greps that its output is piped through, and perhaps a closing `wc -l`. */
export interface Search {
  first: Grep | Find | Sed;
  filters: Grep[];
  countsLines: boolean;
}
