import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readOptional } from '../../adapters/exec/home';

const PUBLISHED_PORT = /DB_HOST['"]\s*,[^;]*['"](127\.0\.0\.1|localhost):\d+/;

function isInDdev(folder: string): boolean {
  if (existsSync(join(folder, '.ddev/config.yaml'))) return true;
  return folder !== dirname(folder) && isInDdev(dirname(folder));
}

/** The tool that keeps this site's database in a container, unless the site's config names a port that it publishes. */
export function containerOf(path: string): 'DDEV' | 'wp-env' | 'Docker' | undefined {
  const config = readOptional(join(path, 'wp-config.php'));
  if (PUBLISHED_PORT.test(config)) return undefined;
  if (config.includes('wp-config-ddev.php') || isInDdev(path)) return 'DDEV';
  if (/\/\.?wp-env\//.test(path) || /^\s+tests-(cli|mysql):/m.test(readOptional(join(path, '../docker-compose.yml')))) {
    return 'wp-env';
  }
  return config.includes('getenv_docker') ? 'Docker' : undefined;
}
