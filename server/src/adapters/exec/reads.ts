import { homedir } from 'node:os';
import { basename, extname, join, relative, sep } from 'node:path';
import type { Place } from '../../engine/ports';
import type { Config } from '../../model/config';
import { isWithin, realPath, realPaths, userPath } from '../../system/paths';
import { signInPaths, stateFoldersOf } from '../runtimes/registry';
import type { Boundary, Environment } from './boundary';
import { inHome, pathsIn } from './home';
import type { CommandNeeds } from './launch';
import { localPackagesOf } from './local-packages';
import { credentialPaths, keychains, secretFilesIn } from './private-paths';
import { privateSystemPaths } from './system-paths';
import { findToolchains, isLeftover } from './toolchains';

export interface ReadOptions {
  config: Config;
  /** The user's project, then the root of its repository. */
  projectFolders?: string[];
  /** The folder that holds the run's checkouts. */
  checkouts?: string;
  /** What must be readable: the run's git store, the user's git objects, references. */
  readable: string[];
  /** What must not be, even in the system's folders or in one that is opened: other runs, the user's git config. */
  hidden: string[];
}

/** In an agent's folder of settings, such a file may be a link that leads out of it. */
const SETTINGS_FILE = /\.(?:jsonc?|toml|md)$/;

interface ReadRequest {
  need: CommandNeeds;
  place: Place;
  command: readonly string[];
  env: Environment;
  /** Where it, or an agent before it, could have made a link. No path is opened because of what lies there. */
  writable: string[];
}

/** A link into a folder of dotfiles: `settings.json` to `~/dotfiles/claude.json`, or `skills` to `~/dotfiles/skills`. */
function linksToSameKindOfFile(path: string): boolean {
  const real = realPath(path);
  return basename(real) === basename(path) || (extname(path) !== '' && extname(real) === extname(path));
}

/** Gives what one command may read, and what stays hidden inside that. `settings` are files that may hold tokens. */
export function readRules(
  { config, projectFolders = [], checkouts, ...grounds }: ReadOptions,
  settings: string[],
): (reader: ReadRequest) => Pick<Boundary, 'readable' | 'hidden'> {
  const privateFolders = [homedir(), ...projectFolders];
  const toolchains = findToolchains([...privateFolders, ...(checkouts ? [checkouts] : [])]);
  const { setup, build, tests, site } = config;
  const lines = [setup, build, tests, ...config.static, site?.php].filter((line) => line !== undefined);
  const named = toolchains
    .namedIn([...lines, ...projectFolders.flatMap(localPackagesOf)])
    .filter((path) => !isLeftover(path));
  const allowed = config.allow.read.map((path) => userPath(projectFolders[0] ?? '.', path));
  const states = Object.values(config.runtimes).flatMap((runtime) => (runtime ? stateFoldersOf(runtime) : []));
  const credentials = [...credentialPaths(), ...states].map((path) => join(path, sep));
  const closed = [
    // A service's home may be / or /usr/sbin.
    ...privateFolders.filter((folder) => !/^(?:\/usr)?(?:\/s?bin)?\/?$/.test(folder)),
    ...privateSystemPaths(),
    ...[...credentialPaths(), ...settings, ...signInPaths(), ...states, keychains()],
  ];

  /** A checkout for a WordPress site lies some folders down, among links to the rest of the site. */
  const slotOf = (root: string): string =>
    checkouts && isWithin(root, checkouts) ? join(checkouts, relative(checkouts, root).split(sep)[0] ?? '') : root;

  return ({ need: { purpose, access = {} }, place, command, env, writable }) => {
    const isUntrusted = (path: string): boolean => [place.root, ...writable].some((folder) => isWithin(path, folder));
    const asked = (access.readable ?? []).filter((path) => !isUntrusted(path) || linksToSameKindOfFile(path));
    const linked = purpose === 'agent' ? asked.filter((path) => !isUntrusted(path)).flatMap(pathsIn) : [];
    // Which keychain is the default is set beside them.
    const keychainList = writable.includes(keychains()) ? [inHome('Library/Preferences/com.apple.security.plist')] : [];
    const given = [...grounds.readable, ...asked, ...keychainList];
    const found = [
      ...named,
      ...toolchains.neededBy(command, env, isUntrusted),
      // An agent's command line is the user's or the engine's. A check's holds a name that an agent chose.
      ...(purpose === 'agent'
        ? toolchains.namedIn([...command, ...(access.named ?? [])]).filter((path) => !isUntrusted(path))
        : []),
      ...linked.filter((path) => SETTINGS_FILE.test(path)),
    ].filter((path) => !credentials.some((folder) => path.startsWith(folder)));
    const exact = new Set(realPaths([...allowed, ...given, ...writable]));
    const hidden = [...closed, ...[...new Set([...given, ...found])].flatMap(secretFilesIn)];
    return {
      readable: [...toolchains.common, ...found, ...given, ...allowed, slotOf(place.root), place.root],
      hidden: [...realPaths(hidden).filter((path) => !exact.has(path)), ...grounds.hidden, ...(access.hidden ?? [])],
    };
  };
}
