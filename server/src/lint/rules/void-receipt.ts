import type { Span } from '../../model/span';
import { blocksWithReceipts, checkedReceipts, MOST_RECEIPTS, RECEIPT_PAGES, receiptsOn } from '../receipts/checked';
import { vagueCountsIn } from '../receipts/find';
import type { Problem, Rule } from '../rule';

const error = (span: Span, message: string): Problem => ({ span, severity: 'error', message });

export const voidReceipt: Rule = {
  name: 'void-receipt',
  kinds: RECEIPT_PAGES,
  async check(page, context) {
    const extra = receiptsOn(page)[MOST_RECEIPTS];
    if (extra)
      return [error(extra.span, `This page has over ${MOST_RECEIPTS} receipts, so none was checked. Split it.`)];

    const problems = blocksWithReceipts(page)
      .flatMap(vagueCountsIn)
      .map((span) =>
        error(span, 'This count cannot be checked. Give each search one exact number, such as "→ 3 hits".'),
      );
    const doubtful = new Set<Span>();
    const late: Problem[] = [];
    for (const { receipt, outcome } of await checkedReceipts(page, context)) {
      // With another count than 0, a doubtful zero is a wrong receipt.
      const why = 'void' in outcome ? outcome.void : receipt.count === 0 && outcome.doubt;
      const list = 'void' in outcome && outcome.outOfTime ? late : problems;
      if (!('void' in outcome)) doubtful.add(receipt.commandSpan);
      if (why) list.push(error(receipt.commandSpan, `This search proves nothing. ${why}`));
    }
    if (late[0] && late.length > 1) late[0].message += ` So did ${late.length - 1} more on this page.`;
    // A plan or an escalation is held up only by something false, and a search that cannot be repeated shows nothing either way.
    const onlyWarns = page.kind === 'plan';
    return [...problems, ...late.slice(0, 1)].map((problem) =>
      onlyWarns && !doubtful.has(problem.span) ? { ...problem, severity: 'warning' } : problem,
    );
  },
};
