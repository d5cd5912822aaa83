import type { Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { RuleProblem } from '../lint/lint';
import type { Project } from '../lint/project';
import type { CheckedStatement, Context, Page } from '../lint/rule';
import type { Span } from '../model/span';

/** One version of an open file, with all that the editor's features need of it. */
export interface Checked {
  /** A copy, which later edits do not change. */
  document: TextDocument;
  page: Page;
  project: Project;
  context: Context;
  /** Worked out once, on first use. */
  problems(): Promise<RuleProblem[]>;
  /** What the rules made of each statement about the code. */
  statements(): Promise<CheckedStatement[]>;
}

export function rangeOf(document: TextDocument, { start, end }: Span): Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

export function overlaps(one: Span, other: Span): boolean {
  return one.start <= other.end && other.start <= one.end;
}
