import { tokensIn, type Syntax, type SyntaxNode } from '../../languages/syntax';
import { lineDiff } from '../line-diff';
import type { Addition } from './statement';

/** A file before or after the change. */
export interface FileVersion extends Syntax {
  text: string;
  /** Why it has no syntax tree of its own, if so. */
  unreadable?: Fault;
}

export interface Fault {
  message: string;
  line?: number;
  /** The trees differ, but the grammar could not read all of the base either. */
  mayBeGrammarGap?: boolean;
}

/** Comments that switch a tool off beyond their own line, or change how the file is read: `// @ts-nocheck`. */
const DIRECTIVE =
  /eslint-disable(?!-(next-)?line)|\beslint [\w@/-]+ *:|@ts-nocheck|phpcs:(disable|ignoreFile)|codingStandardsIgnore(File|Start)|(flake8|ruff): *noqa|pylint: *skip-file|mypy: *ignore-errors|coding[:=]|go:build|(istanbul|[cv]8) ignore (file|start)|@(jest|vitest)-environment|codeCoverageIgnoreStart/;
/** Comments that switch a tool off for one line, which must be the registration's: `# noqa`. */
const LINE_DIRECTIVE = /eslint-disable-|@ts-(ignore|expect-error)|phpcs:ignore|@phpstan-ignore|noqa|type: *ignore/;

/** Old comments stay, and no new one silences a tool for old code. */
export function commentFault(before: FileVersion, after: FileVersion, additions: Addition[]): Fault | undefined {
  const oneALine = ({ comments }: FileVersion): string =>
    comments.map(({ text }) => text.replace(/\s+/g, ' ').trim()).join('\n');
  const { removed, added } = lineDiff(oneALine(before), oneALine(after));
  if (removed[0]) {
    const { line } = before.comments[removed[0].line - 1] ?? {};
    return { message: `The old comment ${quote(removed[0].text)} was changed or removed.`, line };
  }
  const isOwn = ({ line, lastLine }: SyntaxNode): boolean =>
    additions.some(({ node }) => node.line <= lastLine + 1 && line <= node.lastLine);
  const directive = added
    .flatMap(({ line }) => after.comments[line - 1] ?? [])
    .find((comment) => DIRECTIVE.test(comment.text) || (LINE_DIRECTIVE.test(comment.text) && !isOwn(comment)));
  if (!directive) return undefined;
  return { message: `The comment ${quote(directive.text)} changes how tools treat old code.`, line: directive.line };
}

/** Old lines are re-aligned only beside an addition: in its list, or in its paragraph of statements. */
export function layoutFault(before: FileVersion, after: FileVersion, additions: Addition[]): Fault | undefined {
  const lines = after.text.split('\n');
  const near = additions.map(({ node, group, siblings, isStatement }) => {
    let { line: first, lastLine: last } = isStatement ? node : group;
    // A list's first entry may move it off the line of its key.
    if (!isStatement && siblings.length === 0) first = group.parent?.line ?? first;
    while (isStatement && lines[first - 2]?.trim()) first--;
    while (isStatement && lines[last]?.trim()) last++;
    return { first, last };
  });
  const hasCode = new Set(tokensIn(after.root).flatMap(({ line, lastLine }) => [line, lastLine]));
  // A diff may place a line that the registration repeats, such as `);`, in the old code beside it.
  const oldLines = new Set(before.text.split('\n'));
  const far = lineDiff(before.text, after.text).added.find(
    ({ text, line }) =>
      hasCode.has(line) && !oldLines.has(text) && !near.some(({ first, last }) => first <= line && line <= last),
  );
  return (
    far && { message: 'This old line was reformatted, and no registration beside it calls for that.', line: far.line }
  );
}

export function quote(code = ''): string {
  const line = code.trim().replace(/\s+/g, ' ');
  return `\`${line.length > 80 ? `${line.slice(0, 79)}…` : line}\``;
}
