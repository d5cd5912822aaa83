import { prepareResume, type Decision } from '../../app/run/resume';
import { driveAndReport, type DriveOptions } from '../run/attend';
import { withJsonOnError, printOutcome } from '../run/outcome';

export function resume(name: string, options: DriveOptions & Decision): Promise<void> {
  return withJsonOnError(options.json, async () => {
    const { found, logResume } = await prepareResume(name, options);
    return logResume ? driveAndReport(found.record, options, logResume) : printOutcome(found, options.json);
  });
}
