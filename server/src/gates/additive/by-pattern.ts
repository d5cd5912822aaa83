import type { Language } from './languages';
import { linesOnlyIn } from './lines';
import { wordThatLeaves, wordThatStops } from './overreach';
import { unitOf } from './syntax';
import { tokensOf, type Token } from './tokens';

// A config's `line` admits what is no statement or entry: a count, a link in a chain of calls.

export function matches(pattern: RegExp, line: string): boolean {
  return pattern.test(line) || pattern.test(line.trim());
}

/** The new text with one replaced line put back, if the pattern admits that line in both forms. */
export function undoReplacement(
  before: string,
  after: string,
  pattern: RegExp,
  language: Language,
): string | undefined {
  const [old, ...moreOld] = linesOnlyIn(before, after).filter(({ text }) => matches(pattern, text));
  if (!old || moreOld.length > 0) return undefined;
  const lead = (line: string): string => line.trim().slice(0, Math.max(line.trim().search(pattern), 0));
  const now = linesOnlyIn(after, before).find(({ text }) => matches(pattern, text) && lead(text) === lead(old.text));
  if (!now || effect(now.text, language) !== effect(old.text, language)) return undefined;
  return after
    .split('\n')
    .with(now.line - 1, old.text)
    .join('\n');
}

/** The new text with one added line blanked, if the pattern admits it and it leaves the lines around it alone. */
export function undoAddition(before: string, after: string, pattern: RegExp, language: Language): string | undefined {
  const added = linesOnlyIn(after, before).find(({ text }) => matches(pattern, text));
  if (!added || effect(added.text, language) !== effect('plain', language)) return undefined;
  if (/^\s*(if|else|for|foreach|while)\b[^;{:]*:?\s*$/.test(added.text)) return undefined;
  return after
    .split('\n')
    .with(added.line - 1, '')
    .join('\n');
}

/** What a line does to the code around it: its statements, its open brackets, comments and strings, its exits. */
function effect(line: string, language: Language): string {
  const start = language === 'php' && !line.includes('<?') ? '<?php\n' : '';
  const tokens = tokensOf(`${start}${line}\nend`, language).slice(start ? 1 : 0);
  const code: Token[] = tokens.filter(({ kind }) => kind !== 'comment').slice(0, -1);
  const count = (marks: RegExp, some = code): number =>
    some.filter(({ kind, text }) => kind === 'mark' && marks.test(text)).length;
  return JSON.stringify([
    code.length > 0,
    tokens.at(-1)?.text,
    count(/^;$/, code.slice(0, -1)),
    count(/^[([{]$/) - count(/^[)\]}]$/),
    wordThatStops(code) ?? wordThatLeaves(unitOf(code)),
  ]);
}
