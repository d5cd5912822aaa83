import type { Subject } from '../engine/gate';
import type { Run } from '../engine/run';
import { lostCorrectionGates } from '../lint/pipeline/own-gates';
import { lintPipeline } from '../lint/project';
import type { Verdict } from '../record/verdict';
import { workflowOf } from '../workflows';
import { verdictOf } from './lint';

export default async function contractGate(
  { config, base, references }: Subject,
  { pinned, state }: Run,
): Promise<Verdict> {
  // An old commit's gates may have been retired since.
  const before = workflowOf(state).oldBase ? undefined : base;
  const findings = await lintPipeline(pinned.agents, { config, references, before });
  if (before) findings.push(...(await lostCorrectionGates(before, pinned.memory ?? [])));
  return verdictOf(findings, 'The agent files declare every role, required gate and human gate.');
}
