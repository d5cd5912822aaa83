import type { GateName } from '../workflows/stages';
import { STAGES, type Stage } from '../workflows/names';
import type { RunState, StageState } from '../record/state';
import type { CheckRun, Verdict } from '../record/verdict';

export const stagesOf = ({ started }: RunState): readonly Stage[] =>
  (({ run: STAGES, prove: ['prove'], calibrate: ['preflight', 'scope'] }) as const)[started.job];

/** A run that was sent back still holds what later stages made of its earlier work, which no longer counts. */
export function verdictsOf(state: RunState, stage: Stage): StageState['gates'] {
  return STAGES.indexOf(stage) > STAGES.indexOf(state.stage) ? [] : (state.stages[stage]?.gates ?? []);
}

/** Each gate's last verdict. `prove` comes after the stages that it repeats, so its verdicts are the ones kept. */
export function latestVerdicts(state: RunState): Map<GateName, Verdict> {
  return new Map(STAGES.flatMap((stage) => verdictsOf(state, stage).map(({ gate, verdict }) => [gate, verdict])));
}

/** The last run of each item's check on each variant. */
export function latestChecks(state: RunState): CheckRun[] {
  const runs = [...latestVerdicts(state).values()].flatMap((verdict) => ('checks' in verdict && verdict.checks) || []);
  return [...new Map(runs.map((check) => [`${check.item} ${check.variant}`, check])).values()];
}
