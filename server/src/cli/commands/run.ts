import { startFromBoard } from '../../app/board/runs';
import { driveAndReport, type DriveOptions } from '../run/attend';
import { refuseInsideStage } from '../../app/run/find';
import { readRequest } from '../../app/run/inputs';
import { withJsonOnError } from '../run/outcome';
import { prepareStart, recordRun } from '../../app/run/start';

export function run(
  given: string,
  options: DriveOptions & { until?: 'scope'; allowEdits?: boolean; cwd?: string },
): Promise<void> {
  return withJsonOnError(options.json, async () => {
    const cwd = options.cwd ?? process.cwd();
    const { allowEdits } = options;
    if (allowEdits) refuseInsideStage('`run --allow-edits`');
    const start = { ...(await prepareStart(cwd, options.until)), allowEdits };
    const record =
      (await startFromBoard(start, given, cwd)) ??
      (await recordRun(start, await readRequest(given, cwd, start.project)));
    await driveAndReport(record, options);
  });
}
