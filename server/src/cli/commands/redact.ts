import { pipeline } from 'node:stream/promises';
import { localSecrets } from '../local-secrets';

export async function redact(): Promise<void> {
  const secrets = await localSecrets();
  await pipeline(process.stdin, secrets.stream(), process.stdout).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` has closed the pipe.
    if (error.code !== 'EPIPE') throw error;
  });
}
