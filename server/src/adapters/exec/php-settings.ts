import { delimiter, dirname } from 'node:path';
import type { Environment } from './boundary';
import type { SandboxContext } from './launch';

/**
 * Has each PHP that a command starts keep OPcache's lock in TMPDIR. By itself OPcache uses /tmp, which the sandbox of
 * macOS does not open, and PHP then dies at start. An empty entry in the list stands for PHP's own folder of settings.
 */
export function phpLockVariable(file: SandboxContext['file'], { PHP_INI_SCAN_DIR = '' }: Environment): Environment {
  const settings = file('opcache.ini', 'opcache.lockfile_path="${TMPDIR}"\n');
  return { PHP_INI_SCAN_DIR: [PHP_INI_SCAN_DIR, dirname(settings)].join(delimiter) };
}
