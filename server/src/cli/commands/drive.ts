import { text } from 'node:stream/consumers';
import { drive } from '../../engine/drive';
import { withRun } from '../../app/run/with-run';

/** The background process that `--detach` starts. */
export async function driveDetached(record: string): Promise<void> {
  await text(process.stdin);
  await withRun(record, undefined, async (run) => {
    // If the process that started this one died before it could hand the run over, it stays `interrupted`.
    if (run.state.process.pid === process.pid) await drive(run);
  });
}
