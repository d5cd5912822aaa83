import { notify } from '../../adapters/notices/notify';
import { openRepository } from '../run/inputs';
import { secretsOf } from '../session';
import { loadConfig } from '../../lint/project';
import { messageOf } from '../../system/errors';

/** A timer has nobody to read its errors, so a command that cannot go on also says so by `notify`. */
export async function notifyOnError<Result>(command: string, act: () => Promise<Result>): Promise<Result> {
  const { project } = await openRepository(process.cwd());
  const { config } = await loadConfig(project);
  try {
    return await act();
  } catch (error) {
    const why = (await secretsOf(project, config)).redact(messageOf(error));
    await notify(config, project, { event: 'failed', message: `\`${command}\` could not go on. ${why}` });
    throw error;
  }
}
