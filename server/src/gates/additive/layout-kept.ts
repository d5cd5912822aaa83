import type { Addition } from './compare';
import { linesOnlyIn } from './lines';
import type { Token } from './tokens';

export interface Version {
  text: string;
  tokens: Token[];
}

export interface Fault {
  message: string;
  line?: number;
}

/** Comments that switch a tool off beyond their own line, or change how the file is read. */
const DIRECTIVE =
  /eslint-disable(?!-(next-)?line)|\beslint [\w@/-]+ *:|@ts-nocheck|phpcs:(disable|ignoreFile)|codingStandardsIgnore(File|Start)|(flake8|ruff): *noqa|pylint: *skip-file|mypy: *ignore-errors|coding[:=]|go:build|(istanbul|[cv]8) ignore (file|start)|@(jest|vitest)-environment|codeCoverageIgnoreStart/;
/** Comments that switch a tool off for one line, which must be the registration's. */
const LINE_DIRECTIVE = /eslint-disable-|@ts-(ignore|expect-error)|phpcs:ignore|@phpstan-ignore|noqa|type: *ignore/;

/** Old comments stay, and old lines are re-aligned only beside an addition. */
export function layoutFault(before: Version, after: Version, additions: readonly Addition[]): Fault | undefined {
  const commentsOf = ({ tokens }: Version): Token[] => tokens.filter(({ kind }) => kind === 'comment');
  const spell = (comments: Token[]): string => comments.map(({ text }) => text.replace(/\s+/g, ' ').trim()).join('\n');
  const [old, now] = [commentsOf(before), commentsOf(after)];
  const [lost] = linesOnlyIn(spell(old), spell(now));
  if (lost)
    return { message: `The old comment ${quote(lost.text)} was changed or removed.`, line: old[lost.line - 1]?.line };
  const isOwn = (comment: Token | undefined): boolean =>
    additions.some(({ unit }) => comment && unit.line <= comment.lastLine + 1 && comment.line <= unit.lastLine);
  const directive = linesOnlyIn(spell(now), spell(old)).find(
    ({ text, line }) => DIRECTIVE.test(text) || (LINE_DIRECTIVE.test(text) && !isOwn(now[line - 1])),
  );
  if (directive)
    return {
      message: `The comment ${quote(directive.text)} changes how tools treat old code.`,
      line: now[directive.line - 1]?.line,
    };

  const lines = after.text.split('\n');
  const hasCode = new Set(
    after.tokens.flatMap(({ kind, line, lastLine }) => (kind === 'comment' ? [] : [line, lastLine])),
  );
  const near = additions.map(({ unit, group, within }) => {
    let [first, last] = group.kind === 'block' ? [unit.line, unit.lastLine] : [group.line, group.lastLine];
    // A list's first entry may move it off the line of its key.
    if (group.kind !== 'block' && group.units.length === 1) first = within.at(-1)?.line ?? first;
    while (group.kind === 'block' && lines[first - 2]?.trim()) first--;
    while (group.kind === 'block' && lines[last]?.trim()) last++;
    return { first, last };
  });
  const isFar = (line: number): boolean =>
    hasCode.has(line) && !near.some(({ first, last }) => first <= line && line <= last);
  // A line that the registration repeats, such as `);`, may be reported at its old place.
  const oldLines = new Set(before.text.split('\n'));
  const far = linesOnlyIn(after.text, before.text).find(({ text, line }) => isFar(line) && !oldLines.has(text));
  return (
    far && { message: 'This old line was reformatted, and no registration beside it calls for that.', line: far.line }
  );
}

export function quote(code: string): string {
  const line = code.trim();
  return `\`${line.length > 80 ? `${line.slice(0, 79)}…` : line}\``;
}
