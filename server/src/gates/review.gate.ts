import type { Subject } from '../engine/gate';
import type { Run } from '../engine/run';
import type { Turn } from '../record/state';
import type { Verdict } from '../record/verdict';

export default function reviewGate({ head: { commit } }: Subject, _run: Run, turn: Turn | undefined): Verdict {
  if (turn?.answer.kind !== 'review' || turn.work !== commit) {
    return { outcome: 'failed', findings: [{ message: 'This commit has not been reviewed.' }] };
  }
  const { verdict, findings } = turn.answer.review;
  if (verdict === 'approve' && findings.every(({ severity }) => severity === 'nit')) {
    return {
      outcome: 'clear',
      evidence: `Approved at ${commit.slice(0, 12)} by ${turn.agent.vendor}, with no blocking finding.`,
    };
  }
  const asked = findings.map(({ severity, message, ...place }) => ({
    ...place,
    message: severity === 'nit' ? `Nit: ${message}` : message,
  }));
  const unnamed = [{ message: 'The reviewer asked for changes, and named none.' }];
  return { outcome: 'failed', mendedBy: 'implement', findings: asked.length > 0 ? asked : unnamed };
}
