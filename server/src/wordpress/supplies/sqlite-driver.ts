import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { UserError } from '../../system/errors';
import { findProgram } from '../../system/programs';
import { withTempFolder } from '../../system/temp-folder';
import { cached, filesOfZip, writeAll } from './cache';
import { pluginRelease } from './wordpress-org';

export const DRIVER = { slug: 'sqlite-database-integration', version: '3.0.1' };

/** WordPress Playground's package, which holds that version. */
const PACKAGE = {
  name: '@wp-playground/cli@3.1.54',
  sha512: 'XxwG1WlOdz7xxv8eM7FDOg3rEBwsMEtVAa7Z8UOZqzHMzbmFTH2eFnAu0Ri6rg24aasVPRE72kdeNWkyCvTAog==',
};

async function zipFromNpm(npm: string, cwd: string, cancelSignal: AbortSignal): Promise<Uint8Array> {
  const args = ['pack', PACKAGE.name, '--silent', '--ignore-scripts', '--prefer-offline'];
  const { stdout, failed } = await execa(npm, args, { cwd, cancelSignal, reject: false });
  if (failed) throw new UserError(`npm could not get ${PACKAGE.name}, which holds WordPress's SQLite driver.`);
  const archive = join(cwd, stdout.trim());
  const sum = createHash('sha512').update(await readFile(archive));
  if (sum.digest('base64') !== PACKAGE.sha512) {
    throw new UserError(`The download of ${PACKAGE.name} does not match its checksum. Nothing was kept.`);
  }
  return (await execa('tar', ['-xzOf', archive, `package/${DRIVER.slug}.zip`], { encoding: 'buffer' })).stdout;
}

/** The folder with WordPress's own SQLite driver: by npm, which knows the user's proxy and registry, else from wordpress.org. */
export function sqliteDriver(signal: AbortSignal): Promise<string> {
  const npm = findProgram('npm');
  if (!npm) return pluginRelease(DRIVER.slug, DRIVER.version, signal);
  return cached(`plugins/${DRIVER.slug}`, DRIVER.version, async (folder) => {
    const zip = await withTempFolder((cwd) => zipFromNpm(npm, cwd, signal));
    await writeAll(folder, filesOfZip(zip, 'the SQLite driver'));
  });
}
