import { removeLeftoverCheckouts } from '../../adapters/records';
import { spawnRunProcess } from '../../app/run/hand-over';
import { withRun } from '../../app/run/with-run';
import { printOutcome } from './outcome';
import { describeStart, showProgress } from './progress';
import { drive } from '../../engine/drive';
import type { Run } from '../../engine/run';
import type { ReadableRun } from '../../record/runs';

export interface DriveOptions {
  json?: boolean;
  detach?: boolean;
}

/** Drives a run to its next stop in this terminal, or hands it to a process of its own. */
export async function driveAndReport(
  record: string,
  options: DriveOptions,
  first?: (run: Run) => Promise<void>,
): Promise<void> {
  printOutcome(await driveWithProgress(record, options, first), options.json);
}

export async function driveWithProgress(
  record: string,
  options: DriveOptions,
  first?: (run: Run) => Promise<void>,
): Promise<ReadableRun> {
  const stream = options.json ? process.stderr : process.stdout;
  const progress = showProgress(stream);
  const { state } = await withRun(record, progress, async (run) => {
    await first?.(run);
    stream.write(`${describeStart(run.state)}\n`);
    await removeLeftoverCheckouts(record);
    await (options.detach ? detach(run) : drive(run));
  }).finally(() => progress.end());
  return { run: state.started.run, record, state };
}

async function detach({ record, journal }: Run): Promise<void> {
  (await spawnRunProcess(record, (event) => journal.log(event))).unref();
}
