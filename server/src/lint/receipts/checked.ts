import type { Block } from '../../model/markdown';
import { isEscalation } from '../claims/block-moods';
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

/** A heading or a label for what holds once the work is done: "Desired End State", "Success Criteria", "Verify". */
const RESULT =
  /\b(?:desired|end state|(?:success|acceptance|exit) criteria|definition of done|done when)\b|^[^a-z]*(?:(?:step|phase|task) [\d.]+\W+)?(?:(?:automated|manual|final) )?(?:verif(?:y|ication)|validation(?: steps|\W*$)|expected|checklist|test(?:ing)? (?:plan|strategy))\b/i;
/** "**Verify:**" or "Step 4: Verify", at the start of a block. */
const LABEL = /^[*_]*(?:step \d+: )?[a-z ]{1,30}[*_]*(?::|(?<=\*)$)/i;

/** Whether a plan's block tells what will hold after the work, as a success criterion or a checkbox does. */
export function describesResult({ raw, headings, span }: Block, page: Page): boolean {
  const titles = headings.slice(page.blocks[0]?.raw.startsWith('# ') ? 1 : 0);
  const isCheckbox = /\[[ x]\]\s+$/i.test(page.text.slice(Math.max(0, span.start - 6), span.start));
  return isCheckbox || [...titles, LABEL.exec(raw)?.[0] ?? ''].some((title) => RESULT.test(title));
}

/** "should return nothing", "Expected: 0 hits" or a step's "Run:". */
const EXPECTS =
  /\b(?:should|must|will) (?:\w+ )?(?:return|give|find|show|print|yield|be)\b|\bexpect(?:ed)?\W*:|^\W*(?:run|verify|confirm|ensure)\b/i;

/** The blocks whose searches are said to give their counts now. */
export function blocksWithReceipts(page: Page): Block[] {
  const blocks = blocksOfToday(page);
  if (page.kind !== 'plan' || isEscalation(page)) return blocks;
  return blocks.filter((block) => !describesResult(block, page) && !EXPECTS.test(block.raw));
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
  ...blocksWithReceipts(page).flatMap(receiptsIn),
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
