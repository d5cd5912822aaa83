import { parseFrontMatter } from '../../model/front-matter';
import type { Span } from '../../model/span';
import type { Edit, Page } from '../rule';

/** Writes one key of `metadata`, in the file's own style and line endings. */
export function setMetadata({ text, front }: Page, key: string, value: string | readonly string[]): Edit[] {
  const entry = `${key}: ${typeof value === 'string' ? scalar(value) : `[${value.map(scalar).join(', ')}]`}`;
  const present = entrySpan({ text, front }, ['metadata', key]);
  if (present) return [{ span: present, text: entry }];
  const above = ['human_gate', 'stage', 'pipeline']
    .map((name) => entrySpan({ text, front }, ['metadata', name]))
    .find(Boolean);
  if (!above) return [];
  if (text[front.spanOf(['metadata']).start] === '{') return [insert(above.end, `, ${entry}`)];
  const indent = text.slice(text.lastIndexOf('\n', above.start) + 1, above.start);
  return [insert(above.end + text.slice(above.end).search(/\r?\n/), `${lineEnd(text)}${indent}${entry}`)];
}

/** Puts back the whole `metadata` that the file had at the base. */
export function restoreMetadata(page: Page, oldText: string): Edit[] {
  const { text, front } = page;
  const old = entrySpan({ text: oldText, front: parseFrontMatter(oldText) }, ['metadata']);
  if (!old || !front.present || front.flaws.length > 0) return [];
  const entry = oldText.slice(old.start, old.end).replace(/\r?\n/g, lineEnd(text));
  const present = entrySpan(page, ['metadata']);
  return [
    present
      ? { span: present, text: entry }
      : insert(text.lastIndexOf('\n---', front.bodyStart - 2) + 1, entry + lineEnd(text)),
  ];
}

/** From a key to the end of its value, or of its colon when it has none. */
function entrySpan({ text, front }: Pick<Page, 'text' | 'front'>, path: string[]): Span | undefined {
  const key = front.keySpanOf(path);
  if (!key) return undefined;
  const end = Math.max(front.spanOf(path).end, key.end + (/^ *:/.exec(text.slice(key.end))?.[0].length ?? 0));
  return { start: key.start, end: key.start + text.slice(key.start, end).trimEnd().length };
}

function scalar(value: string): string {
  return /^[a-z][\w .'/-]*$/i.test(value) ? value : JSON.stringify(value);
}

function insert(at: number, text: string): Edit {
  return { span: { start: at, end: at }, text };
}

function lineEnd(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
