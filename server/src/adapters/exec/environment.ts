import picomatch from 'picomatch';
import type { Environment } from './boundary';
import { splitWords } from '../../system/text';

const SYSTEM = splitWords(`
  PATH HOME USER LOGNAME SHELL LANG LANGUAGE LC_* TZ TMPDIR CI NO_COLOR XDG_*_HOME XDG_*_DIRS
  SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE USERNAME APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES* TEMP TMP
  OS PROCESSOR_* NUMBER_OF_PROCESSORS PROGRAMW6432 COMMONPROGRAM* ALLUSERSPROFILE PSMODULEPATH
  HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY SSL_CERT_* NIX_SSL_CERT_FILE *_CA_BUNDLE NODE_EXTRA_CA_CERTS GIT_SSL_CAINFO
  GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL GIT_EXEC_PATH`);

const TOOLCHAINS = splitWords(`
  NVM_* FNM_* VOLTA_HOME ASDF_* MISE_* PYENV_* RBENV_* NODENV_* PHPENV_* PHPBREW_* SDKMAN_* HOMEBREW_PREFIX
  NODE_PATH COREPACK_* PNPM_HOME BUN_INSTALL PLAYWRIGHT_BROWSERS_PATH CYPRESS_CACHE_FOLDER PUPPETEER_* CHROME_BIN
  NPM_CONFIG_*REGISTRY NPM_CONFIG_{CAFILE,STRICT_SSL,USERCONFIG} YARN_REGISTRY YARN_NPM_REGISTRY_SERVER
  PHPRC PHP_INI_SCAN_DIR XDEBUG_MODE COMPOSER_{HOME,MEMORY_LIMIT,ALLOW_SUPERUSER,PROCESS_TIMEOUT,CAFILE}
  WP_TESTS_DIR WP_CORE_DIR WP_DEVELOP_DIR WP_PHPUNIT__* WP_TESTS_PHPUNIT_POLYFILLS_PATH
  VIRTUAL_ENV CONDA_PREFIX PYTHON{PATH,HOME,UNBUFFERED,DONTWRITEBYTECODE,UTF8} PIP_* UV_*INDEX* UV_PYTHON*
  GO{ROOT,PATH,PROXY,FLAGS,PRIVATE,NOPROXY,SUMDB,NOSUMDB,TOOLCHAIN,MODCACHE} CGO_* CARGO_HOME RUSTUP_* RUSTFLAGS
  JAVA_HOME GEM_HOME GEM_PATH DOTNET_ROOT DEVELOPER_DIR SDKROOT
  CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS PKG_CONFIG_PATH LD_LIBRARY_PATH`);

/** No setting passes these on: they would let a command publish, or point its tools at the user's own repository. */
const NEVER = splitWords(`
  {GH,GITHUB,GITEA,FORGEJO,GITLAB,GLAB}_*{TOKEN,PAT} LINECLEAR_*{TOKEN,PASSWORD} SSH_AUTH_SOCK SSH_AGENT_PID {SSH,GIT}_ASKPASS
  GIT_{DIR,WORK_TREE,INDEX_FILE,OBJECT_DIRECTORY,ALTERNATE_OBJECT_DIRECTORIES,COMMON_DIR} ELECTRON_RUN_AS_NODE`);

const SECRET_NAME = /TOKEN|SECRET|PASSWORD|CREDENTIAL|_KEY$|_AUTH$/i;
const PASSWORD_IN_URL = /(?<=:\/\/)[^\s/@]+@/g;

const matcher = (patterns: string[]): ((name: string) => boolean) => picomatch(patterns, { nocase: true });
const isCommon = matcher([...SYSTEM, ...TOOLCHAINS]);
export const isNeverPassed = matcher(NEVER);

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/** The user's variables whose names match. `*` stands for any text. */
export function variables(patterns: string[]): Environment {
  const matches = matcher(patterns);
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      value !== undefined && matches(name) && !isNeverPassed(name) ? [[name, value]] : [],
    ),
  );
}

export const withoutPasswords = (text: string): string => text.replace(PASSWORD_IN_URL, '');

/** What every command gets. A mirror's password is left out. */
export function commonVariables(): Environment {
  const env: Environment = {};
  for (const [name, value = ''] of Object.entries(process.env)) {
    if (!name || !isCommon(name) || isSecretName(name)) continue;
    env[name] = /^(https?|all)_proxy$/i.test(name) ? value : withoutPasswords(value);
  }
  return env;
}
