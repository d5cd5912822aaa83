import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { execa } from 'execa';
import { runPhp } from '../../server/src/wordpress/twin/php';
import { until } from './until';

const PATH = `${process.env.PATH}:/usr/sbin`;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A server that ends with this process, however that dies. Gives the function that stops it. */
function serve(command, env = {}) {
  const child = execa('sh', ['-c', '"$@" >/dev/null 2>&1 & read _; kill -9 0', 'serve', ...command], {
    env: { PATH, ...env },
    detached: true,
    reject: false,
  });
  return async () => {
    child.stdin.end();
    await child;
  };
}

const configText = (constants) => `<?php
${Object.entries(constants)
  .filter(([, value]) => value !== undefined)
  .map(([name, value]) => `define( '${name}', ${JSON.stringify(value)} );`)
  .join('\n')}
$table_prefix = 'wp_';
if ( ! defined( 'ABSPATH' ) ) {
	define( 'ABSPATH', __DIR__ . '/' );
}
require_once ABSPATH . 'wp-settings.php';
`;

const INSTALL = `
require_once ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install( 'Sample site', 'admin', 'admin@example.org', true, '', wp_generate_password() );
update_option( 'siteurl', $input['url'] );
update_option( 'home', $input['url'] );
update_option( 'permalink_structure', '' );
if ( $input['multisite'] ) {
	foreach ( $wpdb->tables( 'ms_global' ) as $table => $name ) { $wpdb->$table = $name; }
	install_network();
	populate_network( 1, $input['host'], 'admin@example.org', 'Sample network', '/', false );
}`;

/**
 * A throwaway WordPress, Debian's, on a MariaDB of its own and a free loopback port. Its administrator is `admin`, user 1.
 * A network has subfolders and only its main site. `constants` go into wp-config.php; undefined leaves one out.
 */
export async function startWordPress({ multisite = false, constants = {} } = {}) {
  const root = mkdtempSync('/tmp/wordpress-');
  const [path, socket] = [`${root}/public`, `${root}/mysql.sock`];
  const host = `127.0.0.1:${await freePort()}`;
  const url = `http://${host}`;
  const server = [
    '--no-defaults',
    `--datadir=${root}/data`,
    // A server that starts removes every temporary table that it finds there.
    `--tmpdir=${root}`,
    '--innodb-log-file-size=8M',
    '--innodb-flush-method=nosync',
  ];
  await Promise.all([
    execa('cp', ['-rL', '/usr/share/wordpress', path], { reject: false }),
    execa('mariadb-install-db', [...server, '--auth-root-authentication-method=normal', '--skip-test-db'], {
      env: { PATH },
    }),
  ]);
  rmSync(`${path}/wp-content/plugins/akismet`, { recursive: true, force: true });
  mkdirSync(`${path}/wp-content/uploads`);

  const stopDatabase = serve([
    'mariadbd',
    ...server,
    `--user=${userInfo().username}`,
    `--socket=${socket}`,
    '--skip-networking',
  ]);
  const client = ['--no-defaults', '-uroot', `--socket=${socket}`];
  await until(
    async () => !(await execa('mariadb', [...client, '-e', 'CREATE DATABASE site'], { reject: false })).failed,
  );

  const settings = {
    ...{ DB_NAME: 'site', DB_USER: 'root', DB_PASSWORD: '', DB_HOST: `localhost:${socket}`, DB_CHARSET: 'utf8mb4' },
    ...{ WP_ENVIRONMENT_TYPE: 'local', WP_HTTP_BLOCK_EXTERNAL: true, DISABLE_WP_CRON: true },
    ...constants,
  };
  /** Writes wp-config.php again, with these constants changed. */
  const configure = (changes = {}) => writeFileSync(`${path}/wp-config.php`, configText({ ...settings, ...changes }));
  configure();
  writeFileSync(
    `${root}/quiet.php`,
    "<?php lineclear_early_filter( 'pre_wp_mail', '__return_true' ); lineclear_early_filter( 'pre_http_request', fn() => new WP_Error() );",
  );
  await runPhp(
    { path, url },
    {
      code: INSTALL,
      input: { url, host, multisite },
      constants: { WP_INSTALLING: true },
      before: [`${root}/quiet.php`],
    },
  );
  if (multisite) {
    Object.assign(settings, { MULTISITE: true, SUBDOMAIN_INSTALL: false, DOMAIN_CURRENT_SITE: host });
    Object.assign(settings, { PATH_CURRENT_SITE: '/', SITE_ID_CURRENT_SITE: 1, BLOG_ID_CURRENT_SITE: 1 });
    configure();
  }

  const webCommand = ['php', '-d', 'opcache.revalidate_freq=0', '-d', 'opcache.enable_cli=1', '-S', host, '-t', path];
  let stopWeb;
  const startWeb = async () => {
    stopWeb = serve(webCommand, { PHP_CLI_SERVER_WORKERS: '3' });
    await until(() => fetch(`${url}/readme.html`, { method: 'HEAD' }).catch(() => false));
  };
  await startWeb();

  /** Runs PHP in the booted site and gives what it returns. `at` is the address of another site of the network. */
  const php = (code, input = null, at = url) => runPhp({ path, url: at }, { code, input });
  return {
    ...{ root, path, url, socket, php, configure, webCommand, startWeb },
    stopWeb: () => stopWeb(),
    /** The client's output, with tabs between columns and no heading. */
    sql: async (query) => (await execa('mariadb', [...client, '-N', 'site'], { input: query })).stdout,
    /** The whole database as text, to compare. */
    dump: async () =>
      (await execa('mariadb-dump', [...client, '--skip-comments', '--skip-extended-insert', 'site'])).stdout,
    /** A new application password of this user. */
    password: (user = 'admin') =>
      php(
        "return WP_Application_Passwords::create_new_application_password( get_user_by( 'login', $input )->ID, array( 'name' => uniqid() ) )[0];",
        user,
      ),
    async stop() {
      await Promise.all([stopWeb(), stopDatabase()]);
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
