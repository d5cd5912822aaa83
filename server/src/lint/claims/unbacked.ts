import { openPage } from '../page';
import type { Context, Page } from '../rule';
import { checkClaim } from './check';
import { claimsIn, type Claim } from './find';
import { contradictingHit } from './receipt-fit';
import { isBackedByCitation, receiptsFor } from './support';
import { markIn } from './unverified';
import { writeReceipt } from './write-receipt';

export interface UnbackedClaim {
  claim: Claim;
  /** A hit of its own search, which the page does not explain. */
  hit?: string;
}

/** The claims that neither a receipt nor a citation backs, less those that `false-claim` reports. */
export async function unbackedClaims(page: Page, context: Context): Promise<UnbackedClaim[]> {
  const found = await Promise.all(
    claimsIn(page).map(async (claim): Promise<UnbackedClaim[]> => {
      const { verdict } = await checkClaim(claim, context);
      const receipts = receiptsFor(claim, page);
      if (verdict === 'refuted' || isBackedByCitation(claim)) return [];
      if (receipts.length === 0) return [{ claim }];
      if (verdict === 'confirmed') return [];
      const hits = await Promise.all(receipts.map((receipt) => contradictingHit(receipt, claim, page, context)));
      return hits.every((hit) => hit && !hit.isConclusive) ? [{ claim, hit: hits[0]?.line }] : [];
    }),
  );
  return found.flat();
}

/** The spec with a receipt for each unbacked claim that a search confirms. No line is added or removed. */
export async function withConfirmedReceipts(page: Page, context: Context): Promise<string> {
  // A spec past a limit has no `spec`, and the `format` rule says so.
  if (!page.spec) return page.text;
  const unbacked = (await unbackedClaims(page, context)).filter(({ claim }) => !markIn(claim.block));
  const written = await Promise.all(
    unbacked.map(async ({ claim }) =>
      (await checkClaim(claim, context)).verdict === 'confirmed' ? writeReceipt(claim, page, context) : [],
    ),
  );
  const edits = written.flat().sort((one, other) => other.span.start - one.span.start);
  if (edits.length === 0) return page.text;
  const text = edits.reduce(
    (done, edit) => done.slice(0, edit.span.start) + edit.text + done.slice(edit.span.end),
    page.text,
  );
  // A receipt covers its whole paragraph, so it could hide a neighbouring claim that is still unbacked.
  const left = (await unbackedClaims(openPage(page.path, text, page.kind), context)).filter(
    ({ claim }) => !markIn(claim.block),
  );
  return left.length === written.filter(({ length }) => length === 0).length ? text : page.text;
}
