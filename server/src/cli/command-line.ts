import { CommanderError } from 'commander';
import { messageOf } from '../system/errors';
import { createProgram } from './program';

export async function runCommandLine(): Promise<void> {
  // A failed write must not stop the work or its clean-up. EPIPE only means that a reader such as `head` has closed.
  let lost: Error | undefined;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') lost ??= error;
    });
  }
  process.once('exit', () => {
    if (!lost) return;
    console.error(`lineclear: the output could not be written: ${lost.message}`);
    process.exitCode = 2;
  });

  try {
    await createProgram().parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) console.error(`lineclear: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
