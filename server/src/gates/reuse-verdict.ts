import type { Gate } from '../engine/gate';
import { requestOf, type RunGate } from '../engine/run';
import type { GateName } from '../workflows/stages';

/** Does not run a slow gate again on the same files that it has cleared. `ignores` names files that cannot affect it. */
export function reuseClearVerdict(
  name: GateName,
  gate: Gate,
  ignores?: (path: string, request: string) => boolean,
): RunGate {
  return async (subject, run) => {
    const changes = subject.changes.filter(({ path }) => !ignores?.(path, requestOf(run)));
    const key = JSON.stringify([name, changes]);
    const verdict = run.clearVerdicts.get(key) ?? (await gate(subject));
    if (verdict.outcome === 'clear') run.clearVerdicts.set(key, verdict);
    return verdict;
  };
}
