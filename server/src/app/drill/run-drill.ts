import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sandboxObstacle } from '../../adapters/exec/sandbox';
import { plantFaults, type DrillResult } from './drill';
import { openRepository, resolveBase } from '../run/inputs';
import { openSession } from '../session';
import { treeOf } from '../../engine/subject';
import { loadConfig } from '../../lint/project';
import { UserError } from '../../system/errors';
import { checkoutsFolder, stateFolder } from '../../record/home';

/** Runs the drill on a copy of the base, and removes that copy. Undefined where it was cancelled. */
export async function runDrill(
  signal: AbortSignal,
  say: (line: string) => void,
  onResult: (result: DrillResult) => void,
): Promise<DrillResult[] | undefined> {
  const { project, repository } = await openRepository(process.cwd());
  const { config } = await loadConfig(project);
  const base = await resolveBase(repository, config.base);
  const obstacle = config.sandbox && (await sandboxObstacle());
  if (obstacle) throw new UserError(obstacle);
  say(`Planting faults in a copy of ${base.ref} (${base.commit.slice(0, 7)}).`);

  await mkdir(join(stateFolder(), 'drills'), { recursive: true });
  const record = await mkdtemp(join(stateFolder(), 'drills', 'drill-'));
  const results: DrillResult[] = [];
  let session: Awaited<ReturnType<typeof openSession>> | undefined;
  try {
    session = await openSession({ project, repository, config, base: base.commit, record, signal });
    const { ports } = session;
    const bench = { config, ports, record, base: treeOf(ports, base.commit) };
    for await (const result of plantFaults(bench, (step) => say(`\n${step}\n`))) {
      signal.throwIfAborted();
      results.push(result);
      onResult(result);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    return undefined;
  } finally {
    await session?.close();
    for (const folder of [checkoutsFolder(record), record])
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }

  return results;
}
