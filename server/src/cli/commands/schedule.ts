import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { HostedKind } from '../../adapters/forges/services';
import type { ScheduleTimes } from '../../app/schedule/plan';
import { launchdPlan, systemdPlan } from '../../app/schedule/timers';
import { workflowPlan } from '../../app/schedule/workflow';
import { UserError } from '../../system/errors';
import { refuseInsideStage } from '../../app/run/find';
import { commandName } from '../../system/command-names';
import { openConfiguredProject } from '../../app/run/inputs';

export type ScheduleKind = 'systemd' | 'launchd' | HostedKind;
export type ScheduleOptions = ScheduleTimes & { force?: boolean };

export async function schedule(given: ScheduleKind | undefined, options: ScheduleOptions): Promise<void> {
  refuseInsideStage('`schedule`');
  if (given === undefined && process.platform === 'win32')
    throw new UserError(`There is no timer for Windows. Use WSL, or a workflow: ${commandName('schedule', 'github')}.`);
  const kind = given ?? (process.platform === 'darwin' ? 'launchd' : 'systemd');
  const { project, repository, config } = await openConfiguredProject();
  const { files, next } =
    kind === 'systemd' || kind === 'launchd'
      ? (kind === 'systemd' ? systemdPlan : launchdPlan)(project, options)
      : workflowPlan(kind, repository, config, options);

  for (const [path, text] of options.force ? [] : files) {
    if ((await readFile(path, 'utf8').catch(() => text)) !== text)
      throw new UserError(`${path} exists, and differs. Nothing was written. To replace it, add --force.`);
  }
  for (const [path, text] of files) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
    console.log(`Wrote ${path}`);
  }
  console.log(`\nTriage is each ${options.day} at ${options.at}, and work each day at that time. Next:`);
  console.log(next.map((line) => `- ${line}`).join('\n'));
}
