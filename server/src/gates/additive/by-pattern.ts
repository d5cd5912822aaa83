import { tokensIn } from '../../languages/syntax';
import type { FileVersion } from './layout';
import { lineDiff } from '../line-diff';
import { wordThatLeaves, wordThatStops } from './statement';

// A config's `line` admits what is no statement or entry: a count, a link in a chain of calls.

/** `if (a)` or `else:`, which takes the next line as its body. */
const OPEN_CONDITION = /^\s*(if|else|for|foreach|while)\b[^;{:]*:?\s*$/;
const NO_EFFECT = 'none';

export const matches = (pattern: RegExp, line: string): boolean => pattern.test(line) || pattern.test(line.trim());

const withLine = ({ text }: FileVersion, line: number, content: string): string =>
  text
    .split('\n')
    .with(line - 1, content)
    .join('\n');

/** The new text with one replaced line put back, if the pattern admits that line in both forms. */
export function undoReplacement(before: FileVersion, after: FileVersion, pattern: RegExp): string | undefined {
  const { removed, added } = lineDiff(before.text, after.text);
  const [old, another] = removed.filter(({ text }) => matches(pattern, text));
  if (!old || another) return undefined;
  const lead = (line: string): string => line.trim().slice(0, Math.max(line.trim().search(pattern), 0));
  const now = added.find(({ text }) => matches(pattern, text) && lead(text) === lead(old.text));
  return now && effectOf(after, now.line) === effectOf(before, old.line)
    ? withLine(after, now.line, old.text)
    : undefined;
}

/** The new text with one added line emptied, if the pattern admits it and it leaves the lines around it alone. */
export function undoAddition(before: FileVersion, after: FileVersion, pattern: RegExp): string | undefined {
  const added = lineDiff(before.text, after.text).added.find(({ text }) => matches(pattern, text));
  const isHarmless = added && effectOf(after, added.line) === NO_EFFECT && !OPEN_CONDITION.test(added.text);
  return isHarmless ? withLine(after, added.line, '') : undefined;
}

/** What a line does to the code around it: by further statements, open brackets, comments or strings, and exits. */
function effectOf({ root, comments }: FileVersion, line: number): string {
  const tokens = tokensIn(root).filter((token) => token.line === line);
  const count = (marks: RegExp, some = tokens): number => some.filter(({ type }) => marks.test(type)).length;
  const effects = [
    tokens.length === 0,
    [...tokens, ...comments].some((node) => node.line === line && node.lastLine > line),
    count(/^;$/, tokens.slice(0, -1)),
    count(/^[([{]$/) - count(/^[)\]}]$/),
    wordThatStops(tokens) ??
      wordThatLeaves(tokens.some(({ text }) => /^(=>|function|lambda)$/.test(text)) ? [] : tokens),
  ];
  return effects.some(Boolean) ? effects.join() : NO_EFFECT;
}
