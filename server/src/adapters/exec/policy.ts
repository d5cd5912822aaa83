import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Place } from '../../engine/ports';
import { isWithin, userPath } from '../../system/paths';
import { hostsAndPortsIn, type Boundary, type Environment } from './boundary';
import { runCaches } from './caches';
import { commonVariables, variables } from './environment';
import { writeGitConfig } from './git-identity';
import { inConfigHome, readOptional } from './home';
import type { CommandNeeds } from './launch';
import { machineKey } from './machine';
import { CommandFolders } from './own-folders';
import { CommandHome } from './own-home';
import { pathsInLine } from './program-files';
import { readRules, type ReadOptions } from './reads';
import { readRegistries, type Registries } from './registries';
import { withoutTokens } from './registry-tokens';
import { wheelVariables } from './wheels';

export interface PolicyOptions extends ReadOptions {
  /** The run's own folder for homes, temporary files and caches. */
  scratch: string;
}

/** The variables, folders and sandbox boundary of one command. */
export interface Grant {
  env: Environment;
  temp: string;
  /** As far as it is known before the command's own words and variables. */
  boundary: Boundary;
  /** The whole boundary. What it opens of the user's home is linked into the command's. */
  admit(command: readonly string[], env: Environment): Boundary;
  /** The user's path that the command meant by one in its own home. */
  meantBy: (path: string) => string;
  /** Makes what an install left the state that later commands start from. Of one that failed, only the downloads. */
  keep(succeeded: boolean): void;
  release(): void;
}

export interface SandboxPolicy {
  grant: (need: CommandNeeds, place: Place) => Grant;
  needsDownload(): boolean;
  needsWheels: boolean;
  folders: CommandFolders;
  machineKey(): string;
  close: () => Promise<void>;
}

/** A setting that names a file which its package manager needs: `cafile=/etc/corp.pem`. */
const NAMES_A_FILE = /^\W*(?:\S+:)?(?:cafile|certfile|keyfile|cert|httpsCaFilePath|yarn-?path|find-links)\b.*/gim;

/** The user's variables that a command gets. Not even `allow.env` gives a registry's token to any but the download. */
function usersVariables(allowed: string[], { env, tokenEnv, tokens }: Registries, isDownload: boolean): Environment {
  const asked = Object.entries(variables(allowed)).filter(([name]) => !(name in tokenEnv));
  return {
    ...commonVariables(),
    ...Object.fromEntries(asked),
    ...env,
    ...(isDownload ? tokenEnv : tokens.length > 0 && { npm_config_prefer_offline: 'true' }),
  };
}

function hostsFor({ purpose, access }: CommandNeeds, allowed: string[], registries: Registries): string[] {
  return [...allowed, ...(purpose === 'setup' ? registries.hosts : []), ...(access?.hosts ?? [])].flatMap((host) =>
    host.includes('://') ? hostsAndPortsIn(host) : host.toLowerCase(),
  );
}

/** Decides what each command of one run may read, write and reach. */
export async function loadPolicy(options: PolicyOptions): Promise<SandboxPolicy> {
  const { config, scratch, projectFolders = [], checkouts = scratch } = options;
  const downloaded = join(scratch, 'downloaded');
  mkdirSync(scratch, { recursive: true });
  const gitConfig = await writeGitConfig(scratch);
  const registries = readRegistries(projectFolders);
  // mise's settings choose each tool's version, and may set a token too.
  const mise = inConfigHome('mise/config.toml');
  const settings = new Map([
    ...registries.settings,
    ...(existsSync(mise) ? [[mise, readOptional(mise)] as const] : []),
  ]);
  const hasMounts = config.sandbox && process.platform === 'linux';
  const folders = new CommandFolders(scratch, hasMounts);
  const readsOf = config.sandbox ? readRules(options, [...settings.keys()]) : undefined;

  function grant(need: CommandNeeds, place: Place): Grant {
    const { install, isBase = false, access = {}, readOnly } = need;
    const isDownload = install === 'download';
    const { home: homeFolder, temp, cache } = install ? folders.assign(place.root, isBase) : folders.of(place.root);
    const [caches, goCache] = [runCaches(cache.path, config.setup), folders.buildCache(isBase)];
    if (install) for (const folder of [homeFolder, temp]) folder.empty();
    // Commands that run at the same time find the cache at one path, and none sees what another writes there.
    const ownCache = hasMounts ? cache.idleTwin() : cache;
    const used = config.sandbox ? [homeFolder, temp, ownCache] : [temp];
    for (const folder of used) folder.enter(folder === temp && need.keepsTemp);
    const home = new CommandHome(homeFolder.path);
    const boundary: Boundary = {
      writable: [home.path, cache.path, goCache, ...(readOnly ? [] : [place.root]), ...(access.writable ?? [])],
      readable: [],
      hidden: [],
      hosts: hostsFor(need, config.allow.hosts, registries),
      sockets: [...config.allow.sockets.map((path) => userPath('.', path)), ...(access.sockets ?? [])],
      locks: access.locks ?? [],
      proxy: access.proxy,
      standIns: ownCache === cache ? [] : [{ path: cache.path, folder: ownCache.path }],
    };

    function admit(command: readonly string[], env: Environment): Boundary {
      if (!readsOf) return boundary;
      const { readable, hidden } = readsOf({ need, place, command, env, writable: [...boundary.writable, temp.path] });
      for (const [path, text] of settings) {
        // `allow.read` may name the file itself.
        if (readable.includes(path) && !hidden.includes(path)) continue;
        const given = isDownload && path !== mise ? text : withoutTokens(text);
        home.write(path, given);
        readable.push(...pathsInLine(given.match(NAMES_A_FILE)?.join('\n') ?? ''));
      }
      runCaches(ownCache.path, config.setup).fill();
      home.link([...readable, ...boundary.writable, ...boundary.sockets].filter((path) => !isWithin(path, checkouts)));
      return { ...boundary, hidden, readable: [...readable, gitConfig, ...caches.readable] };
    }

    return {
      temp: temp.path,
      boundary,
      env: {
        ...usersVariables(config.allow.env, registries, isDownload),
        ...(registries.hasPipToken && wheelVariables(join(cache.path, 'wheels'))),
        GIT_CONFIG_GLOBAL: gitConfig,
        TMPDIR: temp.path,
        ...(config.sandbox && { ...home.env, ...caches.env, GOCACHE: goCache }),
      },
      admit,
      meantBy: (path) => home.meantBy(path),
      keep(succeeded) {
        // The download's home holds the tokens.
        for (const folder of used) if ((succeeded && !isDownload) || folder === ownCache) folder.save();
        if (succeeded && isDownload) writeFileSync(downloaded, '');
      },
      release() {
        for (const folder of used) folder.leave();
        if (isDownload) for (const folder of [homeFolder, temp]) folder.empty();
      },
    };
  }

  // Without a sandbox, every command can read the user's settings files.
  const hasTokens = (config.sandbox ? registries.tokens : Object.keys(registries.tokenEnv)).length > 0;
  return {
    grant,
    needsDownload: () => hasTokens && !existsSync(downloaded),
    needsWheels: registries.hasPipToken,
    folders,
    machineKey: () =>
      machineKey(
        config,
        usersVariables(config.allow.env, registries, false),
        [...settings.values()].map(withoutTokens),
      ),
    close: () => folders.close(),
  };
}
