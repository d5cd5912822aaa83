import type { GateName } from '../workflows/stages';
import type { Stage } from '../workflows/names';
import type { RunState, StageState } from '../record/state';
import type { CheckRun, Proof, Verdict } from '../record/verdict';
import { positionOf, stagesOf } from '../workflows';

/** A run that was sent back still holds what later stages made of its earlier work, which no longer counts. */
export function verdictsOf(state: RunState, stage: Stage): StageState['gates'] {
  return positionOf(state, stage) > positionOf(state, state.stage) ? [] : (state.stages[stage]?.gates ?? []);
}

/** Each gate's last verdict. `prove` comes after the stages that it repeats, so its verdicts are the ones kept. */
export function latestVerdicts(state: RunState): Map<GateName, Verdict> {
  return new Map(
    stagesOf(state).flatMap((stage) => verdictsOf(state, stage).map(({ gate, verdict }) => [gate, verdict])),
  );
}

/** The last run of each item's check on each variant. */
export function latestChecks(state: RunState): CheckRun[] {
  const runs = [...latestVerdicts(state).values()].flatMap((verdict) => ('checks' in verdict && verdict.checks) || []);
  return [...new Map(runs.map((check) => [`${check.item} ${check.variant}`, check])).values()];
}

/** What is known of the changed lines of the work as it stands. Undefined until the gate `mutants` has judged it. */
export function latestProof(state: RunState): Proof | undefined {
  const verdicts = [...latestVerdicts(state).values()];
  const proof = verdicts.flatMap((verdict) => ('proof' in verdict && verdict.proof) || []).at(-1);
  const leftOut = verdicts.flatMap((verdict) => ('notJudged' in verdict && verdict.notJudged) || []);
  return proof && { ...proof, notJudged: [...leftOut, ...proof.notJudged] };
}

/** A gate that waits for a person's approval has found no fault. */
export const aspectOf = (verdict: Verdict): Verdict['outcome'] | 'held' =>
  verdict.outcome === 'failed' && verdict.asks ? 'held' : verdict.outcome;
