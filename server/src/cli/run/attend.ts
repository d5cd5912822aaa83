import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { assetPath } from '../../adapters/assets';
import { readPinned, tidy, tidyOthers } from '../../adapters/records';
import { openSession } from '../../adapters/session';
import { drive } from '../../engine/drive';
import { Journal, type Watcher } from '../../engine/journal';
import type { Run } from '../../engine/run';
import { treeOf } from '../../engine/subject';
import { loadConfig } from '../../lint/project';
import type { RunEvent } from '../../record/events';
import { stateFolder } from '../../record/home';
import { readEvents } from '../../record/log';
import { identify } from '../../record/process';
import { fold } from '../../record/state';
import { afterStop } from '../board/runs';
import { openRepository } from './inputs';
import { report } from './outcome';
import { introduce, showProgress } from './progress';

export interface AttendOptions {
  json?: boolean;
  detach?: boolean;
}

export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Opens a record with its real ports. A signal to this process cancels the run. */
export async function withRun(
  record: string,
  watcher: Watcher | undefined,
  use: (run: Run) => Promise<void>,
): Promise<Run> {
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
    record,
    signal: cancel.signal,
    blind: state.started.job === 'calibrate',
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
    settled: new Map(),
  };
  const seen = state.length;
  try {
    await use(run);
    return run;
  } finally {
    await session.close();
    for (const name of SIGNALS) process.off(name, abort);
    if (state.status !== 'running') {
      await afterStop({ run: state.started.run, record, state }, pinned, state.length > seen);
      await tidy(record, state);
    }
  }
}

/** Drives a run to its next stop in this terminal, or hands it to a process of its own. */
export async function attend(
  record: string,
  options: AttendOptions,
  first?: (run: Run) => Promise<void>,
): Promise<void> {
  const stream = options.json ? process.stderr : process.stdout;
  const progress = showProgress(stream);
  const { state } = await withRun(record, progress, async (run) => {
    await first?.(run);
    stream.write(`${introduce(run.state)}\n`);
    await tidyOthers(record);
    await (options.detach ? detach(run) : drive(run));
  }).finally(() => progress.end());
  report({ run: state.started.run, record, state }, options.json);
}

async function detach({ record, journal }: Run): Promise<void> {
  (await handOver(record, (event) => journal.log(event))).unref();
}

/** The new process starts once its standard input ends, by which time the log names it. */
export async function handOver(record: string, log: (event: RunEvent) => Promise<unknown>): Promise<ChildProcess> {
  const child = spawn(process.execPath, [assetPath('dist/lineclear.js'), 'drive', record], {
    cwd: record,
    env: { ...process.env, LINECLEAR_HOME: stateFolder() },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  await once(child, 'spawn');
  await log({ type: 'attached', process: identify(child.pid) });
  child.stdin.end();
  return child;
}
