import type { SyntaxNode } from '../languages/syntax';

/** A security guard, and how it is dropped: `text` takes the place of the source from `start` to `end`. */
export interface Guard extends Pick<SyntaxNode, 'line' | 'start' | 'end' | 'text'> {
  /** What it is: "capability check". */
  name: string;
  /** Its own source, to quote. */
  code: string;
}

/** The guards that a platform gives its programs, such as a check of who is asking. */
export interface Guards {
  /** Those among a file's nodes, the gravest first. */
  among(nodes: readonly SyntaxNode[], path: string): Guard[];
  /** What to tell the writer of checks that a dropped guard got past. */
  advice: string;
}
