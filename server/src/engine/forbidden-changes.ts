import type { GateName } from '../workflows/stages';
import type { RunRole } from '../workflows/names';
import type { Turn } from '../record/state';
import { failed, type Verdict } from '../record/verdict';

/** The gate that fails when a role changes what is not its own, and what the role is then told. */
const BOUNDS: Record<RunRole, { gate: GateName; rule: string }> = {
  scope: { gate: 'read-only', rule: 'The scoper is read-only: give the spec as your answer.' },
  implement: {
    gate: 'additive',
    rule: 'The spec and the checks are frozen. If one is wrong, answer `RESCOPE:` or `DISPUTE:`.',
  },
  verify: { gate: 'evidence', rule: "The verifier writes only in this request's checks folder." },
  document: { gate: 'delivery', rule: 'The documenter changes no file: give the page as your answer.' },
  review: { gate: 'read-only', rule: 'The reviewer is read-only: report findings, and mend nothing.' },
};

export function trespassVerdict({ role, trespass }: Turn, gate: GateName): Verdict | undefined {
  const { gate: own, rule } = BOUNDS[role];
  if (gate !== own || trespass.length === 0) return undefined;
  return failed(
    trespass
      .slice(0, 20)
      .map((file) => ({ file, message: `This was changed, and the change has been dropped. ${rule}` })),
  );
}
