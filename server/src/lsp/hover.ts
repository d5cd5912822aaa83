import { extname } from 'node:path';
import {
  MarkupKind,
  type ClientCapabilities,
  type Hover,
  type MarkupContent,
  type Position,
} from 'vscode-languageserver';
import type { Citation } from '../lint/citations/find';
import { resolveCitation } from '../lint/citations/resolve';
import { receiptsIn, type Receipt } from '../lint/receipts/find';
import { hits } from '../lint/receipts/outcome';
import { repeatSearch } from '../lint/receipts/repeat';
import type { Span } from '../model/span';
import { overlaps, rangeOf, type Checked } from './checked';
import { citationAt, proseOf } from './links';

const MAX_LINES = 20;
const MAX_WIDTH = 200;

/** What a hover says, before it is written as Markdown or as plain text. */
interface Content {
  /** The start of its sentence, in bold. */
  lead?: string;
  rest: string;
  code?: readonly string[];
  language?: string;
}

const clipped = (lines: readonly string[]): string =>
  lines
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_WIDTH ? `${line.slice(0, MAX_WIDTH)}…` : line))
    .join('\n');

/** Code from the project is never read as Markdown: the fence is longer than any that it holds. */
function fenced(code: string, language = 'text'): string {
  const fence = '`'.repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

/** A name in backticks stays code. All else is shown as it is written. */
const escaped = (text: string): string =>
  text
    .replace(/`[\w./:$@() -]+`|[\\`*_[\]<>!&~|$]/g, (found) => (found.length > 1 ? found : `\\${found}`))
    .replace(/\s+/g, ' ');

function asMarkdown({ lead, rest, code = [], language }: Content): MarkupContent {
  const sentence = (lead === undefined ? '' : `**${escaped(lead)}** `) + escaped(rest);
  const value = code.length > 0 ? `${sentence}\n\n${fenced(clipped(code), language)}` : sentence;
  return { kind: MarkupKind.Markdown, value };
}

function asPlainText({ lead, rest, code = [] }: Content): MarkupContent {
  const sentence = lead === undefined ? rest : `${lead} ${rest}`;
  return { kind: MarkupKind.PlainText, value: code.length > 0 ? `${sentence}\n\n${clipped(code)}` : sentence };
}

const placeOf = ({ context }: Checked): string =>
  context.code?.commit ? `at ${context.code.commit.slice(0, 7)}` : 'in the working tree';

async function aboutReceipt({ command }: Receipt, checked: Checked): Promise<Content> {
  const outcome = await repeatSearch(command, checked.context, checked.page.path);
  if ('void' in outcome) return { rest: outcome.void };
  const shown = outcome.lines.slice(0, MAX_LINES);
  const more = shown.length > 1 && outcome.count > shown.length ? `; the first ${shown.length} lines` : '';
  return { lead: hits(outcome.count), rest: placeOf(checked) + more, code: shown };
}

async function aboutCitation(citation: Citation, checked: Checked): Promise<Content | undefined> {
  const found = await resolveCitation(citation, checked.context);
  if (!found.ok) return found.cause === 'no-code' && !citation.doubtful ? { rest: found.why } : undefined;
  const lines = found.text.split('\n');
  const indent = Math.min(...lines.slice(0, MAX_LINES).map((line) => (line.trim() ? line.search(/\S/) : Infinity)));
  const where = found.reference === undefined ? placeOf(checked) : `in @${found.reference}`;
  const more = lines.length > MAX_LINES ? `; the first ${MAX_LINES} lines` : '';
  const code = lines.map((line) => line.slice(indent));
  return { lead: found.path, rest: where + more, code, language: extname(found.path).replace(/\W/g, '') };
}

const VERDICTS = { confirmed: 'Confirmed.', 'not-checkable': 'Not checkable.' };

/** The narrowest statement at an offset. One that is refuted has a diagnostic, which says why. */
async function statementAt(checked: Checked, offset: number): Promise<{ span: Span; content: Content } | undefined> {
  const [found] = (await checked.statements())
    .filter(({ span }) => overlaps(span, { start: offset, end: offset }))
    .sort(({ span: one }, { span: other }) => one.end - one.start - (other.end - other.start));
  if (!found || found.verdict === 'refuted') return undefined;
  return { span: found.span, content: { lead: VERDICTS[found.verdict], rest: found.evidence } };
}

export async function hoverAt(
  checked: Checked,
  position: Position,
  client: ClientCapabilities,
): Promise<Hover | undefined> {
  const offset = checked.document.offsetAt(position);
  const citation = citationAt(checked, offset);
  const receipt = proseOf(checked)
    .flatMap(receiptsIn)
    .find(({ span }) => overlaps(span, { start: offset, end: offset }));
  const statement = citation || receipt ? undefined : await statementAt(checked, offset);
  const subject = citation ?? receipt ?? statement;
  const content = citation
    ? await aboutCitation(citation, checked)
    : receipt
      ? await aboutReceipt(receipt, checked)
      : statement?.content;
  if (!subject || !content) return undefined;
  const isPlain = client.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) === false;
  return {
    contents: isPlain ? asPlainText(content) : asMarkdown(content),
    range: rangeOf(checked.document, subject.span),
  };
}
