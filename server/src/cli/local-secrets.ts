import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createSecrets } from '../adapters/secrets';
import { CONFIG_FILE } from '../model/config';
import { locateProject } from '../repo/location';

/** The redactor for this folder. A config that cannot be read is an error, since its `copy` files would be missed. */
export async function localSecrets(): Promise<ReturnType<typeof createSecrets>> {
  const { project } = await locateProject(process.cwd());
  if (!existsSync(join(project, CONFIG_FILE))) return createSecrets({ files: [], env: process.env });
  const [{ loadConfig }, { secretsOf }] = await Promise.all([import('../lint/project'), import('../app/session')]);
  const { config } = await loadConfig(project);
  return secretsOf(project, config);
}
