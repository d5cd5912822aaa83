// Installs the real programs that the tests drive. A program that is already on PATH is left alone.
import { existsSync } from 'node:fs';
import { execaSync } from 'execa';
import which from 'which';

const run = execaSync({ stdio: ['ignore', 'inherit', 'inherit'], env: { DEBIAN_FRONTEND: 'noninteractive' } });
const onPath = (program) => which.sync(program, { nothrow: true }) !== null;

/** A program, and the Debian packages that provide it. */
const debian = {
  rg: ['ripgrep'],
  php: ['php-cli'],
  phpunit: ['phpunit'],
  'pytest-3': ['python3-pytest'],
  chromium: ['chromium'],
  bwrap: ['bubblewrap'],
  socat: ['socat'],
  nginx: ['nginx-light', 'php-fpm'],
  'systemd-analyze': ['systemd'],
  openssl: ['openssl'],
  'mariadb-install-db': ['mariadb-server'],
};

const missing = Object.keys(debian).filter((program) => !onPath(program));
// The tests copy Debian's WordPress, which is no program.
debian.wordpress = 'wordpress wordpress-theme-twentytwentythree php-mysql php-gd php-xml php-mbstring php-curl'.split(
  ' ',
);
if (!existsSync('/usr/share/wordpress/wp-content/themes/twentytwentythree')) missing.push('wordpress');
if (missing.length > 0) {
  if (!onPath('apt-get')) throw new Error(`The tests need these programs on PATH: ${missing.join(', ')}.`);
  const [program, ...first] = process.getuid() === 0 ? ['apt-get'] : ['sudo', 'apt-get'];
  run(program, [...first, 'update', '-qq']);
  run(program, [
    ...first,
    'install',
    '-y',
    '-qq',
    '--no-install-recommends',
    ...missing.flatMap((name) => debian[name]),
  ]);
}

if (!existsSync('test/agents/node_modules')) run('npm', ['ci'], { cwd: 'test/agents' });

function fromConda(name, version) {
  if (existsSync(`.components/${name}`)) return;
  if (!onPath('micromamba')) throw new Error(`The tests need ${name} on PATH, or micromamba to install it.`);
  const folder = `${process.cwd()}/.components/${name}`;
  run('micromamba', ['create', '-y', '-q', '-p', folder, '-c', 'conda-forge', `${name}=${version}`]);
}

// Without micromamba, the editor tests have @vscode/test-electron download VS Code.
if (onPath('micromamba')) fromConda('code-server', '4.114.0');
if (!onPath('gitea')) fromConda('gitea', '1.25');
if (!onPath('actionlint')) fromConda('actionlint', '1');

// GitHub's published API descriptions take 400 MB, so they are kept out of `npm ci`.
if (!existsSync('.components/github-api/node_modules')) {
  const packages = ['@octokit/graphql-schema@16.0.0', '@octokit/openapi@24.0.0', 'graphql@16.16.0'];
  run('npm', ['install', '--prefix', '.components/github-api', '--no-save', '--ignore-scripts', ...packages]);
}
