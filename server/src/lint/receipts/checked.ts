import type { Block } from '../../model/markdown';
import { isUnderAcceptance, isUnderDesign } from '../claims/sections';
import type { Context, Page, PageKind } from '../rule';
import { receiptsIn, type Receipt } from './find';
import type { Outcome } from './outcome';
import { searchOnce } from './repeat';

export const RECEIPT_PAGES: readonly PageKind[] = ['agent', 'spec', 'plan'];
export const MOST_RECEIPTS = 1000;

/** An agent file teaches by example, and its examples are not about this project. */
const EXAMPLE =
  /\b(?:e\.g\.|for (?:example|instance)|examples?\b|such as|like this|like so|as in\b|(?:this|the) (?:form|format|shape)\b)/i;

/** The blocks that speak of the code as it is. Design and Acceptance describe the future. */
export function blocksOfToday({ blocks, kind }: Page): Block[] {
  return blocks.filter(
    (block) =>
      !isUnderDesign(block) &&
      !isUnderAcceptance(block) &&
      !(kind === 'agent' && [block.raw, ...block.headings].some((text) => EXAMPLE.test(text))),
  );
}

const FUTURE = /\b(?:will|would|should|must|after(?:wards)?|once|then|expect\w*)\b/i;

/** A design adds things, so a zero under Design is about today, unless it says otherwise or searches a new file. */
function zerosOfDesign({ blocks, kind, spec }: Page): Receipt[] {
  if (kind !== 'spec') return [];
  const isNew = (path: string): boolean => spec?.files.new.some((file) => file.startsWith(path)) ?? false;
  return blocks
    .filter((block) => isUnderDesign(block) && !isUnderAcceptance(block) && !FUTURE.test(block.raw))
    .flatMap(receiptsIn)
    .filter(({ count, command }) => count === 0 && !command.match(/[\w.-]+\/[\w./-]+/g)?.some(isNew));
}

export const receiptsOn = (page: Page): Receipt[] => [
  ...blocksOfToday(page).flatMap(receiptsIn),
  ...zerosOfDesign(page),
];

/** Each receipt with what its search gives now. None without code to search, or past the limit. */
export async function checkedReceipts(page: Page, context: Context): Promise<{ receipt: Receipt; outcome: Outcome }[]> {
  const receipts = context.code ? receiptsOn(page) : [];
  if (receipts.length > MOST_RECEIPTS) return [];
  return Promise.all(
    receipts.map(async (receipt) => ({ receipt, outcome: await searchOnce(receipt.command, context, page.path) })),
  );
}

/** Where the first hit is, for a message. */
export function firstHit(lines: readonly string[]): string {
  const line = lines.find((text) => text.trim() !== '' && !/(?:^|:)0$/.test(text));
  if (line === undefined || /^\d+$/.test(line)) return '';
  const text = line.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return ` (first: ${text.length > 100 ? `${text.slice(0, 100)}…` : text})`;
}
