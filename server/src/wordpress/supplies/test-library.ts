import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { git, stderrOf, tryGit } from '../../repo/git';
import { signalWithTimeout } from '../../system/deadline';
import { UserError } from '../../system/errors';
import { isAtLeast, newestOf, VERSION } from '../versions';
import { cached, cachedNames, cacheFolder } from './cache';

/** The repositories behind Composer's packages of the same names. */
const LIBRARY = 'https://github.com/wp-phpunit/wp-phpunit';
const POLYFILLS = { url: 'https://github.com/Yoast/PHPUnit-Polyfills', tag: '1.1.4' };

const CLONE_MS = 300_000;
const env = { GIT_TERMINAL_PROMPT: '0' };

function cloned(kind: string, url: string, tag: string, signal: AbortSignal): Promise<string> {
  return cached(kind, tag, async (cwd) => {
    const options = { cwd, env, signal: signalWithTimeout(CLONE_MS, signal) };
    await git(['clone', '-q', '--depth=1', `--branch=${tag}`, url, '.'], options).catch((error: unknown) => {
      throw new UserError(`${url} cannot be fetched at ${tag}. ${stderrOf(error).trim()}`);
    });
    await rm(join(cwd, '.git'), { recursive: true });
  });
}

/** The folder with WordPress's test library: that of this release, else of the nearest before it. */
export async function testLibraryFor(wordpress: string, signal: AbortSignal): Promise<string> {
  const exact = [...(wordpress.match(/^[\d.]+/)?.[0] ?? '').split('.'), '0'].slice(0, 3).join('.');
  const held = cacheFolder('test-library');
  if (existsSync(join(held, exact))) return join(held, exact);
  const options = { cwd: '/', env, signal: signalWithTimeout(CLONE_MS, signal) };
  const listing = await tryGit(['ls-remote', '--tags', '--refs', LIBRARY], options);
  const tags = listing?.match(/(?<=refs\/tags\/).+/g) ?? cachedNames('test-library');
  const tag = newestOf(tags.filter((name) => VERSION.test(name) && isAtLeast(exact, name)));
  if (!tag) throw new UserError(`${LIBRARY} cannot be reached, or has no release for WordPress ${wordpress}.`);
  return cloned('test-library', LIBRARY, tag, signal);
}

/** The folder with the polyfills for PHPUnit, without which the library does not start. */
export const polyfills = (signal: AbortSignal): Promise<string> =>
  cloned('polyfills', POLYFILLS.url, POLYFILLS.tag, signal);
