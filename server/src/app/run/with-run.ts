import { readPinned, removeCheckouts } from '../../adapters/records';
import { openSession } from '../session';
import { Journal, type Watcher } from '../../engine/journal';
import type { Run } from '../../engine/run';
import { treeOf } from '../../engine/subject';
import { loadGates } from '../../gates';
import { loadConfig } from '../../lint/project';
import { readEvents } from '../../record/log';
import { fold } from '../../record/fold';
import { tune } from '../../system/v8-flags';
import { afterStop } from '../board/runs';
import { openRepository } from './inputs';
import { SIGNALS } from './signals';
import { workflowOf } from '../../workflows';

/** Opens a record with its real ports. A signal to this process cancels the run. */
export async function withRun(
  record: string,
  watcher: Watcher | undefined,
  use: (run: Run) => Promise<void>,
): Promise<Run> {
  // A run mostly waits for commands. By itself V8 lets the heap grow to four times what is in use.
  tune('--heap-growing-percent=0', '--heap-growing-percent=30');
  const cancel = new AbortController();
  const abort = (): void => cancel.abort();
  for (const name of SIGNALS) process.on(name, abort);

  const [state, pinned] = [fold(await readEvents(record)), await readPinned(record)];
  const { project, base } = state.started;
  const { repository } = await openRepository(project);
  // The budget is the one setting that a person may change under a run that has stopped for it.
  const raised = state.length > 2 ? (await loadConfig(project).catch(() => undefined))?.config.budget : undefined;
  const config = { ...pinned.config, budget: raised ?? pinned.config.budget };
  const session = await openSession({
    project,
    repository,
    config,
    base: base.commit,
    work: state.work,
    record,
    signal: cancel.signal,
    blind: workflowOf(state).oldBase,
    isBrief: !workflowOf(state).stages.some(({ role }) => role),
    onCommand: (line) => watcher?.onActivity(line),
  });
  const { ports } = session;
  const journal = new Journal(record, state, ports.secrets, watcher);
  const run = {
    config,
    pinned,
    state,
    journal,
    ports,
    record,
    base: treeOf(ports, base.commit),
    signal: cancel.signal,
    gates: await loadGates(),
    clearVerdicts: new Map(),
  };
  const seen = state.length;
  try {
    await use(run);
    return run;
  } finally {
    await session.close();
    for (const name of SIGNALS) process.off(name, abort);
    if (state.status !== 'running') {
      // Before anyone is told, and only if nobody has resumed it: the checkouts are then another process's.
      if ((await readEvents(record, state.length).catch(() => [])).length === 0) await removeCheckouts(record, state);
      await afterStop({ run: state.started.run, record, state }, pinned, state.length > seen);
    }
  }
}
