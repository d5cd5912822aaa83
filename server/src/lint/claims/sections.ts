import type { Block } from '../../model/markdown';

/** A heading's words, without its number, emphasis or emoji. */
const plain = (title: string): string =>
  title
    .slice(0, 200)
    .toLowerCase()
    .replace(/[*_`]/g, '')
    .replace(/^[^a-z]+/, '')
    .trim();

// "Design tokens are hard-coded" is a title, not the Design section.
const DESIGN =
  /^(?:(?:the|proposed|technical|detailed) )?design(?: notes| decisions?| details| overview)?(?:\s*$|\s*[:(—–&]|\s+-|\s+and\b)/;
const ACCEPTANCE = /^acceptance(?: criteria| items| tests| scenarios| checks)?(?:\s*$|\s*[:(—–&]|\s+-|\s+and\b)/;
const PLANS =
  /^(?:(?:known|open|your|the|functional|non-functional|hard|manual|automated|implementation|testing|test) )?(?:limits|limitations|options?|alternatives?|non-goals|goals?|out of scope|not in scope|what we.{1,4} not doing|desired|expected|success criteria|definition of done|requirements|constraints|rules|questions|proposal|proposed|approach|changes required|verification|strategy|trade-?offs|next steps|tasks|user stor(?:y|ies)|edge cases|pros|cons)\b/;
const FINDINGS =
  /^(?:key )?(?:findings?|evidence|current|existing|discoveries|background|why|reasons?|what i found|receipts)\b/;

export const isUnderDesign = ({ headings }: Block): boolean => headings.some((title) => DESIGN.test(plain(title)));

export const isUnderAcceptance = ({ headings }: Block): boolean =>
  headings.some((title) => ACCEPTANCE.test(plain(title)));

/** What a heading or a lead-in says that its text is about: work to come, or the code as it is. */
export function subjectOf(title: string): 'plans' | 'findings' | undefined {
  const words = plain(title);
  if (FINDINGS.test(words)) return 'findings';
  return [PLANS, DESIGN, ACCEPTANCE].some((pattern) => pattern.test(words)) ? 'plans' : undefined;
}
