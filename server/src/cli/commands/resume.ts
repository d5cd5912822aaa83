import { declineRun } from '../../app/run/decline';
import { prepareResume, type Decision } from '../../app/run/resume';
import { driveAndReport, type DriveOptions } from '../run/attend';
import { withJsonOnError, printOutcome } from '../run/outcome';

export function resume(name: string, options: DriveOptions & Decision & { decline?: string | true }): Promise<void> {
  return withJsonOnError(options.json, async () => {
    const { decline, json } = options;
    if (decline !== undefined) return printOutcome(await declineRun(name, decline === true ? '' : decline), json);
    const { found, logResume } = await prepareResume(name, options);
    return logResume ? driveAndReport(found.record, options, logResume) : printOutcome(found, json);
  });
}
