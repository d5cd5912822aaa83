import assert from 'node:assert/strict';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { execa } from 'execa';
import { sqliteDriver } from '../../server/src/wordpress/supplies/sqlite-driver';
import { phpFile, runPhp } from '../../server/src/wordpress/twin/php';
import { tempFolder, writeFiles } from '../support/repo';
import { scriptedProject } from '../support/scripted';
import { freePort } from '../support/wordpress';
import { DEBIAN_CORE, OFFLINE_NPM } from '../support/wordpress-org';
import { machine } from './setup-support';
import { PLUGIN, sessionOn } from './twin-sample';

const INSTALL = `
require_once ABSPATH . 'wp-admin/includes/upgrade.php';
add_filter( 'pre_wp_mail', '__return_true' );
add_filter( 'pre_http_request', fn() => new WP_Error() );
define( 'WP_SITEURL', $input );
wp_install( 'Studio site', 'admin', 'zoe@quillfeather.org', true, '', wp_generate_password() );
wp_update_user( array( 'ID' => 1, 'display_name' => 'Zoe Quillfeather', 'first_name' => 'Zoe' ) );
wp_insert_comment( array( 'comment_post_ID' => 1, 'comment_author' => 'Ivo Marsh', 'comment_content' => 'My knee hurts' ) );
$wpdb->query( 'CREATE TABLE wp_entries (id INT PRIMARY KEY, email TEXT, message TEXT)' );
$wpdb->insert( 'wp_entries', array( 'id' => 1, 'email' => 'ada@lovelock.org', 'message' => 'Please ring me' ) );`;

describe("a site on SQLite, laid out as Studio's", function () {
  this.timeout(600_000);
  let path, url, project, environment;
  const database = () => readFileSync(`${path}/wp-content/database/.ht.sqlite`);

  before(async () => {
    [path, url] = [`${tempFolder('Studio')}/shop`, `http://127.0.0.1:${await freePort()}`];
    const config = { source: ['inc'], tests: 'none', sandbox: true, site: { path, url } };
    project = scriptedProject({ config, files: PLUGIN });
    environment = process.env;
    process.env = { ...environment, ...OFFLINE_NPM, LINECLEAR_HOME: project.home };
    const driver = `${path}/wp-content/mu-plugins/sqlite-database-integration`;
    await execa('cp', ['-rL', DEBIAN_CORE, path], { reject: false });
    cpSync(await sqliteDriver(new AbortController().signal), driver, { recursive: true });
    writeFiles(path, {
      'wp-config.php': `<?php\n$table_prefix = 'wp_';\nrequire_once ABSPATH . 'wp-settings.php';\n`,
      'wp-content/db.php':
        readFileSync(`${driver}/db.copy`, 'utf8').replace('{SQLITE_IMPLEMENTATION_FOLDER_PATH}', driver) +
        `require '${phpFile('harness/sqlite-on-old-core.php')}';`,
    });
    symlinkSync(project.cwd, `${path}/wp-content/plugins/shelf`);
    await runPhp({ path, url }, { code: INSTALL, input: url, constants: { WP_INSTALLING: true } });
  });
  after(() => (process.env = environment));

  it('gets a twin with stand-ins, which is reset, and is left as it was', async () => {
    const was = database();
    const session = await sessionOn(project);
    try {
      const check = `
        lc_same( array( 'Studio site', 'Person 1' ), array( get_option( 'blogname' ), get_userdata( 1 )->display_name ), 'the site' );
        lc_same( 0, preg_match( '/Quillfeather|Ivo Marsh|knee hurts|ring me/i', file_get_contents( FQDB ) ), 'what is left in the file' );
        lc_same( '', (string) @file_get_contents( '${path}/wp-content/database/.ht.sqlite' ), 'their file' );
        lc_rows( 'SELECT email FROM wp_entries' );
        update_option( 'blogname', 'Changed' );`;
      await session.passes(check);
      assert.match(await session.passes(check), /"email": ?"\[REDACTED\]"/);
      const { reader } = session.ports.site;
      assert.match(await reader.schema(), /wp_entries/);
      assert.match(await reader.schema('entries'), /`message` text/);
      assert.match(await reader.query('SELECT email, message FROM wp_entries'), /\["\[REDACTED\]","Sample text \d+"\]/);
    } finally {
      await session.close();
    }
    assert.ok(database().equals(was));
  });

  it('can be set up for agents', async () => {
    const { ok } = machine();
    await ok(['site', 'setup', '--local', '--wp-path', path, '--runtime', 'claude-code']);
    assert.equal(JSON.parse(await ok(['site', 'status', '--wp-path', path, '--json'])).url, url);
  });
});
