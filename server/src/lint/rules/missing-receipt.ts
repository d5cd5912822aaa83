import type { Block } from '../../model/markdown';
import { claimsIn } from '../claims/find';
import { faultOf, markIn, markUnverified } from '../claims/unverified';
import { writeReceipt } from '../claims/write-receipt';
import { receiptsIn } from '../receipts/find';
import type { Page, Problem, Rule } from '../rule';

/** The blocks that hold a receipt. A list item holds what its later paragraphs and its sub-items hold. */
function blocksWithReceipt({ blocks, text }: Page): Set<Block> {
  const holders = new Set<Block>();
  /** By depth: the paragraphs of each list item that is still open. */
  let open: Block[][] = [];
  for (const block of blocks) {
    const continues =
      block.depth > 0 && /\n[ \t]*$/.test(text.slice(Math.max(0, block.span.start - 40), block.span.start));
    open = open.slice(0, continues ? block.depth + 1 : block.depth);
    (open[block.depth] ??= []).push(block);
    if (receiptsIn(block).length === 0) continue;
    // "Nothing reads it:" may be followed by a list of searches.
    for (const [depth, group] of open.entries())
      for (const holder of group?.splice(0) ?? [])
        if (depth > 0 || holder === block || holder.raw.endsWith(':')) holders.add(holder);
  }
  return holders;
}

export const missingReceipt: Rule = {
  name: 'missing-receipt',
  kinds: ['agent', 'spec', 'plan'],
  check(page, context) {
    const claims = claimsIn(page);
    if (claims.length === 0) return [];
    const severity = page.kind === 'agent' ? 'warning' : 'error';
    const proved = blocksWithReceipt(page);
    const marked = new Set<Block>();
    const unmarked = new Set<Block>();
    const problems: Problem[] = [];
    for (const claim of claims.filter(({ block }) => !proved.has(block))) {
      if (marked.has(claim.block)) continue;
      const mark = unmarked.has(claim.block) ? undefined : markIn(claim.block);
      (mark ? marked : unmarked).add(claim.block);
      if (mark) {
        const message = page.spec && faultOf(mark, page.spec);
        if (message) problems.push({ span: mark.span, severity, message });
        continue;
      }
      problems.push({
        span: claim.span,
        severity,
        message:
          'This says that something in the code is absent, never happens or is the only one, and has no receipt. ' +
          "Add the search and its count, as in `grep -rn 'name' src/` → 0 hits, " +
          `or mark it ${page.spec ? '"(unverified: item N)" for the acceptance item that settles it' : '"(unverified)"'}.`,
        fixes: [
          { title: 'Write the receipt for this claim', edits: () => writeReceipt(claim, page, context) },
          {
            title: page.spec ? 'Mark as unverified, with a new acceptance item' : 'Mark as unverified',
            edits: () => markUnverified(claim, page),
          },
        ],
      });
    }
    return problems;
  },
};
