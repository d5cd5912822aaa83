import { notify } from '../../adapters/notices/notify';
import { secretsOf } from '../session';
import { messageOf } from '../../system/errors';
import { openConfiguredProject } from '../run/inputs';

/** A timer has nobody to read its errors, so a command that cannot go on also says so by `notify`. */
export async function notifyOnError<Result>(command: string, act: () => Promise<Result>): Promise<Result> {
  const { project, config } = await openConfiguredProject();
  try {
    return await act();
  } catch (error) {
    const why = (await secretsOf(project, config)).redact(messageOf(error));
    await notify(config, project, { event: 'failed', message: `\`${command}\` could not go on. ${why}` });
    throw error;
  }
}
