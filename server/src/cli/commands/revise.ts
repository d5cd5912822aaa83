import { recordRevision } from '../../app/run/revise';
import { driveAndReport, type DriveOptions } from '../run/attend';
import { withJsonOnError, printOutcome } from '../run/outcome';

export function revise(name: string, options: DriveOptions): Promise<void> {
  return withJsonOnError(options.json, async () => {
    const revision = await recordRevision(name);
    if ('record' in revision) return driveAndReport(revision.record, options);
    console.error(
      ['Nothing to revise: no open comment, no new commit, and the base has not moved.', ...revision.notices].join(
        '\n',
      ),
    );
    printOutcome(revision.unchanged, options.json);
  });
}
