import { prepareResume, type Decision } from '../../app/run/resume';
import { attend, type AttendOptions } from '../run/attend';
import { orRefuse, report } from '../run/outcome';

export function resume(name: string, options: AttendOptions & Decision): Promise<void> {
  return orRefuse(options.json, async () => {
    const { found, logResume } = await prepareResume(name, options);
    return logResume ? attend(found.record, options, logResume) : report(found, options.json);
  });
}
