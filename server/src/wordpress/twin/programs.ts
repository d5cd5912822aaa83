import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join, relative } from 'node:path';
import { shellWord } from '../../system/shell-word';
import type { Environment } from '../../adapters/exec/boundary';
import { withMoreAccess } from '../../adapters/exec/launch';
import type { RunShell } from '../../adapters/exec/shell';
import { entriesOf } from './mounts';
import { phpFile } from './php';
import type { TwinAddress } from './root';

function writeProgram(path: string, lines: string[]): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/usr/bin/env bash\n${lines.join('\n')}\n`, { mode: 0o755 });
}

/** Writes a `php` that starts the site's own. On the twin it loads the harness for `php -r` too, which skips `auto_prepend_file`. */
export function writePhp(bin: string, php: readonly string[]): void {
  const attach = `require_once '${phpFile('harness/attach.php').replace(/['\\]/g, '\\$&')}';`;
  writeProgram(join(bin, 'php'), [
    'words=() last=',
    'for word; do',
    `  [[ $last == -r && $LINECLEAR_TWIN ]] && words+=(${shellWord(attach)}"$word") || words+=("$word")`,
    '  last=$word',
    'done',
    // A script, such as a version manager's shim, may look for `php` on PATH, and must not find this file again.
    `IFS= read -rn 2 first 2>/dev/null <${shellWord(php[0] ?? '')}`,
    `if [[ $first == '#!' || ${shellWord(php[0] ?? '')} == php ]]; then`,
    `  own=${shellWord(`:${bin}:`)} PATH=:$PATH:`,
    '  while [[ $PATH == *"$own"* ]]; do PATH=${PATH%%"$own"*}:${PATH#*"$own"}; done',
    '  PATH=${PATH#:} PATH=${PATH%:}',
    'fi',
    `exec ${php.map(shellWord).join(' ')} "\${words[@]}"`,
  ]);
}

/** The same shell, with `bin` first on the PATH of every command. */
export function withPrograms(shell: RunShell, bin: string): RunShell {
  const withBin = (env: Environment = {}, PATH = env.PATH ?? process.env.PATH): Environment => ({
    ...env,
    PATH: PATH?.split(delimiter).includes(bin) ? PATH : [bin, PATH].join(delimiter),
  });
  return {
    ...shell,
    run: (job, place) => shell.run({ ...job, env: withBin(job.env) }, place),
    launch: (launch, place) =>
      shell.launch(
        {
          ...withMoreAccess(launch, { readable: [bin] }),
          prepare(surroundings) {
            const { command, env } = launch.prepare({ ...surroundings, env: withBin(surroundings.env) });
            return { command, env: withBin(env, env?.PATH ?? surroundings.env.PATH) };
          },
        },
        place,
      ),
  };
}

/** `lineclear-site COMMAND…` runs a command, or a check, on the twin in `folder`. Gives its path. */
export function writeLauncher(
  folder: string,
  bin: string,
  { port, url }: TwinAddress,
  socket: string | null,
  variables: Record<string, string>,
): string {
  const settings = {
    auto_prepend_file: phpFile('harness/attach.php'),
    sendmail_path: `cat >>${shellWord(join(folder, 'log/mail.txt'))} #`,
    error_log: join(folder, 'log/php.log'),
    // Before PHP 8, a failed `assert` only warns.
    'assert.exception': 1,
    // A config that says `localhost` then finds this server, and no other.
    ...(socket && { 'mysqli.default_socket': socket, 'pdo_mysql.default_socket': socket }),
  };
  mkdirSync(join(folder, 'ini'));
  const lines = Object.entries(settings).map(([name, value]) => `${name}="${value}"`);
  writeFileSync(join(folder, 'ini/twin.ini'), `${[...lines, 'zend.assertions=1', 'memory_limit=1G'].join('\n')}\n`);
  writeFileSync(join(folder, 'wp-cli.yml'), `path: ${JSON.stringify(join(folder, 'site'))}\n`);
  const env = {
    ...variables,
    LINECLEAR_TWIN: folder,
    LINECLEAR_SITE_PATH: join(folder, 'site'),
    LINECLEAR_SITE_URL: url,
    LINECLEAR_SITE_PORT: String(port),
    WP_CLI_CONFIG_PATH: join(folder, 'wp-cli.yml'),
  };
  const launcher = join(folder, 'bin/lineclear-site');
  const browser = ['check.php', 'browser-command.php'].map((name) => shellWord(phpFile(`harness/${name}`)));
  writeProgram(join(folder, 'bin/lineclear-browser'), [`exec php ${browser.join(' ')} "$@"`]);
  writeProgram(launcher, [
    ...Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}`),
    // An agent's login shell may have set PATH anew.
    `export PATH=${shellWord(bin)}:${shellWord(dirname(launcher))}:"$PATH"`,
    `export PHP_INI_SCAN_DIR="$PHP_INI_SCAN_DIR":${shellWord(join(folder, 'ini'))}`,
    `. ${shellWord(phpFile('harness/serve.sh'))}`,
  ]);
  return launcher;
}

/** With no sandbox, the twin's server is the proxy that refuses a plugin's own HTTP client. A sandbox has its own. */
export function proxyVariables({ port }: TwinAddress, allowed: string[]): Record<string, string> {
  const proxy = `http://127.0.0.1:${port}`;
  const direct = ['127.0.0.1', 'localhost', ...allowed.map((host) => host.replace(/^\*\.|:\d+$/g, ''))].join();
  const settings = Object.entries({ http_proxy: proxy, https_proxy: proxy, no_proxy: direct });
  return Object.fromEntries(
    settings.flatMap(([name, value]) => [name, name.toUpperCase()].map((form) => [form, value])),
  );
}

/**
 * A repository that lies in the site is checked out just as deep, so `../../../wp-load.php` and `../woocommerce` can
 * lead to the twin. Any other keeps its folder's name, which a plugin may take for its own.
 */
export function nestOf(repository: string, site: string): string {
  const path = relative(site, repository);
  return path === '' || path.startsWith('..') ? basename(repository) : path;
}

/** Fills each folder above a nested checkout with links to the entries of the same folder in the twin's `root`. */
export function linkParentFolders(checkout: string, nest: string, root: string): void {
  const steps = nest.split('/');
  if (steps.length < 2) return;
  steps.forEach((step, depth) => {
    const here = join(checkout, ...steps.slice(depth).map(() => '..'));
    const there = join(root, ...steps.slice(0, depth));
    for (const name of entriesOf(there)) {
      if (name === step || existsSync(join(here, name))) continue;
      // An earlier twin of this run leaves links that lead nowhere.
      rmSync(join(here, name), { force: true });
      symlinkSync(join(there, name), join(here, name));
    }
  });
}
