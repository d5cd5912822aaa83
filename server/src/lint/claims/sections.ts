import type { Block } from '../../model/markdown';
import { anyOf, phrase } from './vocabulary';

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
/** "Acceptance criteria" */
const ACCEPTANCE = /^acceptance(?: criteria| items| tests| scenarios| checks)?(?:\s*$|\s*[:(—–&]|\s+-|\s+and\b)/;
/** "Known limits", "Out of scope", "Phase 2" */
const PLANS = phrase(
  anyOf(`
    limits limitations options ^option choices alternatives? non-goals ^goals? out_of_scope not_in_scope scope_boundaries ^scope$ not_doing
    desired expected success definition_of_done requirements constraints rules questions proposal proposed approach solution
    changes_required verification strategy trade-?offs next_steps tasks$ ^(?:task|phase|step|unit)_[a-z]?[0-9]+ user_stor(?:y|ies)
    edge_cases ^pros ^cons decisions implementation_(?:plan|units|steps|phases|details) ^implementation$ test_plan checklist
    ^boundaries mitigations? deferred planning ^plan$ impact`),
);
/** "Key findings", "Current state" */
const FINDINGS =
  /^(?:key )?(?:findings?|evidence|today|problem|root cause|current|existing|discoveries|background|why|reasons?|what i found|receipts)\b/;

/** "What is there today", "How it works now", "Baseline" */
const AS_IT_IS = /^(?!.*\bfor now)(?:.*\b(?:today|now|stands?)\W*$|baseline\W*$|status quo|starting point)/;

export const tellsOfToday = (title: string): boolean => AS_IT_IS.test(plain(title));

export const isUnderDesign = ({ headings }: Block): boolean => headings.some((title) => DESIGN.test(plain(title)));

export const isUnderAcceptance = ({ headings }: Block): boolean =>
  headings.some((title) => ACCEPTANCE.test(plain(title)));

/** What a heading or a lead-in says that its text is about: work to come, or the code as it is. */
export function subjectOf(title: string): 'plans' | 'findings' | undefined {
  const words = plain(title);
  if (FINDINGS.test(words)) return 'findings';
  const planned = DESIGN.test(words) || ACCEPTANCE.test(words) || PLANS.test(words.replace(/[:,.()]/g, ''));
  return planned ? 'plans' : AS_IT_IS.test(words) ? 'findings' : undefined;
}
