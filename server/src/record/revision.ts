import type { EventOf } from './events';
import { findingOf, type HostedState, type Revision } from './hosted';

type Start = HostedState &
  Pick<Revision, 'decisions' | 'waived' | 'approved'> & { retry: { implement?: EventOf<'sent-back'> } };

/** Where a run that revises a pull request starts: all the work is there, and comments and conflicts await the implementer. */
export function startOfRevision(
  { pull, tip, remarks, conflicts, decisions, waived, approved }: Revision,
  work: string,
): Start {
  const findings = [
    ...conflicts.map(({ file, message }) => ({
      file,
      message: `The base has moved. Keep what it changed as well as this feature, and leave no marker. Git says: ${message}`,
    })),
    ...remarks.map(findingOf),
  ];
  const isAsked = findings.length > 0;
  return {
    pull,
    offered: [],
    pushed: tip,
    remarks: remarks.map((remark) => ({ remark, work })),
    kept: ['scope', 'verify', 'document', ...(isAsked ? [] : (['implement'] as const))],
    retry: isAsked ? { implement: { type: 'sent-back', stage: 'review', to: 'implement', findings } } : {},
    decisions: [...decisions],
    waived: [...waived],
    approved,
  };
}
