import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { isWithin, realPath, realPaths } from '../../system/paths';
import { assetPath } from '../assets';
import type { Environment } from './boundary';
import { folderFrom, inConfigHome, inHome, pathsIn, statOptional } from './home';
import { installationOf, isExecutable, pathsInLine, programFiles, SCRIPT } from './program-files';
import { systemPaths } from './system-paths';

const IN_HOME = `
  .nvm .fnm .volta .nodenv .n .bun/install/global .node_modules .asdf .pyenv .rbenv .rvm .gem/ruby .phpenv .phpbrew
  .goenv .sdkman .rustup .linuxbrew .nix-profile .local/lib .local/pipx .m2/repository .wp-cli/packages
  .tool-versions .asdfrc .nvmrc .node-version .python-version .ruby-version .php-version Library/Python Library/pnpm`;
const IN_DATA_HOME = 'fnm mise pipx pnpm/global pnpm/.tools uv/python uv/tools gem/ruby virtualenvs';

/** Their values are whole folders of the user's, of which only the parts below are needed. */
const NOT_A_TOOLCHAIN = /^(?:PATH|HOME|PWD|TMPDIR|TE?MP|XDG_.*|(?:CARGO|COMPOSER)_HOME|GOPATH|npm_config_userconfig)$/i;
/** Folders that hold many people's or many programs' files. */
const SHARED =
  /^(?:\/private)?\/(?:home|Users|opt|srv|mnt|media|Volumes|Applications|Library|tmp|var(?:\/\w+)?|(?:run|proc|dev)(?:\/.*)?)?$/;
const TEMPORARY = /^(?:\/private)?(?:\/var)?\/tmp\//;

/** Version managers and the packages that the user has installed for all projects, where they are by default. */
function managedFolders(): string[] {
  const under = (folder: string, names: string): string[] =>
    (names.match(/\S+/g) ?? []).map((name) => join(folder, name));
  const support = inHome('Library/Application Support');
  const local = [join(support, 'Local'), inConfigHome('Local')];
  return [
    ...under(inHome(), IN_HOME),
    ...under(folderFrom('XDG_DATA_HOME', '.local/share'), IN_DATA_HOME),
    ...under(folderFrom('XDG_STATE_HOME', '.local/state'), 'mise nix/profiles'),
    ...under(folderFrom('CARGO_HOME', '.cargo'), 'bin registry git'),
    ...under(support, 'fnm Herd/bin Herd/config/php Herd/config/nvm'),
    ...folderFrom('GOPATH', 'go')
      .split(delimiter)
      .map((folder) => join(folder, 'pkg/mod')),
    ...[folderFrom('COMPOSER_HOME', '.composer'), inConfigHome('composer')].map((folder) => join(folder, 'vendor')),
    // Local's PHP, and each site's settings for it.
    ...local.map((folder) => join(folder, 'lightning-services')),
    ...local.flatMap((folder) => pathsIn(join(folder, 'run'))).map((site) => join(site, 'conf/php')),
  ];
}

export interface Toolchains {
  /** What every command may read: the system, version managers, and Lineclear with the Node that runs it. */
  common: string[];
  /** What a command needs by its PATH, its other variables and the programs among its words. */
  neededBy(command: readonly string[], env: Environment, isUntrusted: (path: string) => boolean): string[];
  /** What the user's own command lines name. */
  namedIn(words: readonly string[]): string[];
}

/** Finds what commands need of the machine. No folder is opened that holds one of `privateFolders`. */
export function findToolchains(privateFolders: string[]): Toolchains {
  const closed = [...privateFolders, inConfigHome(), inHome('.local/share'), inHome('Library/Keychains')].map(realPath);
  const isNarrow = (real: string): boolean => !SHARED.test(real) && !closed.some((folder) => isWithin(folder, real));
  const narrow = (paths: string[]): string[] => paths.filter((path) => realPaths([path]).some(isNarrow));

  const known = [...systemPaths(), ...narrow(managedFolders())];
  const prefixes = realPaths(known).map((folder) => `${folder}/`);
  // A wrapper in /usr/local/bin is the user's own, and may start a program anywhere.
  const isOpen = (real: string): boolean =>
    !real.startsWith('/usr/local/bin/') && prefixes.some((prefix) => real.startsWith(prefix));
  const filesOf = (program: string): string[] => programFiles(program, isOpen);

  const byFolder = new Map<string, string[]>();
  /** A folder on PATH, and what its links and wrappers lead to. */
  function programsIn(bin: string): string[] {
    const [real] = realPaths([bin]);
    if (!real) return [];
    const programs = pathsIn(real).filter((path) => !realPaths([path]).every(isOpen) && isExecutable(path));
    return narrow([...new Set([bin, ...installationOf(real), ...programs.flatMap(filesOf)])]);
  }

  return {
    common: [
      ...known,
      ...narrow(filesOf(process.execPath)),
      ...['package.json', 'dist', 'server/templates'].map((name) => assetPath(name)),
    ],
    neededBy(command, env, isUntrusted) {
      const trusted = (paths: string[]): string[] =>
        paths.flatMap((path) => (isAbsolute(path) && !isUntrusted(resolve(path)) ? resolve(path) : []));
      const bins = trusted(env.PATH?.split(delimiter) ?? []);
      for (const bin of bins) if (!byFolder.has(bin)) byFolder.set(bin, programsIn(bin));
      const values = Object.entries(env).flatMap(([name, value]) =>
        NOT_A_TOOLCHAIN.test(name) ? [] : value.split(delimiter),
      );
      const inVariables = trusted(values).filter((path) => statOptional(path)?.isSocket() === false);
      const programs = [...trusted([...command]), ...inVariables].filter(isExecutable);
      return [
        ...bins.flatMap((bin) => byFolder.get(bin) ?? []),
        ...narrow([...inVariables, ...programs.flatMap(filesOf)]),
      ];
    },
    namedIn(words) {
      const paths = words.flatMap((word) => (isAbsolute(word) && existsSync(word) ? word : pathsInLine(word)));
      return narrow(paths.flatMap((path) => (isExecutable(path) || SCRIPT.test(path) ? filesOf(path) : path)));
    },
  };
}

/** A plain file in /tmp that a project's command names is one that it writes, left by a run outside the sandbox. */
export const isLeftover = (path: string): boolean =>
  TEMPORARY.test(path) && statOptional(path)?.isFile() === true && !isExecutable(path) && !SCRIPT.test(path);
