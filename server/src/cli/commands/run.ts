import { createRecord } from '../../adapters/records';
import { loadConfig } from '../../lint/project';
import { attend, type AttendOptions } from '../run/attend';
import { leftOut, openRepository, readRequest, resolveBase } from '../run/inputs';
import { orRefuse } from '../run/outcome';
import { pinRun } from '../run/pin';

export function run(given: string, options: AttendOptions & { until?: 'scope'; cwd?: string }): Promise<void> {
  return orRefuse(options.json, async () => {
    const cwd = options.cwd ?? process.cwd();
    const { project, repository } = await openRepository(cwd);
    const { config } = await loadConfig(project);
    const base = await resolveBase(repository, config.base);
    const request = await readRequest(given, cwd, project);
    const { start, pinned } = await pinRun({ project, repository, config, base, request });
    const notices = await leftOut(repository, base);
    await attend(await createRecord(request.id, { ...start, until: options.until, notices }, pinned), options);
  });
}
