import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sandboxObstacle } from '../../adapters/exec/sandbox';
import { plantFaults, type DrillResult } from './drill';
import { resolveBase, openConfiguredProject } from '../run/inputs';
import { treeOf } from '../../engine/subject';
import { UserError } from '../../system/errors';
import { stateFolder } from '../../record/home';
import { withTemporarySession } from '../session';

/** Runs the drill on a copy of the base, and removes that copy. Undefined where it was cancelled. */
export async function runDrill(
  signal: AbortSignal,
  say: (line: string) => void,
  onResult: (result: DrillResult) => void,
): Promise<DrillResult[] | undefined> {
  const { project, repository, config } = await openConfiguredProject();
  const base = await resolveBase(repository, config.base);
  const obstacle = config.sandbox && (await sandboxObstacle());
  if (obstacle) throw new UserError(obstacle);
  say(`Planting faults in a copy of ${base.ref} (${base.commit.slice(0, 7)}).`);

  await mkdir(join(stateFolder(), 'drills'), { recursive: true });
  const record = await mkdtemp(join(stateFolder(), 'drills', 'drill-'));
  const results: DrillResult[] = [];
  try {
    await withTemporarySession({ project, repository, config, base: base.commit, record, signal }, async (ports) => {
      const bench = { config, ports, record, base: treeOf(ports, base.commit) };
      for await (const result of plantFaults(bench, (step) => say(`\n${step}\n`))) {
        signal.throwIfAborted();
        results.push(result);
        onResult(result);
      }
    });
  } catch (error) {
    if (!signal.aborted) throw error;
    return undefined;
  } finally {
    await rm(record, { recursive: true, force: true, maxRetries: 3 });
  }

  return results;
}
