import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import type { Spec } from '../../model/spec';
import type { Edit, Page } from '../rule';
import type { Claim } from './find';
import { isUnderAcceptance } from './sections';

export interface Mark {
  span: Span;
  /** The acceptance items that it names. */
  items: number[];
}

/** Set off from the sentence, unlike the adjective in "unverified addresses are skipped". */
const SET_OFF =
  /(?:^|[([|,;:.—–-])[\s*_`]{0,6}(unverified)(?=[*_`]{0,3}(?:\s?[)\]|,;:.—–(-]|\s+(?:see|until|by|item)\b|$))/di;
/** "item 2", "AC-1", "items 2 and 3", "#2" */
const ITEMS =
  /\b(?:items?|acceptance|AC|criterion|checks?)[\s#-]{0,3}(\d{1,4}(?:(?:, ?| and | & )\d{1,4}){0,9})\b|(?<![\w/])#(\d{1,3})\b/i;

export function markIn({ raw, span }: Block): Mark | undefined {
  const setOff = SET_OFF.exec(raw)?.indices?.[1]?.[0];
  const at = setOff ?? raw.search(/\bunverified\b/i);
  if (at < 0) return undefined;
  const named = ITEMS.exec(raw.slice(at)) ?? (setOff === undefined ? null : ITEMS.exec(raw));
  if (setOff === undefined && !named) return undefined;
  const items = (named?.[0].match(/\d+/g) ?? []).map(Number);
  return { span: { start: span.start + at, end: span.start + at + 'unverified'.length }, items };
}

/** Why a mark in a spec settles nothing. */
export function faultOf({ items }: Mark, { acceptance }: Spec): string | undefined {
  if (items.length === 0)
    return 'An unverified claim must name the acceptance item that settles it, as in "(unverified: item 2)".';
  const named = items.map((number) => acceptance.find((item) => item.number === number));
  const missing = items[named.indexOf(undefined)];
  if (missing !== undefined)
    return `There is no acceptance item ${missing} to settle this unverified claim. Add one, or name the right item.`;
  return named.every((item) => item?.kind === 'manual')
    ? `Acceptance item ${items[0]} is manual, so no check settles this unverified claim. Name an item that has a check.`
    : undefined;
}

/** Marks the claim, and adds an acceptance item that restates it. */
export function markUnverified({ sentence }: Claim, page: Page): Edit[] {
  const insert = (at: number, text: string): Edit => ({ span: { start: at, end: at }, text });
  if (!page.spec) return [insert(sentence.end, ' (unverified)')];
  const newline = page.text.includes('\r\n') ? '\r\n' : '\n';
  const number = page.spec.acceptance.length + 1;
  const last = page.spec.acceptance.at(-1);
  const section = page.blocks.filter(isUnderAcceptance);
  const nextItem = section.findIndex(({ span, depth }) => last && span.start > last.span.start && depth === 0);
  const tail = section.at(nextItem < 0 ? -1 : nextItem - 1);
  const end = tail?.code.at(-1)?.span.end ?? tail?.span.end ?? page.text.trimEnd().length;
  const lead = last && page.text.slice(page.text.lastIndexOf('\n', last.span.start) + 1, last.span.start);
  const bullet = lead && /^\s*(?:[-*+]|\d+[.)])/.exec(lead)?.[0].replace(/\d+/, `${number}`);
  const above = last ? newline : tail ? newline.repeat(2) : ['', '', '## Acceptance', '', ''].join(newline);
  const words = page.text.slice(sentence.start, sentence.end).replace(/\s+/g, ' ');
  // What holds of the existing code holds on the base too.
  const item = `${above}${bullet ?? `${number}.`} ${words}. (unchanged)`;
  const mark = ` (unverified: item ${number})`;
  return end === sentence.end ? [insert(end, mark + item)] : [insert(sentence.end, mark), insert(end, item)];
}
