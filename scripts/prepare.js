// Builds after `npm ci`, before `npm pack`, and for an install from a git URL.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

// For a git URL npm runs `npm install` in a temporary clone, and passes `--global` on to it. So that install brings no
// build tools, and puts a link to the clone where the package is about to be unpacked.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
  const target = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'lineclear');
  if (existsSync(target) && realpathSync(target) === realpathSync('.')) {
    unlinkSync(target);
    mkdirSync(target);
  }
}
await import('./build.js');
