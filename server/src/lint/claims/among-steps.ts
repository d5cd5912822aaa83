import { describesResult } from '../receipts/checked';
import { partsOf } from '../references/mentions';
import { readingOf } from '../references/reading';
import type { Page } from '../rule';
import { IS_USE } from './assertion-forms';
import { assertionOf } from './assertion';
import { blockMoods } from './block-moods';
import { claimsIn, claimsInBlock, type Claim } from './find';

/** Whether it says that the whole project leaves a name unused, and the rest of the page does not touch that name. */
function isOfUntouchedName(claim: Claim): boolean {
  const { relation = '', names = [], within = [], except = [] } = assertionOf(claim) ?? {};
  const { text } = claim.page;
  const rest = text.slice(0, claim.sentence.start) + text.slice(claim.sentence.end);
  return (
    IS_USE.test(relation) &&
    within.length + except.length === 0 &&
    names.every((name) => !rest.includes(partsOf(name).at(-1) ?? ''))
  );
}

/** Denials among a plan's steps that no step can make true. They need no receipt, but may be false. */
export function claimsAmongSteps(page: Page): Claim[] {
  if (page.kind !== 'plan') return [];
  const known = new Set(claimsIn(page).map(({ span }) => span.start));
  const reading = readingOf(page);
  return blockMoods(page, 'fact')
    .filter(([block]) => block.raw.includes('`') && reading.zoneOf(block) === 'steps' && !describesResult(block, page))
    .flatMap(([block, mood]) => claimsInBlock(block, mood, page))
    .filter((claim) => !known.has(claim.span.start) && isOfUntouchedName(claim));
}
