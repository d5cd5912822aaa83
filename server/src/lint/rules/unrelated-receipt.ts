import { claimsIn, type Claim } from '../claims/find';
import { quoteClaim } from '../claims/quote';
import { isUnrelated } from '../claims/receipt-fit';
import { receiptsFor } from '../claims/support';
import { RECEIPT_PAGES } from '../receipts/checked';
import type { Receipt } from '../receipts/find';
import type { Problem, Rule } from '../rule';

export const unrelatedReceipt: Rule = {
  name: 'unrelated-receipt',
  kinds: RECEIPT_PAGES,
  check(page) {
    const unrelated = new Map<number, [Receipt, Claim]>();
    for (const claim of claimsIn(page)) {
      const receipts = receiptsFor(claim, page);
      const [first] = receipts;
      // One search that bears on the claim is enough: the others may be for synonyms.
      if (
        first &&
        !unrelated.has(first.span.start) &&
        receipts.every((receipt) => isUnrelated(receipt, claim, receipts))
      )
        unrelated.set(first.span.start, [first, claim]);
    }
    return [...unrelated.values()].map(([{ commandSpan }, claim]): Problem => ({
      span: commandSpan,
      severity: 'warning',
      message: `${quoteClaim(claim, page)}: this search shares no word with the claim, so its count is no support. Search for what the claim denies, or say how the two are connected.`,
    }));
  },
};
