import { recordRevision } from '../../app/run/revise';
import { attend, type AttendOptions } from '../run/attend';
import { orRefuse, report } from '../run/outcome';

export function revise(name: string, options: AttendOptions): Promise<void> {
  return orRefuse(options.json, async () => {
    const revision = await recordRevision(name);
    if ('record' in revision) return attend(revision.record, options);
    console.error(
      ['Nothing to revise: no open comment, no new commit, and the base has not moved.', ...revision.notices].join(
        '\n',
      ),
    );
    report(revision.unchanged, options.json);
  });
}
