import { checkedReceipts, firstHit, RECEIPT_PAGES } from '../receipts/checked';
import type { Receipt } from '../receipts/find';
import { hits } from '../receipts/outcome';
import type { Edit, Problem, Rule } from '../rule';

function updateCount(text: string, { countSpan }: Receipt, count: number): Edit {
  const { start, end } = countSpan;
  const written = text.slice(start, end);
  if (/^(?:no output|nothing|none|empty|not found|∅|.* anything)$/i.test(written))
    return { span: countSpan, text: hits(count) };
  if (/^(?:once|twice)$/i.test(written)) return { span: countSpan, text: `${count} ${count === 1 ? 'time' : 'times'}` };
  const [all, unit] = /^ (hit|match|result|line|file)(?:e?s)?\b/.exec(text.slice(end, end + 12)) ?? [];
  if (!all) return { span: countSpan, text: String(count) };
  const ending = count === 1 ? '' : unit === 'match' ? 'es' : 's';
  return { span: { start, end: end + all.length }, text: `${count} ${unit}${ending}` };
}

export const wrongReceipt: Rule = {
  name: 'wrong-receipt',
  kinds: RECEIPT_PAGES,
  async check(page, context) {
    const checked = await checkedReceipts(page, context);
    const where = context.code?.commit ? ` at ${context.code.commit.slice(0, 7)}` : '';
    return checked.flatMap(({ receipt, outcome }): Problem[] => {
      const { span } = receipt;
      if ('void' in outcome) {
        context.report?.({ span, verdict: 'not-checkable', evidence: outcome.void });
        return [];
      }
      const { count, lines, doubt } = outcome;
      const isRight = count === receipt.count || outcome.elsewhere.includes(receipt.count);
      const verdict = !isRight ? 'refuted' : doubt ? 'not-checkable' : 'confirmed';
      context.report?.({ span, verdict, evidence: doubt ?? `This search gives ${hits(count)}${where}.` });
      if (isRight) return [];
      const advice = doubt ?? 'Update the count, and check that the claim still holds.';
      const message = `This search gives ${hits(count)}${where}, not ${receipt.count}${firstHit(lines)}. ${advice}`;
      // A zero that proves nothing is no count to offer.
      const fixes = doubt
        ? []
        : [{ title: `Update the count to ${count}`, edits: () => [updateCount(page.text, receipt, count)] }];
      return [{ span, severity: 'error', message, fixes }];
    });
  },
};
