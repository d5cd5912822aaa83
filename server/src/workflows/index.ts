import { calibration } from './calibration';
import { feature } from './feature';
import type { SpecKind, Stage } from './names';
import { proof } from './proof';
import type { StageDeclaration } from './stages';
import type { Workflow } from './workflow';

/** By the `job` that a run's first event stores. */
const WORKFLOWS = {
  run: feature,
  prove: proof,
  calibrate: calibration,
} satisfies Record<string, Workflow>;

type Job = keyof typeof WORKFLOWS;
export const JOBS = Object.keys(WORKFLOWS) as Job[];

/** The part of a run's state that names its workflow. */
interface Started {
  started: { job: Job };
  kind?: SpecKind;
}

export function workflowOf({ started, kind }: Started): Workflow {
  const workflow: Workflow = WORKFLOWS[started.job];
  return (kind && workflow.kinds?.[kind]) ?? workflow;
}

/** Whether the run builds a request, and so can be resumed and ends in a branch. */
export const buildsRequest = (state: Started): boolean => workflowOf(state).reportOnly === undefined;

export const stagesOf = (state: Started): Stage[] => workflowOf(state).stages.map(({ name }) => name);

/** Undefined where the run's workflow has no such stage. */
export const declarationOf = (state: Started, stage: Stage): StageDeclaration | undefined =>
  workflowOf(state).stages.find(({ name }) => name === stage);

/** A stage's place in the run's workflow. One that the workflow lacks counts as past its end. */
export function positionOf(state: Started, stage: Stage): number {
  const stages = stagesOf(state);
  return stages.includes(stage) ? stages.indexOf(stage) : stages.length;
}
