import { STAGES, type GateName } from './names';
import type { RunState } from './state';
import type { CheckRun, Verdict } from './verdict';

/** Each gate's last verdict. `prove` comes after the stages that it repeats, so its verdicts are the ones kept. */
export function latestVerdicts({ stages, stage: current }: RunState): Map<GateName, Verdict> {
  // A run that was sent back still holds what later stages made of its earlier work.
  const reached = STAGES.slice(0, STAGES.indexOf(current) + 1);
  return new Map(reached.flatMap((stage) => stages[stage]?.gates.map(({ gate, verdict }) => [gate, verdict]) ?? []));
}

/** The last run of each item's check on each variant. */
export function latestChecks(state: RunState): CheckRun[] {
  const runs = [...latestVerdicts(state).values()].flatMap((verdict) => ('checks' in verdict && verdict.checks) || []);
  return [...new Map(runs.map((check) => [`${check.item} ${check.variant}`, check])).values()];
}
