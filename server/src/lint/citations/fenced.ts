import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import { sentencesIn } from '../references/mentions';
import type { Reading } from '../references/reading';
import { isPlanned } from '../references/stance';
import { citationsIn, type Citation } from './find';
import { locate, type Lines } from './locate';

/** Words above a code block that say it is the code as it stands, as in "**Current** (`a.js:3`):". */
const AS_IT_STANDS = /\b(?:current(?:ly)?|existing|today|change from|reads)\b|^\W*before\b/i;
const AS_IT_WILL_BE =
  /\b(?:with|to|after|add|insert|append|becomes?|new|like|simplified|pseudo\w*|example)\b[^.]{0,40}$/i;
const NOT_SOURCE = /^[`~]+\s*(?:(?:ba|z)?sh|shell|console|te?xt|diff|mermaid|log|http)\b/;
const DATA = /(?:^|\.)(?:jsonc?|ya?ml|toml|xml|ini|md|markdown|sql)$/i;
const COMMENT = /(?:^|\s)(?:\/\/|#\s|\/\*|\*|--\s|<!--|←).*/;

/** A comment such as `// Usage:` or `# Should be:` ends the quotation. */
const END_OF_QUOTATION = /\n\s*(?:\/\/|#) ?(?:usage|example|after|fix|should be|proposed)\b[^\n:]{0,20}:[^]*/i;

/** The citation in a code block's first line, as in `// src/a.js:10-20`. */
export function citationInFence(block: Block, { raw, span }: { raw: string; span: Span }): Citation | undefined {
  const [, opening = '', comment = ''] = /^(.*\n\s*)((?:\/\/|#|\/\*) .*)/.exec(raw) ?? [];
  const start = span.start + opening.length;
  const [citation, other] = comment
    ? citationsIn({ ...block, raw: comment, span: { start, end: start + comment.length } })
    : [];
  return other ? undefined : citation && { ...citation, quote: undefined };
}

/** Whether the code under the block quotes the project, and is neither to be written nor a command or its output. */
export function quotesCode(block: Block, fence: string, reading: Reading): boolean {
  const last = sentencesIn(block).at(-1);
  const words = last?.words ?? block.raw.toLowerCase();
  if (NOT_SOURCE.test(fence) || AS_IT_WILL_BE.test(words)) return false;
  if (reading.zoneOf(block) === 'today') return !last || !isPlanned(last);
  return AS_IT_STANDS.test(words) && !(last && isPlanned(last) && !words.includes('change from'));
}

/** A block of TypeScript under a YAML file describes that file, and does not quote it. */
export function isInLanguageOf(fence: string, path: string): boolean {
  const label = /^[`~]+\s*(\w+)/.exec(fence)?.[1];
  return !label || DATA.test(label) === DATA.test(path);
}

/** A fence's lines of code, less comments, gaps, line numbers and lines too short to tell apart. */
export const linesToFind = (fence: string): string[] =>
  fence
    .replace(END_OF_QUOTATION, '')
    .split(/\r?\n/)
    .slice(1, 200)
    .map((line) =>
      line
        .replace(/^\s*\d+\s*[:|→]/, '')
        .replace(COMMENT, '')
        .trim(),
    )
    .filter((line) => line.length >= 10 && line.length < 300 && /\w\w/.test(line) && !/\.{3}|…|^[`~]{3}/.test(line));

interface Comparison {
  /** For each line of the quotation that the file has, where. */
  found: (readonly Lines[])[];
  /** The lines that have a word which the file lacks. A line that is only laid out anew is neither. */
  invented: string[];
}

export function compare(quoted: string[], lines: readonly string[]): Comparison {
  const places = quoted.map((line) => locate(line.replace(/\s*[{(]$/, ''), lines));
  const isInvented = (line: string, index: number): boolean =>
    places[index]?.length === 0 && (line.match(/\w+/g) ?? []).some((word) => locate(word, lines).length === 0);
  return { found: places.filter(({ length }) => length > 0), invented: quoted.filter(isInvented) };
}
