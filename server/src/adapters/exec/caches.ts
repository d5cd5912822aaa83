import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from './boundary';
import { folderFrom, inHome, readOptional } from './home';

const CACHES = {
  XDG_CACHE_HOME: '.',
  npm_config_cache: 'npm',
  npm_config_devdir: 'node-gyp',
  YARN_CACHE_FOLDER: 'yarn',
  YARN_GLOBAL_FOLDER: 'yarn-global',
  pnpm_config_store_dir: 'pnpm-store',
  BUN_INSTALL_CACHE_DIR: 'bun',
  COMPOSER_CACHE_DIR: 'composer',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  GOCACHE: 'go-build',
};

/** Programs that the user has already downloaded into their cache. */
const DOWNLOADS = {
  COREPACK_HOME: 'node/corepack',
  PLAYWRIGHT_BROWSERS_PATH: 'ms-playwright',
  CYPRESS_CACHE_FOLDER: 'Cypress',
};

/** Points tools at caches in `folder`, since the user's own are read-only in the sandbox. */
export function ownCaches(folder: string, setup = ''): Environment {
  mkdirSync(folder, { recursive: true });
  const env = Object.fromEntries(Object.entries(CACHES).map(([name, path]) => [name, join(folder, path)]));
  for (const [name, path] of Object.entries(DOWNLOADS)) {
    const theirs = process.env[name] ?? join(folderFrom('XDG_CACHE_HOME', '.cache'), path);
    if (existsSync(theirs)) env[name] = theirs;
  }
  // Only `setup` can download. Without one, Go and Cargo build from what the user has.
  if (!setup) return env;
  const cargo = join(folder, 'cargo');
  const theirs = join(folderFrom('CARGO_HOME', '.cargo'), 'config.toml');
  if (!existsSync(cargo)) {
    mkdirSync(cargo);
    writeFileSync(join(cargo, 'config.toml'), readOptional(theirs));
  }
  const pnpm: Environment = setup.includes('pnpm') ? { npm_config_store_dir: join(folder, 'pnpm-store') } : {};
  // Go makes its modules read-only, and the run's folder could not be removed.
  const goFlags = `${process.env.GOFLAGS ?? ''} -modcacherw`.trim();
  const goPath = `${join(folder, 'go')}:${process.env.GOPATH ?? inHome('go')}`;
  return {
    ...env,
    ...pnpm,
    CARGO_HOME: cargo,
    GOPATH: goPath,
    GOFLAGS: goFlags,
    GOMODCACHE: join(folder, 'go/pkg/mod'),
  };
}

/** Go and Cargo compile their packages where they lie, so an agent's edit to one would reach the gates' checkouts. */
export const usedInPlace = (folder: string): string[] => [
  join(folder, 'go/pkg/mod'),
  join(folder, 'cargo/registry/src'),
];
