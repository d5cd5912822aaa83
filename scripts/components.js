// Installs the real programs that the tests drive. A program that is already on PATH is left alone.
import { existsSync } from 'node:fs';
import { execa } from 'execa';
import which from 'which';

const run = execa({ stdio: ['ignore', 'inherit', 'inherit'], env: { DEBIAN_FRONTEND: 'noninteractive' } });
const onPath = (program) => which.sync(program, { nothrow: true }) !== null;

/** A program or a folder, and the Debian packages that provide it. */
const DEBIAN = {
  rg: 'ripgrep',
  php: 'php-cli',
  go: 'golang-go',
  phpunit: 'phpunit',
  'pytest-3': 'python3-pytest',
  chromium: 'chromium',
  bwrap: 'bubblewrap',
  socat: 'socat',
  nginx: 'nginx-light php-fpm',
  'systemd-analyze': 'systemd',
  openssl: 'openssl',
  'git-lfs': 'git-lfs',
  'git-crypt': 'git-crypt',
  gpg: 'gpg',
  'gpg-agent': 'gpg-agent',
  'ssh-keygen': 'openssh-client',
  'mariadb-install-db': 'mariadb-server',
  '/usr/share/wordpress/wp-content/themes/twentytwentythree':
    'wordpress wordpress-theme-twentytwentythree php-mysql php-gd php-xml php-mbstring php-curl',
  '/usr/share/doc/php-sqlite3': 'php-sqlite3',
};

async function fromDebian() {
  const missing = Object.keys(DEBIAN).filter((name) => !(name.startsWith('/') ? existsSync(name) : onPath(name)));
  if (missing.length === 0) return;
  if (!onPath('apt-get')) throw new Error(`The tests need these: ${missing.join(', ')}.`);
  const [program, ...first] = process.getuid() === 0 ? ['apt-get'] : ['sudo', 'apt-get'];
  const packages = missing.flatMap((name) => DEBIAN[name].split(' '));
  await run(program, [...first, 'update', '-qq']);
  await run(program, [...first, 'install', '-y', '-qq', '--no-install-recommends', ...packages]);
}

async function fromNpm() {
  if (!existsSync('test/agents/node_modules')) await run('npm', ['ci'], { cwd: 'test/agents' });
  // It holds WordPress's SQLite driver. The tests have npm take it from this cache, with no connection.
  if (!existsSync('.components/npm-cache'))
    await run('npm', ['cache', 'add', '@wp-playground/cli@3.1.54', '--cache', '.components/npm-cache']);
  if (!existsSync('.components/runners/node_modules')) {
    const runners = ['jest@29.7.0', 'vitest@3.2.4', 'vite@6.3.5'];
    await run('npm', ['install', '--prefix', '.components/runners', '--no-save', '--ignore-scripts', ...runners]);
  }
  // From version 4, vitest has another kind of pool.
  if (!existsSync('.components/vitest-4/node_modules')) {
    const packages = ['vitest@4.1.12', 'vite@6.3.5'];
    await run('npm', ['install', '--prefix', '.components/vitest-4', '--no-save', '--ignore-scripts', ...packages]);
  }
  // GitHub's published API descriptions take 400 MB, so they are kept out of `npm ci`.
  if (existsSync('.components/github-api/node_modules')) return;
  const packages = ['@octokit/graphql-schema@16.0.0', '@octokit/openapi@24.0.0', 'graphql@16.16.0'];
  await run('npm', ['install', '--prefix', '.components/github-api', '--no-save', '--ignore-scripts', ...packages]);
}

async function fromConda() {
  const wanted = Object.entries({ 'code-server': '4.114.0', gitea: '1.25', actionlint: '1', bun: '1' }).filter(
    ([name]) =>
      // Without micromamba, the editor tests have @vscode/test-electron download VS Code.
      name === 'code-server' ? onPath('micromamba') : !onPath(name),
  );
  for (const [name, version] of wanted) {
    const folder = `${process.cwd()}/.components/${name}`;
    if (existsSync(folder)) continue;
    if (!onPath('micromamba')) throw new Error(`The tests need ${name} on PATH, or micromamba to install it.`);
    await run('micromamba', ['create', '-y', '-q', '-p', folder, '-c', 'conda-forge', `${name}=${version}`]);
  }
}

await Promise.all([fromDebian(), fromNpm(), fromConda()]);
