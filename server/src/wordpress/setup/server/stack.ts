import { join } from 'node:path';
import { execaSync } from 'execa';
import { UserError } from '../../../system/errors';
import { asUser, webGroup } from '../facts';
import { readIfExists, templatePath } from '../files';
import type { SetupPlan } from '../plan';
import { isStaged } from '../record';
import { runProgram, succeeds } from '../system';
import { findProgram } from '../../../system/programs';

const PACKAGES = `php-fpm php nginx mariadb-server wordpress php-cli php-mysql php-gd php-xml
  php-mbstring php-curl php-zip git composer sudo bubblewrap`.split(/\s+/);

export function planPackages(plan: SetupPlan): void {
  const { skipDeps, skipSsl, listen } = plan.site.choices;
  if (!/^ID(_LIKE)?=.*\b(debian|ubuntu)\b/m.test(readIfExists('/etc/os-release') ?? '')) {
    throw new UserError(
      '--domain installs a server on Debian or Ubuntu only. Elsewhere, install WordPress and use --wp-path.',
    );
  }
  if (skipDeps || isStaged()) return;
  const wanted = [...PACKAGES, ...(skipSsl || listen ? [] : ['certbot']), ...(findProgram('npm') ? [] : ['npm'])];
  const query = ['-W', '-f=${Package} ${db:Status-Status}\n', ...wanted];
  const present = execaSync('dpkg-query', query, { reject: false }).stdout.split('\n');
  const missing = wanted.filter((name) => !present.includes(`${name} installed`));
  if (missing.length === 0) return;
  const install = async (): Promise<void> => {
    const env = { DEBIAN_FRONTEND: 'noninteractive' };
    await runProgram(['apt-get', 'update'], { env });
    // Each release has its own default theme.
    const theme = /wordpress-theme-\w+/.exec(execaSync('apt-cache', ['depends', 'wordpress']).stdout) ?? [];
    // Named together and first, so that the wordpress package takes nginx and PHP-FPM, and does not bring Apache.
    await runProgram(['apt-get', 'install', '--yes', '--no-install-recommends', ...wanted, ...theme], { env });
  };
  plan.add(`Install the packages ${missing.join(', ')}`, install, true);
}

export function planServiceUser(plan: SetupPlan): void {
  const { site } = plan;
  const { serviceUser, webUser } = site.choices;
  if (webUser && !succeeds([...asUser(site, webUser), 'test', '-r', templatePath(''), '-a', '-x', process.execPath])) {
    throw new UserError(
      `The user ${webUser} cannot run ${process.execPath} on ${templatePath('')}. Install Node and Lineclear for all users, outside root's home.`,
    );
  }
  if (!serviceUser) return;
  if (serviceUser === webUser)
    throw new UserError(`--service-user ${serviceUser} is the web server's user. Choose another.`);
  const id = execaSync('id', ['-u', serviceUser], { reject: false });
  if (id.stdout === '0') throw new UserError(`--service-user ${serviceUser} is root by another name.`);
  if (!id.failed) return;
  if (isStaged()) throw new UserError(`No user is made for a staged root. Name one that exists with --service-user.`);
  const home = ['--no-create-home', '--home-dir', join(site.state, 'home')];
  const command = ['useradd', '--system', ...home, '--shell', '/bin/bash', '--gid', webGroup(site), serviceUser];
  plan.add(`Add the user ${serviceUser}`, () => runProgram(command), true);
}
