import { join } from 'node:path';
import { addressesIn } from './boundary';
import { variables } from './environment';
import { folderFrom, inConfigHome, inHome, readOptional } from './home';

/** Composer fetches most packages from GitHub, and WordPress's test library comes from wordpress.org. */
const PUBLIC = `
  registry.npmjs.org registry.yarnpkg.com repo.yarnpkg.com npm.jsr.io nodejs.org
  packagist.org *.packagist.org getcomposer.org wpackagist.org wordpress.org *.wordpress.org
  github.com api.github.com codeload.github.com *.githubusercontent.com
  pypi.org files.pythonhosted.org crates.io *.crates.io proxy.golang.org sum.golang.org
  rubygems.org *.rubygems.org repo.maven.apache.org repo1.maven.org`;

/** Package managers' settings that may hold a registry's token. Only `setup` reads them. */
export function registrySettings(): string[] {
  const { npm_config_userconfig, NPM_CONFIG_USERCONFIG } = process.env;
  return [
    NPM_CONFIG_USERCONFIG ?? npm_config_userconfig ?? inHome('.npmrc'),
    ...['.yarnrc', '.yarnrc.yml', '.bunfig.toml', '.pip/pip.conf'].map((path) => inHome(path)),
    ...['pnpm/rc', 'pip/pip.conf', 'uv/uv.toml'].map((path) => inConfigHome(path)),
  ];
}

/** The public registries and the user's mirrors. A checkout's own settings do not count: an agent can edit them. */
export function registryHosts(): string[] {
  const { COMPOSER_HOME, PIP_CONFIG_FILE } = process.env;
  const files = [
    ...registrySettings(),
    PIP_CONFIG_FILE ?? '/etc/pip.conf',
    join(COMPOSER_HOME ?? inHome('.composer'), 'config.json'),
    inConfigHome('composer/config.json'),
    inConfigHome('go/env'),
    join(folderFrom('CARGO_HOME', '.cargo'), 'config.toml'),
  ];
  const mirrors = variables(['*REGISTRY', 'YARN_NPM_REGISTRY_SERVER', '{PIP,UV}_*INDEX*', 'PIP_FIND_LINKS', 'GOPROXY']);
  const text = [...files.map(readOptional), ...Object.values(mirrors)].join('\n');
  return [...PUBLIC.trim().split(/\s+/), ...addressesIn(text.replace(/^[ \t]*[#;].*/gm, ''))];
}
