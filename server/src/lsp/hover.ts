import { extname } from 'node:path';
import { MarkupKind, type Hover, type Position } from 'vscode-languageserver';
import type { Citation } from '../lint/citations/find';
import { resolveCitation } from '../lint/citations/resolve';
import { receiptsIn, type Receipt } from '../lint/receipts/find';
import { hits } from '../lint/receipts/outcome';
import { repeatSearch } from '../lint/receipts/repeat';
import { overlaps, rangeOf, type Checked } from './checked';
import { citationAt, proseOf } from './links';

const MAX_LINES = 20;
const MAX_WIDTH = 200;

/** Code from the project is never read as Markdown: the fence is longer than any that it holds. */
function fenced(lines: readonly string[], language = 'text'): string {
  const code = lines
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_WIDTH ? `${line.slice(0, MAX_WIDTH)}…` : line))
    .join('\n');
  const fence = '`'.repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

const escaped = (text: string): string => text.replace(/[\\`*_[\]<>!&~|$]/g, '\\$&').replace(/\s+/g, ' ');

const placeOf = ({ context }: Checked): string =>
  context.code?.commit ? `at ${context.code.commit.slice(0, 7)}` : 'in the working tree';

async function aboutReceipt({ command }: Receipt, checked: Checked): Promise<string[]> {
  const outcome = await repeatSearch(command, checked.context, checked.page.path);
  if ('void' in outcome) return [escaped(outcome.void)];
  const shown = outcome.lines.slice(0, MAX_LINES);
  const more = shown.length > 1 && outcome.count > shown.length ? `; the first ${shown.length} lines` : '';
  return [`**${hits(outcome.count)}** ${placeOf(checked)}${more}`, ...(shown.length > 0 ? [fenced(shown)] : [])];
}

async function aboutCitation(citation: Citation, checked: Checked): Promise<string[]> {
  const found = await resolveCitation(citation, checked.context);
  if (!found.ok) return found.cause === 'no-code' && !citation.doubtful ? [found.why] : [];
  const lines = found.text.split('\n');
  const indent = Math.min(...lines.slice(0, MAX_LINES).map((line) => (line.trim() ? line.search(/\S/) : Infinity)));
  const where = found.reference === undefined ? placeOf(checked) : `in @${escaped(found.reference)}`;
  const more = lines.length > MAX_LINES ? `; the first ${MAX_LINES} lines` : '';
  return [
    `**${escaped(found.path)}** ${where}${more}`,
    fenced(
      lines.map((line) => line.slice(indent)),
      extname(found.path).replace(/\W/g, ''),
    ),
  ];
}

export async function hoverAt(checked: Checked, position: Position): Promise<Hover | undefined> {
  const offset = checked.document.offsetAt(position);
  const citation = citationAt(checked, offset);
  const receipt = proseOf(checked)
    .flatMap(receiptsIn)
    .find(({ span }) => overlaps(span, { start: offset, end: offset }));
  const subject = citation ?? receipt;
  const parts = citation ? await aboutCitation(citation, checked) : receipt && (await aboutReceipt(receipt, checked));
  if (!subject || !parts?.length) return undefined;
  return {
    contents: { kind: MarkupKind.Markdown, value: parts.join('\n\n') },
    range: rangeOf(checked.document, subject.span),
  };
}
