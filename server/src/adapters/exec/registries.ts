import { join } from 'node:path';
import { hostsAndPortsIn, type Environment } from './boundary';
import { isSecretName, variables, withoutPasswords } from './environment';
import { folderFrom, inConfigHome, inHome, readOptional } from './home';
import {
  addressVariablesIn,
  registryTokensIn,
  tokenVariables,
  tokenVariablesIn,
  withoutComments,
} from './registry-tokens';

/** Composer fetches most packages from GitHub, and WordPress's test library comes from wordpress.org. */
const PUBLIC = `
  registry.npmjs.org registry.yarnpkg.com repo.yarnpkg.com npm.jsr.io nodejs.org
  packagist.org *.packagist.org getcomposer.org wpackagist.org wordpress.org *.wordpress.org
  github.com api.github.com codeload.github.com *.githubusercontent.com
  pypi.org files.pythonhosted.org crates.io *.crates.io proxy.golang.org sum.golang.org
  rubygems.org *.rubygems.org repo.maven.apache.org repo1.maven.org`;

const MIRRORS = ['*REGISTRY', 'YARN_NPM_REGISTRY_SERVER', '{PIP,UV}_*INDEX*', 'PIP_FIND_LINKS', 'GOPROXY'];
const IN_PROJECT = ['.npmrc', '.yarnrc', '.yarnrc.yml', 'bunfig.toml'];

/** The user's settings of package managers. */
function settingsFiles(): string[] {
  const { npm_config_userconfig, NPM_CONFIG_USERCONFIG, PIP_CONFIG_FILE } = process.env;
  const composer = [folderFrom('COMPOSER_HOME', '.composer'), inConfigHome('composer')];
  return [
    NPM_CONFIG_USERCONFIG ?? npm_config_userconfig ?? inHome('.npmrc'),
    PIP_CONFIG_FILE ?? inHome('.pip/pip.conf'),
    ...['.yarnrc', '.yarnrc.yml', '.bunfig.toml'].map((path) => inHome(path)),
    ...['pnpm/rc', 'pip/pip.conf', 'uv/uv.toml', 'go/env'].map((path) => inConfigHome(path)),
    ...['Preferences/pnpm/rc', 'Application Support/pip/pip.conf', 'Application Support/go/env'].map((path) =>
      inHome('Library', path),
    ),
    ...composer.flatMap((folder) => ['config.json', 'auth.json'].map((name) => join(folder, name))),
    join(folderFrom('CARGO_HOME', '.cargo'), 'config.toml'),
  ];
}

export interface Registries {
  /** The public registries and the user's own. A checkout's settings do not count: an agent can edit them. */
  hosts: string[];
  /** The text of each of the user's settings files, tokens included, by path. */
  settings: Map<string, string>;
  /** The variables that only the download may have. */
  tokenEnv: Environment;
  /** What all other commands get in their place. Yarn and pnpm fail on a variable that is named and not set. */
  env: Environment;
  /** Every token, to be masked. */
  tokens: string[];
  /** Whether one of them is pip's. */
  hasPipToken: boolean;
}

/** The user's package registries and the tokens for them. `folders` are the project's and its repository's. */
export function readRegistries(folders: string[]): Registries {
  const files = settingsFiles().map((path) => [path, readOptional(path)] as const);
  const settings = new Map(files.filter(([, text]) => text !== ''));
  const users = [...settings.values()].join('\n');
  const projects = folders.flatMap((folder) => IN_PROJECT.map((name) => readOptional(join(folder, name)))).join('\n');
  const all = `${users}\n${projects}`;

  const names = tokenVariablesIn(all);
  const secret = tokenVariables(names);
  const addressNames = addressVariablesIn(all).filter((name) => !isSecretName(name));
  const mirrors = Object.entries(variables([...MIRRORS, ...addressNames])).filter(([name]) => !(name in secret));
  const addresses = mirrors.map(([, value]) => value).join('\n');
  const inSecret = Object.entries(secret).flatMap(([name, value]) =>
    name.endsWith('USERNAME') ? [] : name === 'COMPOSER_AUTH' ? registryTokensIn(value) : [value],
  );
  return {
    hosts: [
      ...PUBLIC.trim().split(/\s+/),
      ...hostsAndPortsIn(withoutComments([all, readOptional('/etc/pip.conf'), addresses].join('\n'))),
    ],
    settings,
    tokenEnv: { ...Object.fromEntries(mirrors.filter(([, value]) => withoutPasswords(value) !== value)), ...secret },
    env: Object.fromEntries([
      ...mirrors.flatMap(([name, value]) => (addressNames.includes(name) ? [[name, withoutPasswords(value)]] : [])),
      ...names.map((name) => [name, '']),
    ]) as Environment,
    tokens: [...registryTokensIn(`${users}\n${addresses}`), ...inSecret].filter(Boolean),
    hasPipToken: [...settings, ...mirrors].some(
      ([name, text]) => /^PIP_|pip\.conf$/.test(name) && registryTokensIn(text).length > 0,
    ),
  };
}
