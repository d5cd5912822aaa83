import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Environment } from './boundary';
import { folderFrom, inHome, pathsIn, readOptional } from './home';
import { linkInto } from './own-home';
import { withoutTokens } from './registry-tokens';

const CACHES = {
  XDG_CACHE_HOME: '.',
  npm_config_cache: 'npm',
  YARN_CACHE_FOLDER: 'yarn',
  YARN_GLOBAL_FOLDER: 'yarn-global',
  pnpm_config_store_dir: 'pnpm-store',
  BUN_INSTALL_CACHE_DIR: 'bun',
  COMPOSER_CACHE_DIR: 'composer',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  POETRY_CACHE_DIR: 'poetry',
};

/** With a cache of its own, npm would ask for its newest version at each start. Nobody reads an install's audit. */
const QUIET_NPM = { npm_config_update_notifier: 'false', npm_config_audit: 'false', npm_config_fund: 'false' };

/** Where tools download programs, and how many folders down each version lies. */
const DOWNLOADS = {
  COREPACK_HOME: { name: 'node/corepack', depth: 3 },
  PLAYWRIGHT_BROWSERS_PATH: { name: 'ms-playwright', depth: 1 },
  CYPRESS_CACHE_FOLDER: { name: 'Cypress', depth: 1 },
  PUPPETEER_CACHE_DIR: { name: 'puppeteer', depth: 2 },
};

const below = (folder: string, depth: number): string[] =>
  depth === 0 ? [folder] : pathsIn(folder).flatMap((path) => (basename(path)[0] === '.' ? [] : below(path, depth - 1)));

export interface Caches {
  env: Environment;
  /** The programs that the user has already downloaded. */
  readable: string[];
  /** Links those programs into the run's cache, beside which `setup` can download others. */
  fill(): void;
}

/** Go and Cargo get a home in the cache where there is a `setup` to fill it. Otherwise they use what the user has. */
function compilerHomes(folder: string): Environment {
  // Go makes its modules read-only, and the run's folder could not be removed.
  const GOFLAGS = `${process.env.GOFLAGS ?? ''} -modcacherw`.trim();
  const GOPATH = `${join(folder, 'go')}:${process.env.GOPATH ?? inHome('go')}`;
  return { CARGO_HOME: join(folder, 'cargo'), GOPATH, GOFLAGS, GOMODCACHE: join(folder, 'go/pkg/mod') };
}

/** Points package managers at caches in `folder`, which all checkouts of a run share. */
export function runCaches(folder: string, setup = ''): Caches {
  const env = Object.fromEntries(Object.entries(CACHES).map(([name, path]) => [name, join(folder, path)]));
  const links = new Map<string, string>();
  for (const [variable, { name, depth }] of Object.entries(DOWNLOADS)) {
    // Playwright takes `0` to mean node_modules.
    if (process.env[variable] === '0') continue;
    const own = (env[variable] = join(folder, name));
    const defaults = [folderFrom('XDG_CACHE_HOME', '.cache'), inHome('Library/Caches')].map((at) => join(at, name));
    const theirs = process.env[variable] ?? defaults.find(existsSync) ?? '';
    const versions = [...below(theirs, depth), ...pathsIn(theirs).filter((path) => path.endsWith('.json'))];
    for (const version of versions) links.set(join(own, relative(theirs, version)), version);
  }
  if (setup.includes('pnpm')) env.npm_config_store_dir = join(folder, 'pnpm-store');
  return {
    env: { ...env, ...QUIET_NPM, ...(setup && compilerHomes(folder)) },
    readable: [...links.values()],
    fill() {
      for (const [own, theirs] of links) linkInto(folder, own, theirs);
      if (!setup || pathsIn(folder).includes(join(folder, 'cargo'))) return;
      const settings = readOptional(join(folderFrom('CARGO_HOME', '.cargo'), 'config.toml'));
      mkdirSync(join(folder, 'cargo'));
      writeFileSync(join(folder, 'cargo/config.toml'), withoutTokens(settings));
    },
  };
}
