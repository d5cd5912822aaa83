import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Place } from '../../engine/ports';
import type { Config } from '../../model/config';
import { userPath } from '../../system/user-path';
import { signInPaths, stateOf } from '../runtimes/registry';
import { addressesIn, type Boundary, type Environment } from './boundary';
import { ownCaches, usedInPlace } from './caches';
import { commonVariables, variables } from './environment';
import { writeGitConfig } from './git-identity';
import type { Need } from './launch';
import { credentialPaths, keychains } from './private-paths';
import { registryHosts, registrySettings } from './registries';

export interface Grounds {
  config: Config;
  /** The run's own folder for temporary files and caches. */
  scratch: string;
  /** What must stay readable: the run's git store, the user's git objects, references. */
  readable: string[];
  /** What must not be: the user's own `copy` files and git config. */
  hidden: string[];
}

export type Policy = (need: Need, place: Place) => { boundary: Boundary; env: Environment; temp: string };

/** Folders in /tmp that the config's own commands name. */
function namedInTemp({ setup, build, tests, static: checks }: Config): string[] {
  const paths = [setup, build, tests, ...checks].join(' ').match(/(?<![\w/.])\/tmp\/[\w.-]+/g) ?? [];
  return paths.filter(
    (path) => existsSync(path) && (statSync(path).isDirectory() || /\.(sh|[cm]?js|py|php|phar)$/.test(path)),
  );
}

/** Who may touch what, in one run. */
export async function loadPolicy({ config, scratch, readable, hidden }: Grounds): Promise<Policy> {
  mkdirSync(scratch, { recursive: true });
  const gitConfig = await writeGitConfig(scratch);
  const cache = join(scratch, 'cache');
  const caches = config.sandbox ? ownCaches(cache, config.setup) : {};
  const ownStates = Object.values(config.runtimes).flatMap((runtime) => (runtime ? stateOf(runtime) : []));
  const sockets = config.allow.sockets.map((path) => userPath('.', path));

  return ({ purpose, access = {}, readOnly }, { root }) => {
    const forSetup = purpose === 'setup';
    // One for each checkout: tests find what `setup` left there, and nothing that an agent did.
    const temp = join(scratch, 'tmp', createHash('sha256').update(root).digest('hex').slice(0, 12));
    if (config.sandbox) mkdirSync(temp, { recursive: true });
    const granted = [...(access.writable ?? []), ...(access.readable ?? [])];
    const closed = [...credentialPaths(), ...signInPaths(), ...ownStates, keychains()];
    if (!forSetup) closed.push(...registrySettings());
    const installed = forSetup ? [] : usedInPlace(cache);
    return {
      temp,
      env: { ...commonVariables(forSetup), GIT_CONFIG_GLOBAL: gitConfig, ...caches, ...variables(config.allow.env) },
      boundary: {
        writable: [cache, ...(readOnly ? [] : [root]), ...(access.writable ?? [])],
        readable: [root, gitConfig, ...readable, ...installed, ...namedInTemp(config), ...(access.readable ?? [])],
        hidden: [...closed.filter((path) => !granted.includes(path)), ...hidden, ...(access.hidden ?? [])],
        hosts: [...config.allow.hosts, ...(forSetup ? registryHosts() : []), ...(access.hosts ?? [])].flatMap((host) =>
          host.includes('://') ? addressesIn(host) : host.toLowerCase(),
        ),
        sockets: [...sockets, ...(access.sockets ?? [])],
        locks: access.locks ?? [],
        proxy: access.proxy,
      },
    };
  };
}
