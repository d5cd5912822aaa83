import { checkedReceipts, firstHit, RECEIPT_PAGES } from '../receipts/checked';
import { hits } from '../receipts/outcome';
import type { Problem, Rule } from '../rule';

export const narrowReceipt: Rule = {
  name: 'narrow-receipt',
  kinds: RECEIPT_PAGES,
  async check(page, context) {
    return (await checkedReceipts(page, context)).flatMap(({ receipt, outcome }): Problem[] => {
      if ('void' in outcome || !outcome.inAnyCase || receipt.count !== 0) return [];
      const { count, lines } = outcome.inAnyCase;
      const option = receipt.command.startsWith('find') ? '-iname' : '-i';
      const message = `This search gives 0 hits, but ${hits(count)} when case is ignored${firstHit(lines)}. Search with ${option}, and check that the claim still holds.`;
      return [{ span: receipt.commandSpan, severity: 'warning', message }];
    });
  },
};
