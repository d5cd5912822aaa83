import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sandboxObstacle } from '../../adapters/exec/sandbox';
import { openSession } from '../../app/session';
import { drill as plantFaults, type DrillResult } from '../../app/drill/drill';
import { treeOf } from '../../engine/subject';
import { loadConfig } from '../../lint/project';
import { UserError } from '../../model/errors';
import { checkoutsFolder, stateFolder } from '../../record/home';
import { openRepository, resolveBase } from '../../app/run/inputs';

const LABELS = { caught: 'caught', missed: 'MISSED', 'not-applicable': 'n/a' };

export async function drill({ json }: { json?: boolean }): Promise<void> {
  const { project, repository } = await openRepository(process.cwd());
  const { config } = await loadConfig(project);
  const base = await resolveBase(repository, config.base);
  const obstacle = config.sandbox && (await sandboxObstacle());
  if (obstacle) throw new UserError(obstacle);
  const say = json ? console.error : console.log;
  say(`Planting faults in a copy of ${base.ref} (${base.commit.slice(0, 7)}).`);

  const cancel = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => cancel.abort());
  await mkdir(join(stateFolder(), 'drills'), { recursive: true });
  const record = await mkdtemp(join(stateFolder(), 'drills', 'drill-'));
  const results: DrillResult[] = [];
  let session: Awaited<ReturnType<typeof openSession>> | undefined;
  try {
    session = await openSession({ project, repository, config, base: base.commit, record, signal: cancel.signal });
    const { ports } = session;
    const bench = { config, ports, record, base: treeOf(ports, base.commit) };
    for await (const result of plantFaults(bench, (step) => say(`\n${step}\n`))) {
      cancel.signal.throwIfAborted();
      results.push(result);
      say(describe(result));
    }
  } catch (error) {
    if (!cancel.signal.aborted) throw error;
    console.error('The drill was cancelled.');
    process.exitCode = 1;
    return;
  } finally {
    await session?.close();
    for (const folder of [checkoutsFolder(record), record])
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }

  const count = (outcome: DrillResult['outcome']): number =>
    results.filter((result) => result.outcome === outcome).length;
  say(`\n${count('caught')} caught, ${count('missed')} missed, ${count('not-applicable')} not applicable.`);
  if (json) console.log(JSON.stringify(results, null, 2));
  process.exitCode = count('missed') > 0 ? 1 : 0;
}

function describe({ fault, gate, outcome, planted, detail }: DrillResult): string {
  const head = `${LABELS[outcome].padEnd(7)} ${gate.padEnd(10)} ${fault}`;
  // The rest of a finding tells an agent how to mend the fault, and would read as a task for the user.
  const [said] = detail.split(outcome === 'caught' ? /\n|(?<=\.) (?=[A-Z])/ : '\n');
  return `${head}${planted ? `: ${planted}` : ''}\n${' '.repeat(19)}${said}`;
}
