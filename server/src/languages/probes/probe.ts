// A probe is a piece of code that notes, once, that it ran. Where it cannot note that, as in a test's own browser, it fails the
// program: a command that passes with probes in has then lost none of their notes.
import type { SyntaxNode } from '../syntax';

/** The variable that, where it is set, names the log in place of `ProbeTarget.log`. */
export const LOG_VARIABLE = 'LINECLEAR_REACH';

/** The function by which the engine's own browser takes a line for the log from a page. */
export const PAGE_NOTER = '__lineclearReach';

export interface Insertion {
  at: number;
  text: string;
}

export interface ProbeTarget {
  /** The file to which each probe adds a line: its number, a space, and the running test's file if that is known. */
  log: string;
  /** An identifier that no other file has. */
  name: string;
}

/** The text to put before and after a node, so that a probe runs just before it. */
export type Wrapping = [before: string, after?: string];

/** How probes are written in one language. */
export interface Probing {
  /** An expression that fires this probe. */
  call(id: number, target: ProbeTarget): string;
  /** Undefined unless the node is a statement, or a function's one expression, that a probe can precede. */
  wrap(node: SyntaxNode, call: string, source: string): Wrapping | undefined;
  /** Defines what `call` needs, and makes this call when the file loads. */
  install(root: SyntaxNode, call: string, target: ProbeTarget, source: string): Insertion[];
  /** Matches a statement that prints. */
  prints?: RegExp;
  /** The types of nodes that hold nothing that runs. */
  inert?: RegExp;
}
