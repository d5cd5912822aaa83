import type { Config } from '../model/config';
import type { FrontMatter } from '../model/front-matter';
import type { Block } from '../model/markdown';
import type { Span } from '../model/span';
import type { Spec } from '../model/spec';
import type { Tree } from '../repo/tree';

/**
 * `agent` is a pipeline's agent or skill file, and `plain-agent` one that names no pipeline.
 * `plan` is an escalation, or any other Markdown that is checked by name.
 */
export type PageKind = 'config' | 'agent' | 'plain-agent' | 'spec' | 'plan' | 'check' | 'correction';

/** One file under lint. Its parts are parsed once, on first use. */
export interface Page {
  /** Relative to the project. */
  readonly path: string;
  readonly text: string;
  readonly kind: PageKind;
  readonly front: FrontMatter;
  readonly blocks: readonly Block[];
  readonly spec: Spec | undefined;
}

/** What a page is checked against. */
export interface Context {
  /** Whether a run is asking. It reads agent files itself, so what only their own tools refuse does not stop it. */
  forRun?: boolean;
  config?: Config;
  /** The code that the page speaks of: the commit that it names, else the working tree. Absent in an untrusted workspace. */
  code?: Tree;
  /** Set when `code` is a commit that a plan names. Its writer may have seen changes that were not committed yet. */
  workingTree?: Tree;
  /** By name, without the `@`. */
  references: ReadonlyMap<string, Tree>;
  /** The project before the change, for what has been lost since. */
  before?: Tree;
  /** The project's agent files as they are now, for what a pipeline lacks as a whole. */
  agents?: () => Promise<readonly { path: string; text: string }[]>;
  /** Set when a spec's `base` is no commit of the repository. `code` is then the working tree. */
  unknownBase?: boolean;
  /** Files that a person admitted for this run. */
  waived?: readonly string[];
  /** Set by a run, which asks a person for the files of an edit by itself, and takes no stamp's word. */
  asksPerson?: boolean;
  signal?: AbortSignal;
  /** Rules call this for each statement about the code that they looked at, whether or not it is a problem. */
  report?: (statement: CheckedStatement) => void;
}

/** What became of one statement about the code. */
export interface CheckedStatement {
  /** The name, citation or clause that was looked up. */
  span: Span;
  verdict: 'confirmed' | 'refuted' | 'not-checkable';
  /** One sentence: what confirmed or refuted it, or why it could not be checked. */
  evidence: string;
}

export interface Edit {
  span: Span;
  text: string;
}

export interface Fix {
  title: string;
  /** Worked out only when a person asks for fixes. No edits means that the fix is not on offer. */
  edits(): Edit[] | Promise<Edit[]>;
}

export type Severity = 'error' | 'warning' | 'info';

export interface Problem {
  span: Span;
  severity: Severity;
  /** What is wrong, and what to do. */
  message: string;
  fixes?: Fix[];
}

export interface Rule {
  name: string;
  kinds: readonly PageKind[];
  check(page: Page, context: Context): Problem[] | Promise<Problem[]>;
}
