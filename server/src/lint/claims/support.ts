// What stands beside a claim to back it: receipts and citations.

import type { Block } from '../../model/markdown';
import { citationsIn } from '../citations/find';
import { receiptsIn, type Receipt } from '../receipts/find';
import type { Page } from '../rule';
import type { Claim } from './find';
import { anyOf, gap, HOST, phrase, PRODUCT } from './vocabulary';

const MOST_RECEIPTS_A_CLAIM = 20;
const receiptsByPage = new WeakMap<Page, Map<Block, Receipt[]>>();

/** A list item holds what its later paragraphs and its sub-items hold. */
function receiptsByBlock({ blocks, text }: Page): Map<Block, Receipt[]> {
  const held = new Map<Block, Receipt[]>();
  /** By depth: the receipts of each list item that is still open. */
  let open: Receipt[][] = [];
  for (const block of blocks) {
    const continues =
      block.depth > 0 && /\n[ \t]*$/.test(text.slice(Math.max(0, block.span.start - 40), block.span.start));
    open = open.slice(0, continues ? block.depth + 1 : block.depth);
    const own = (open[block.depth] ??= []);
    held.set(block, own);
    for (const receipts of open) receipts?.push(...receiptsIn(block).slice(0, MOST_RECEIPTS_A_CLAIM - receipts.length));
    // Only a paragraph such as "Nothing reads it:" holds the list that follows it.
    if (block.depth === 0 && !block.raw.endsWith(':')) open = [];
  }
  return held;
}

/** The receipts in the claim's sentence; if it has none, those in its paragraph, list item or table row. */
export function receiptsFor({ block, sentence }: Claim, page: Page): Receipt[] {
  const held = receiptsByPage.get(page) ?? receiptsByBlock(page);
  receiptsByPage.set(page, held);
  const all = held.get(block) ?? [];
  const own = all.filter(({ span }) => span.start < sentence.end && span.end > sentence.start);
  return own.length > 0 ? own : all;
}

/** "here", "in this function", "in `save()`" */
const IN_CITED_CODE = phrase(`here|(?:in|within|inside) (?:CODE$|(?:this|that) (?!${PRODUCT}|${HOST})[a-z]+)`);
/** "the plugin", "there", "I": the claim is about more than the cited lines. */
const WIDE_SUBJECT = phrase(
  `^(?:(?:the|this|our) )?(?:existing |current )?(?:${PRODUCT}|${HOST}|app|system|there|i|we)`,
);
/** "is never called", "never fires", "offers no filter", "anywhere" */
const WIDE_PREDICATE = phrase(
  `anywhere|nowhere|else|other|exists?|unused|unreferenced|untested|dead|the (?:only|sole)|` +
    `(?:never|not|only) ${gap(2)}${anyOf('called used referenced imported fired invoked defined implemented tested read set fires$ fire$ runs$')}|` +
    `(?:called|used|referenced|imported|fired|read|set) ${anyOf('only solely exclusively')}|` +
    `(?:no|not (?:have|offer|provide|expose)|lacks) ${gap(3)}${anyOf('hooks? filters? actions? api callers? tests?')}`,
);

/** A citation backs "it does not check the length", and never "there is no renewal hook". */
export function isBackedByCitation({ block, clause, denial }: Claim): boolean {
  if (!citationsIn(block).some(({ doubtful }) => !doubtful)) return false;
  if (IN_CITED_CODE.test(clause.text) && !/\b(?:anywhere|nowhere)\b/.test(clause.text)) return true;
  const deniesAll =
    denial.before === '' &&
    /^(?:no|nothing|none|nobody|neither|zero|not one|not a single|only [^ ]*[^s ]) /.test(denial.after);
  return !deniesAll && !WIDE_SUBJECT.test(clause.text) && !WIDE_PREDICATE.test(clause.text);
}
