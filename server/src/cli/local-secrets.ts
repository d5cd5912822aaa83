import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createSecrets } from '../adapters/secrets';
import { readCopyFiles } from '../adapters/secrets/copy-files';
import { CONFIG_FILE } from '../model/config';
import { locate } from '../repo/location';

/** The redactor for this folder. A config that cannot be read is an error, since its `copy` files would be missed. */
export async function localSecrets(): Promise<ReturnType<typeof createSecrets>> {
  const { project } = await locate(process.cwd());
  if (!existsSync(join(project, CONFIG_FILE))) return createSecrets({ files: [], env: process.env });
  const { loadConfig } = await import('../lint/project');
  const { config } = await loadConfig(project);
  return createSecrets({ files: await readCopyFiles(project, config.copy), env: process.env });
}
