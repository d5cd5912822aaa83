import { startFromBoard } from '../../app/board/runs';
import { driveAndReport, type DriveOptions } from '../run/attend';
import { readRequest } from '../../app/run/inputs';
import { withJsonOnError } from '../run/outcome';
import { prepareStart, recordRun } from '../../app/run/start';

export function run(given: string, options: DriveOptions & { until?: 'scope'; cwd?: string }): Promise<void> {
  return withJsonOnError(options.json, async () => {
    const cwd = options.cwd ?? process.cwd();
    const start = await prepareStart(cwd, options.until);
    const record =
      (await startFromBoard(start, given, cwd)) ??
      (await recordRun(start, await readRequest(given, cwd, start.project)));
    await driveAndReport(record, options);
  });
}
