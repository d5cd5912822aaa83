import { tidyOthers } from '../../adapters/records';
import { handOver } from '../../app/run/hand-over';
import { withRun } from '../../app/run/with-run';
import { report } from './outcome';
import { introduce, showProgress } from './progress';
import { drive } from '../../engine/drive';
import type { Run } from '../../engine/run';
import type { ReadableRun } from '../../record/runs';

export interface AttendOptions {
  json?: boolean;
  detach?: boolean;
}

/** Drives a run to its next stop in this terminal, or hands it to a process of its own. */
export async function attend(
  record: string,
  options: AttendOptions,
  first?: (run: Run) => Promise<void>,
): Promise<void> {
  report(await driveWithProgress(record, options, first), options.json);
}

export async function driveWithProgress(
  record: string,
  options: AttendOptions,
  first?: (run: Run) => Promise<void>,
): Promise<ReadableRun> {
  const stream = options.json ? process.stderr : process.stdout;
  const progress = showProgress(stream);
  const { state } = await withRun(record, progress, async (run) => {
    await first?.(run);
    stream.write(`${introduce(run.state)}\n`);
    await tidyOthers(record);
    await (options.detach ? detach(run) : drive(run));
  }).finally(() => progress.end());
  return { run: state.started.run, record, state };
}

async function detach({ record, journal }: Run): Promise<void> {
  (await handOver(record, (event) => journal.log(event))).unref();
}
