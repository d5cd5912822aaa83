import { claimsAmongSteps } from '../claims/among-steps';
import { checkClaim } from '../claims/check';
import { claimsIn, type Claim } from '../claims/find';
import type { ClaimCheck } from '../claims/question';
import { quoteClaim } from '../claims/quote';
import { contradictingHit } from '../claims/receipt-fit';
import { receiptsFor } from '../claims/support';
import { blocksOfToday, firstHit, RECEIPT_PAGES } from '../receipts/checked';
import type { Context, Page, Problem, Rule } from '../rule';

async function verdictOn(
  claim: Claim,
  page: Page,
  context: Context,
): Promise<Omit<ClaimCheck, 'searches'> | undefined> {
  const check = await checkClaim(claim, context);
  const receipts = receiptsFor(claim, page);
  if (check.verdict !== 'not-checkable' || receipts.length === 0) return check;
  // Beside a search with no hits, one with hits is a control: it shows that the search can find something.
  for (const receipt of receipts.every(({ count }) => count > 0) ? receipts : []) {
    const hit = await contradictingHit(receipt, claim, page, context);
    if (hit?.isConclusive)
      return { verdict: 'refuted', evidence: `Its own search finds what it denies${firstHit([hit.line])}.` };
  }
  // `wrong-receipt` reports on its receipts.
  return undefined;
}

export const falseClaim: Rule = {
  name: 'false-claim',
  kinds: RECEIPT_PAGES,
  async check(page, context) {
    if (!context.code) return [];
    const today = new Set(blocksOfToday(page));
    const claims = [...claimsIn(page), ...claimsAmongSteps(page)].filter(({ block }) => today.has(block));
    const verdicts = await Promise.all(claims.map((claim) => verdictOn(claim, page, context)));
    return claims.flatMap((claim, at): Problem[] => {
      const { verdict, evidence = '' } = verdicts[at] ?? {};
      if (verdict) context.report?.({ span: claim.span, verdict, evidence });
      return verdict === 'refuted'
        ? [{ span: claim.span, severity: 'error', message: `${quoteClaim(claim, page)} is false. ${evidence}` }]
        : [];
    });
  },
};
