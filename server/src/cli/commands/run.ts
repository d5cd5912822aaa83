import { startFromBoard } from '../../app/board/runs';
import { attend, type AttendOptions } from '../run/attend';
import { readRequest } from '../../app/run/inputs';
import { orRefuse } from '../run/outcome';
import { prepareStart, recordRun } from '../../app/run/start';

export function run(given: string, options: AttendOptions & { until?: 'scope'; cwd?: string }): Promise<void> {
  return orRefuse(options.json, async () => {
    const cwd = options.cwd ?? process.cwd();
    const start = await prepareStart(cwd, options.until);
    const record =
      (await startFromBoard(start, given, cwd)) ??
      (await recordRun(start, await readRequest(given, cwd, start.project)));
    await attend(record, options);
  });
}
