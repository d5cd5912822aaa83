import { join } from 'node:path';
import { folderFrom, inConfigHome, inHome, namesIn } from './home';
import { splitWords } from '../../system/text';

const IN_HOME = `
  .ssh .gnupg .netrc .git-credentials .gitconfig .git-credential-cache .cache/git .tea .subversion
  .aws .azure .kube .docker .vault-token .terraform.d .password-store .1password .local/share/keyrings .local/share/kwalletd
  .pypirc .gem/credentials .composer/auth.json .pgpass .my.cnf .wp-cli/config.yml .env .envrc .gemini .copilot
  .profile .bashrc .bash_profile .bash_login .zshrc .zshenv .zprofile .bash_history .zsh_history .local/share/fish
  .mozilla .thunderbird .vscode-server/data .local/share/code-server`;

const IN_CONFIG = `
  lineclear gh hub glab-cli tea git/credentials git/config github-copilot gcloud op composer/auth.json fish
  google-chrome chromium BraveSoftware Code VSCodium Cursor`;

const ON_MACOS = ['Google/Chrome', 'Firefox', 'Code', 'Cursor', 'tea'];

/** Keys, forge and cloud credentials, and the start-up files and histories in which people export tokens. They stay hidden inside a folder that is opened. */
export function credentialPaths(): string[] {
  const { GH_CONFIG_DIR, GIT_CONFIG_GLOBAL, GNUPGHOME, COMPOSER_HOME } = process.env;
  return [
    ...splitWords(IN_HOME).map((path) => inHome(path)),
    ...splitWords(IN_CONFIG).map((path) => inConfigHome(path)),
    ...ON_MACOS.map((path) => inHome('Library/Application Support', path)),
    ...['credentials', 'credentials.toml'].map((name) => join(folderFrom('CARGO_HOME', '.cargo'), name)),
    ...[GH_CONFIG_DIR, GIT_CONFIG_GLOBAL, GNUPGHOME, COMPOSER_HOME && join(COMPOSER_HOME, 'auth.json')].flatMap(
      (path) => (path && path !== '/dev/null' ? [path] : []),
    ),
  ];
}

/** `.env` and `.env.local`, but not `.env.example` */
const SECRET_FILE = /^(?:\.env(?:rc|\.(?!example|sample|dist).*)?|\.npmrc|auth\.json|wp-config\.php)$/;

/** Where a project or a site keeps its secrets, should this folder be one. */
export function secretFilesIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => name === '.git' || SECRET_FILE.test(name))
    .map((name) => join(folder, name === '.git' ? '.git/config' : name));
}

/** Claude Code keeps its sign-in here on macOS, so it is closed to all but that agent. */
export const keychains = (): string => inHome('Library/Keychains');
