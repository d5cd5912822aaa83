import type { Block } from '../../model/markdown';
import { checkClaim } from '../claims/check';
import { quoteClaim } from '../claims/quote';
import { unbackedClaims, type UnbackedClaim } from '../claims/unbacked';
import { faultOf, markIn, markUnverified, type Mark } from '../claims/unverified';
import { writeReceipt } from '../claims/write-receipt';
import { firstHit, RECEIPT_PAGES } from '../receipts/checked';
import type { Context, Page, Problem, Rule } from '../rule';

async function describe({ claim, hit }: UnbackedClaim, page: Page, context: Context): Promise<string> {
  const quoted = quoteClaim(claim, page);
  if (hit !== undefined)
    return `${quoted} has a search that finds something${firstHit([hit])}. Say after the count why the hits do not count, or narrow the search.`;
  const { verdict, evidence } = await checkClaim(claim, context);
  if (verdict === 'confirmed')
    return `${quoted} is true, and has no receipt. ${evidence} Add the search and its count.`;
  const mark = page.spec ? '"(unverified: item N)" for the acceptance item that settles it' : '"(unverified)"';
  return (
    `${quoted} says that something in the code is absent, never happens or is the only one, and has no receipt. ` +
    `Add the search and its count, as in \`grep -rn 'name' src/\` → 0 hits, or mark it ${mark}.`
  );
}

export const missingReceipt: Rule = {
  name: 'missing-receipt',
  kinds: RECEIPT_PAGES,
  async check(page, context) {
    const severity = page.kind === 'spec' ? 'error' : 'warning';
    const marks = new Map<Block, Mark | undefined>();
    const problems: Problem[] = [];
    let lastSentence = -1;
    for (const unbacked of await unbackedClaims(page, context)) {
      const { claim } = unbacked;
      if (marks.get(claim.block) || claim.sentence.start === lastSentence) continue;
      lastSentence = claim.sentence.start;
      const mark = marks.has(claim.block) ? undefined : markIn(claim.block);
      marks.set(claim.block, mark);
      if (mark) {
        const fault = page.spec && faultOf(mark, page.spec);
        if (fault) problems.push({ span: mark.span, severity, message: `${quoteClaim(claim, page)}: ${fault}` });
        continue;
      }
      problems.push({
        span: claim.span,
        severity,
        message: await describe(unbacked, page, context),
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
