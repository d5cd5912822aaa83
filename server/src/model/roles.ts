import type { GateName } from '../workflows/stages';
import type { Role } from '../workflows/names';

export const PIPELINE = 'feature-request-to-pr';

interface RoleContract {
  /** What its agent file must declare. */
  gates: readonly GateName[];
  /** What a person decides at this stage, if anything. */
  humanGate?: string;
  /** Whether it may run commands and write in its checkout. */
  writes: boolean;
}

/** What Lineclear requires of each role, whatever its agent file says. */
export const ROLE_CONTRACTS: Record<Role, RoleContract> = {
  triage: { gates: ['read-only'], humanGate: 'a person picks the work', writes: false },
  scope: {
    gates: ['read-only', 'receipts', 'citations', 'additive'],
    humanGate: 'a person decides each escalation',
    writes: false,
  },
  implement: { gates: ['additive', 'static', 'tests', 'secrets'], writes: true },
  verify: { gates: ['evidence', 'real-path'], writes: true },
  document: { gates: ['delivery'], humanGate: 'a person publishes the page', writes: false },
  review: { gates: ['read-only', 'review', 'ci'], humanGate: 'a person merges', writes: false },
};
