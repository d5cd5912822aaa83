import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { realPathGate } from '../../server/src/gates/checks/real-path';
import { describeVerdict } from '../../server/src/record/verdict';
import { addFreeText, OWNERS } from './free-text-sample';
import { CHECK, CHECK_PATH, feature, pluginIn, sessionOn } from './twin-sample';
import { writeFiles } from '../support/repo';
import { itInFull, sample } from '../support/table';
import { startWordPress } from '../support/wordpress';

const PERSON = { name: 'Zoë Quillfeather', email: 'zoe@quillfeather.test', key: 'k3y-0f-the-crm-9921' };

/** A host plugin, with the ways in and out that a real one has. */
const HOST = `<?php
add_action( 'wp_ajax_note', function () {
	check_ajax_referer( 'note' );
	wp_mail( 'desk@example.test', 'Noted', $_POST['text'] );
	error_log( 'a note came' );
	wp_send_json( wp_remote_retrieve_body( wp_remote_post( 'https://crm.invalid/notes', array( 'body' => 'hello' ) ) ) );
} );
add_action( 'template_redirect', fn() => isset( $_GET['fatal'] ) ? no_such_function() : ( isset( $_GET['blank'] ) && exit ) );
add_action( 'admin_notices', fn() => print '<p id="who">' . get_option( 'contact' ) . '</p><p id="plain">Ask [REDACTED] at [REDACTED]</p><style>#who,#plain{position:fixed;top:200px;left:400px;margin:0;width:500px;background:#fff;outline:20px solid #fff;z-index:9}#plain{top:300px}</style>' );
add_action( 'admin_notices', fn() => isset( $_GET['far'] ) && print '<div style="height:9000px"></div><p id="lazy"><img loading="lazy" width="80" height="80" src="images/wordpress-logo.png"></p><div style="height:100px;overflow:auto"><div style="height:400px"></div><p id="inner">Inside</p></div><div style="height:600px"></div>' );
if ( isset( $_GET['mailer'] ) ) {
	require WPMU_PLUGIN_DIR . "/mailers/{$_GET['mailer']}.php";
	add_action( 'init', fn() => wp_send_json( wp_mail( 'Desk <desk@example.test>', 'Hi', 'There', "Cc: boss@example.test\\r\\nX-Kind: note" ) ) );
}
add_action( 'admin_init', fn() => ( isset( $_GET['always'] ) || isset( $_GET['once'] ) && add_option( 'greeted', 1 ) ) && wp_redirect( admin_url( 'profile.php' ) ) && exit );
set_error_handler( fn() => true );
add_action( 'job', fn() => update_option( 'job_ran', 1 ) );
`;

/** A mail plugin's own `wp_mail`, which answers with whom it would send to. */
const mailer = (asks) => `<?php function wp_mail( $to, $subject, $message, $headers = '', $attachments = array() ) {
	$mail = apply_filters( 'wp_mail', compact( 'to', 'subject', 'message', 'headers', 'attachments' ) );
	return ${asks ? "apply_filters( 'pre_wp_mail', null, $mail ) ??" : ''} array( $mail['to'], ...$mail['headers'] );
}`;

describe('checks on a twin', function () {
  this.timeout(600_000);
  let site, twin, project, crm, before_;
  const heard = [];
  const listen = async (name) => {
    const server = createServer((request, response) => response.end(String(heard.push(`${name} ${request.url}`))));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return Object.assign(server, { host: `127.0.0.1:${server.address().port}` });
  };

  before(async () => {
    crm = { allowed: await listen('allowed'), other: await listen('other') };
    site = await startWordPress();
    writeFiles(`${site.path}/wp-content`, {
      'mu-plugins/host.php': HOST,
      'mu-plugins/mailers/new.php': mailer(true),
      'mu-plugins/mailers/old.php': mailer(false),
      'uploads/2020/01/a.txt': 'a',
      'uploads/2020/02/b.txt': 'b',
    });
    await site.php(
      `wp_insert_user( array( 'user_login' => 'zq', 'user_pass' => 'x', 'user_email' => $input['email'], 'display_name' => $input['name'] ) );
      update_option( 'contact', "Ask {$input['name']} at {$input['email']}" );
      update_option( 'crm', array( 'live' => array( 'api_key_live' => $input['key'] ) ) );
      wp_schedule_single_event( time() - 60, 'job' );
      $wp_rewrite->set_permalink_structure( '/%postname%/' );
      flush_rewrite_rules( false );`,
      PERSON,
    );
    await site.sql(`
      SET NAMES utf8mb4;
      CREATE TABLE wp_loose (note TEXT, bytes BLOB, flag BIT(1), twice INT AS (LENGTH(note) * 2)) ENGINE=MyISAM CHARSET=utf8mb4;
      INSERT INTO wp_loose (note, bytes, flag) VALUES ('a😀', 0x00FFFE27, 1), (NULL, NULL, 0);
      CREATE TABLE wp_parent (id INT PRIMARY KEY AUTO_INCREMENT); INSERT INTO wp_parent VALUES (1), (2);
      CREATE TABLE wp_child (id INT PRIMARY KEY, parent INT, FOREIGN KEY (parent) REFERENCES wp_parent (id) ON DELETE CASCADE);
      INSERT INTO wp_child VALUES (1, 1), (2, 2); CREATE VIEW wp_seen AS SELECT id FROM wp_parent;
      CREATE FUNCTION one() RETURNS INT RETURN 1; CREATE VIEW wp_calling AS SELECT one() AS n;`);
    await addFreeText(site);
    site.configure({ CRM_SECRET_LIVE: 'k3y-1n-the-c0nf1g' });
    project = await pluginIn(site, {
      linked: true,
      settings: { allow_hosts: [crm.allowed.host], health: [`http://${crm.allowed.host}/health`] },
    });
    before_ = await site.dump();
    twin = await sessionOn(project);
    assert.match(
      (await twin.ports.site.open()).evidence,
      /a twin of .* plugins\/shelf from the checkout\. The health probe .* answered 200/,
    );
  });
  after(async () => {
    await twin?.close();
    await site?.stop();
    for (const server of Object.values(crm)) server.close();
  });

  it('starts each check from the same rows, tables, ids and files, whatever the last one did', async () => {
    const STATE = `
      foreach ( $wpdb->get_col( 'SHOW TABLES' ) as $table ) {
        $rows = array_map( 'serialize', $wpdb->get_results( "SELECT * FROM $table" ) );
        sort( $rows );
        echo 'state ', $table, ' ', md5( implode( $rows ) . $wpdb->get_var( "SHOW CREATE TABLE $table", 1 ) ), "\\n";
      }
      foreach ( glob( WP_CONTENT_DIR . '/{*,*/*,uploads/*/*/*}', GLOB_BRACE ) as $file ) echo 'state ', basename( $file ), is_file( $file ) ? md5_file( $file ) : '', "\\n";`;
    const stateIn = (output) => output.match(/^state .*/gm).sort();
    const first = await twin.passes(`${STATE}
      lc_same( array( 'a😀', '00FFFE27', '1' ), $wpdb->get_row( 'SELECT note, HEX(bytes), flag + 0 FROM wp_loose', ARRAY_N ), 'the copy' );
      wp_delete_post( 1, true ); lc_post(); lc_user(); update_option( 'blogname', 'Other' );
      $raw = new mysqli( 'localhost', DB_USER, DB_PASSWORD, DB_NAME );
      foreach ( array(
        'UPDATE wp_loose SET note = "b"', 'DELETE FROM wp_parent WHERE id = 1', 'UPDATE wp_terms SET term_id = 90', 'TRUNCATE wp_term_taxonomy',
        'ALTER TABLE wp_links ADD extra INT', '/* gone */ DROP TABLE wp_termmeta', 'CREATE TABLE wp_new (id INT)',
        'BEGIN', 'INSERT INTO wp_commentmeta (comment_id) VALUES (1)', 'ROLLBACK',
      ) as $sql ) lc_assert( $raw->query( $sql ), $sql );
      $uploads = WP_CONTENT_DIR . '/uploads/2020';
      file_put_contents( "$uploads/01/a.txt", 'z' ); unlink( "$uploads/02/b.txt" ); rmdir( "$uploads/02" ); touch( WP_PLUGIN_DIR . '/new.php' );`);
    // A table that was made again must be watched again.
    const second = await twin.passes(
      `${STATE} add_term_meta( 1, 'a', 'b' ); touch( WP_CONTENT_DIR . '/uploads/2020/02/c.txt' );`,
    );
    assert.deepEqual(stateIn(second), stateIn(first));
    assert.deepEqual(stateIn(await twin.passes(STATE)), stateIn(first));
  });

  it("keeps the user's database, files and server out of a check's reach", async () => {
    await twin.passes(`
      lc_assert( ! @stream_socket_client( 'unix://${site.socket}' ), 'no socket' );
      lc_assert( ! @file_get_contents( '${site.url}/readme.html' ), 'no server' );
      lc_assert( ! @file_put_contents( WPMU_PLUGIN_DIR . '/host.php', '' ), 'no write' );
      lc_same( array( 'information_schema', 'twin' ), array_values( array_diff( $wpdb->get_col( 'SHOW DATABASES' ), array( 'performance_schema' ) ) ), 'databases' );`);
    assert.equal(readFileSync(`${site.path}/wp-content/uploads/2020/01/a.txt`, 'utf8'), 'a');
  });

  itInFull('makes real requests, captures mail, holds cron, and lets out only allowed hosts', async () => {
    const output = await twin.passes(`
      $user = lc_user( 'editor' );
      lc_same( 200, lc_get( get_permalink( lc_post( array( 'post_name' => 'pretty' ) ) ) )->status, 'a pretty address' );
      lc_same( $user, lc_rest( 'GET', '/wp/v2/users/me', array(), array( 'user' => $user ) )->json['id'], 'signed in' );
      lc_same( 401, lc_rest( 'POST', '/wp/v2/posts', array( 'title' => 'x' ) )->status, 'a visitor' );
      lc_stub_http( 'https://crm.invalid/', 'thanks' );
      lc_same( 'thanks', lc_ajax( 'note', array( 'text' => 'Hi', '_wpnonce' => lc_nonce( 'note', $user ) ), array( 'user' => $user ) )->json, 'the answer' );
      lc_same( 'Hi', lc_mail()[0]['message'], 'the mail' );
      lc_same( 'hello', lc_outgoing()[0]['body'], 'what was sent' );
      lc_assert( in_array( 'a note came', lc_log() ), 'the log' );
      lc_same( false, get_option( 'job_ran' ), 'cron' );
      lc_assert( is_wp_error( wp_remote_post( 'http://${crm.other.host}/leads' ) ), 'refused' );
      lc_assert( wp_remote_post( 'http://${crm.allowed.host}/leads' ), 'allowed' );`);
    assert.match(output, /\[site\] Refused.*\/leads/);
    assert.match(output, /\[site\] Mail captured, to desk@example.test: Noted/);
    assert.deepEqual(heard, ['allowed /health', 'allowed /leads']);
  });

  it('captures the mail of a plugin that replaces wp_mail, and leaves it no real recipient', () =>
    twin.passes(`
      lc_same( true, lc_get( '/?mailer=new' )->json, 'stopped' );
      lc_same( array( 'captured@twin.test', 'X-Kind: note' ), lc_get( '/?mailer=old' )->json, 'turned aside' );
      $mail = array( 'to' => array( 'desk@example.test' ), 'cc' => array( 'boss@example.test' ), 'bcc' => array(), 'from' => '',
        'subject' => 'Hi', 'message' => 'There', 'headers' => array( 'X-Kind' => 'note' ), 'attachments' => array() );
      lc_same( array( $mail, $mail ), lc_mail(), 'the mail' );`));

  const endings = [
    ['a fatal', 'no_such_function();', /PHP fatal error: .*no_such_function/],
    ['a fatal in a request', "lc_get( '/?fatal' );", /PHP fatal error: .* in GET \/\?fatal/],
    ['an early exit', 'exit;', /exited before the end/],
    ['wp_die', "wp_die( 'No way' );", /`wp_die\(\)` ended the check: No way/],
  ];
  const warning = [
    'a warning from the new code',
    "lc_get( get_permalink( lc_post( array( 'post_content' => '[shelf]' ) ) ) );",
    /warning from the new code: Undefined variable \$typo \(inc\/hide-locked.php:3\)/,
    feature('$typo + 1;'),
  ];
  for (const [name, code, message, files] of [...sample(endings, 1), warning])
    it(`fails a check for ${name}, though it printed OK`, async () => {
      const { outcome, output } = await twin.check(
        `echo "seen\\nOK\\n"; ob_start( fn() => '' ); ${code} echo '';`,
        files,
      );
      assert.equal(outcome, 'failed', output);
      assert.match(output, message);
    });

  itInFull(
    "passes a check that ends with an exit of its own, and takes the engine's lines for no evidence",
    async () => {
      assert.equal(
        (await twin.check('if ( print do_shortcode( "[shelf]" ) ) { echo "\\nOK\\n"; exit( 0 ); } throw new Error();'))
          .outcome,
        'passed',
      );
      assert.equal((await twin.check('do_shortcode( "[shelf]" ); echo "OK\\n";')).outcome, 'bare');
    },
  );

  it('passes plain PHP that boots the site itself and ends in a helper of its own', async () => {
    const { outcome, output, bypasses } = await twin.check(
      `declare(strict_types=1);
      require_once '${site.path}/wp-load.php';
      require __DIR__ . '/done.php';
      $book = array( 'post_type' => 'book', 'post_status' => 'publish' );
      wp_insert_post( $book + array( 'post_title' => 'Atlas' ) );
      wp_insert_post( $book + array( 'post_title' => 'Diary', 'post_password' => 'x' ) );
      $page = wp_insert_post( array( 'post_status' => 'publish', 'post_content' => '[shelf]' ) );
      $html = wp_remote_retrieve_body( wp_remote_get( get_permalink( $page ), array( 'timeout' => 300 ) ) );
      assert( strpos( $html, 'book">Atlas' ) && ! strpos( $html, 'book">Diary' ) );
      echo 'books: ', substr_count( $html, 'class="book"' ), "\\n";
      done( $page );`,
      {
        '.lineclear/checks/locked/done.php':
          '<?php function done( $id ) { echo "OK\\n"; wp_delete_post( $id, true ); exit( 0 ); }',
      },
    );
    assert.deepEqual([outcome, bypasses], ['passed', []], output);
    assert.match(output, /books: 1\n.*\[site\] Path: GET .* → shelf_hide_locked/s);
  });

  itInFull("does not say whose a warning is where it knows no new lines, as in an agent's trial", async () => {
    const head = await twin.subject({ 'try.php': '<?php echo $typo;' });
    const checkout = await twin.ports.checkouts.open('head', head.head.commit);
    const { tail } = await checkout.run({
      command: ['try.php'],
      label: 'try',
      purpose: 'test',
      exercise: { check: 'try.php' },
    });
    assert.match(tail, /\[site\] PHP warning: Undefined variable \$typo/);
  });

  it('says so when a check calls the new listener as a plain function', async () => {
    assert.match(
      await twin.passes('shelf_hide_locked( array() );'),
      /\[site\] Path: none\. .* shelf_hide_locked \(inc\/hide-locked.php:2\) on `shelf_query_args`/,
    );
  });

  itInFull('sees each indirect way of firing a hook', async () => {
    const ways = [
      '$fire( $hook, array() );',
      'array_map( $fire, array( $hook ), array( array() ) );',
      'eval( "$fire( \\$hook, array() );" );',
      '$wp_filter[ $hook ]->$fire( array(), array( array() ) );',
      "current( $wp_filter[ $hook ]->callbacks[10] )['function']( array() );",
      "add_filter( 'the_title', $fire, 1, 2 ); add_filter( 'the_title', fn() => '', 2 ); wp_update_post( array( 'ID' => 1, 'post_title' => $hook ) ); add_filter( $hook, fn() => array(), 1 ); get_the_title( 1 );",
      "file_put_contents( $file = sys_get_temp_dir() . '/fire.php', \"<?php $fire( '$hook', array() );\" ); require $file;",
    ];
    const { bypasses, output } = await twin.check(
      `$fire = 'apply_' . 'filters'; $hook = 'shelf_query_args';\n${ways.join('\n')}`,
    );
    const places = bypasses.map((line) => /:(\d+)$/.exec(line)?.[1]).join(' ');
    assert.match(
      bypasses[0],
      /`shelf_query_args` was fired by the check itself at \.lineclear\/checks\/locked\/1\.php:3/,
    );
    assert.equal(places, '3 4 1 6 7 8 1', output + bypasses.join('\n'));
  });

  it('fails real-path for a hook that only the trace shows', async () => {
    const check = `<?php $fire = strrev( 'sretlif_ylppa' );
      lc_same( array( 'has_password' => false ), $fire( 'shelf_query_args', array() ), 'the query' ); echo "OK\\n";`;
    const verdict = await realPathGate(await twin.subject({ [CHECK_PATH]: check }));
    assert.deepEqual([verdict.outcome, verdict.mendedBy], ['failed', 'verify']);
    assert.match(describeVerdict(verdict), /fired by the check itself.*request the page with `lc_get`/);
  });

  it('fails real-path for a check that only loads the new code', async () => {
    const check = `<?php lc_same( true, function_exists( 'shelf_hide_locked' ), 'the function' ); echo "OK\\n";`;
    assert.match(
      describeVerdict(await realPathGate(await twin.subject({ [CHECK_PATH]: check }))),
      /runs none of the new code/,
    );
  });

  itInFull('sees the new code run in a request to the web server', async () => {
    const verdict = await realPathGate(await twin.subject({ [CHECK_PATH]: CHECK }));
    assert.deepEqual([verdict.outcome, verdict.disclosures], ['clear', undefined], describeVerdict(verdict));
  });

  it("holds a test to the twin, whether it boots the user's wp-load.php or a config of its own", async () => {
    const checkout = await twin.ports.checkouts.open('head', (await twin.subject()).head.commit);
    const test = async (code) =>
      (await checkout.run({ command: ['php', '-r', code], label: 'boot', purpose: 'test', exercise: {} })).tail;
    const configSize = `echo strlen( (string) @file_get_contents( '${site.path}/wp-config.php' ) );`;
    assert.equal(await test(configSize), '0', 'the config is closed to a suite that does not boot the site');
    const bootstrap = `${site.path}/wp-content/plugins/shelf/bootstrap.php`;
    writeFileSync(bootstrap, `<?php require '${site.path}/wp-load.php';`);
    assert.match(await twin.passes(`${configSize} echo " bytes\\n";`), /^0 bytes/m);
    assert.equal(
      await test(
        `require '${site.path}/wp-load.php'; add_option( 'x', 1 ); echo $wpdb->dbname, ' ', function_exists( 'shelf_hide_locked' );`,
      ),
      'twin 1',
    );
    rmSync(bootstrap);
    // As the test suite of WordPress does.
    const own = `foreach ( array( 'DB_HOST' => 'localhost', 'DB_NAME' => 'tests', 'DB_USER' => 'a', 'DB_PASSWORD' => 'b', 'WP_INSTALLING' => true ) as $name => $value ) define( $name, $value );
      define( 'ABSPATH', '${site.path}/' ); $table_prefix = 'wptests_'; require ABSPATH . 'wp-settings.php';
      echo $wpdb->query( 'CREATE TABLE wptests_a (id INT)' ), $wpdb->dbname;`;
    assert.equal(await test(own), '1twin');
  });

  it("masks the site's people and keys in evidence", async () => {
    const output = await twin.passes(`lc_rows( 'SELECT * FROM wp_users' );
      echo get_option( 'contact' ), json_encode( get_option( 'contact' ) ), urlencode( get_option( 'contact' ) ), ' ', get_option( 'crm' )['live']['api_key_live'], ' ', CRM_SECRET_LIVE, "\\n";`);
    assert.match(output, /Ask \[REDACTED\] at \[REDACTED\]/);
    assert.doesNotMatch(output, /quillfeather|k3y/i);
  });

  it('has stand-ins for all that people wrote or were sent, and for no other text', async () => {
    const output = await twin.passes(`
      $tables = array_diff( $wpdb->get_col( 'SHOW TABLES' ), array( 'wp_seen' ) );
      lc_same( array(), array_filter( $tables, fn( $table ) => preg_match( '/sister|surgery/i', serialize( $wpdb->get_results( "SELECT * FROM $table" ) ) ) ), 'tables with free text' );
      lc_same( array(), glob( WP_CONTENT_DIR . '/uploads/wc-logs/*' ), 'logs in the twin' );
      lc_same( '', @file_get_contents( '${site.path}/wp-content/debug.log' ) . @file_get_contents( '${site.path}/wp-content/uploads/wc-logs/a.log' ), 'logs of the site' );
      lc_rows( 'SELECT fields FROM wp_form_entries' );
      lc_assert( unserialize( $wpdb->get_var( 'SELECT job FROM wp_mail_queue' ) ), 'an object can still be read' );
      lc_same( array( 'Ask us what you like', 'A shelf is a board for books' ),
        $wpdb->get_row( 'SELECT MAX(form_name), text FROM wp_form_entries, wp_glossary_entries', ARRAY_N ), 'other text' );
      lc_assert( strpos( get_post( 1 )->post_content, 'This is your first post' ), "the owner's post" );
      lc_same( '${OWNERS}', get_posts( array( 'post_type' => 'wpcf7_contact_form', 'post_status' => 'any' ) )[0]->post_content, "the owner's form" );`);
    assert.match(output, /"value\\":\\"Sample text \d+.*s:\d+:\\"Sample text \d+.*Once a week/);
  });

  itInFull('photographs the editor with no welcome dialog, a lazy image, and what lies down a pane', async () => {
    const checkout = await twin.ports.checkouts.open('head', (await twin.subject()).head.commit);
    const taken = await twin.ports.site.takeScreenshots(checkout, [
      { screen: '/wp-admin/post.php?post=1&action=edit', selector: 'body:not(.modal-open) .edit-post-sidebar' },
      ...['#lazy', '#inner'].map((selector) => ({ screen: '/wp-admin/tools.php?far', selector })),
    ]);
    assert.deepEqual(
      taken.filter((picture) => !Buffer.isBuffer(picture)),
      [],
    );
  });

  itInFull('asks again for an admin screen that leads to another, and then refuses it', async () => {
    const checkout = await twin.ports.checkouts.open('head', (await twin.subject()).head.commit);
    const [once, always] = await twin.ports.site.takeScreenshots(checkout, [
      { screen: '/wp-admin/tools.php?once', selector: '.tools-php .wrap' },
      { screen: '/wp-admin/tools.php?always' },
    ]);
    assert.ok(Buffer.isBuffer(once), once);
    assert.equal(always, 'it leads to another screen, /wp-admin/profile.php');
  });

  itInFull('takes masked screenshots as an administrator, and refuses a login page, an error and a blank', async () => {
    const checkout = await twin.ports.checkouts.open('head', (await twin.subject()).head.commit);
    const screen = '/wp-admin/tools.php';
    const [masked, plain, ...refused] = await twin.ports.site.takeScreenshots(checkout, [
      { screen, selector: '#who' },
      { screen, selector: '#plain' },
      ...['/wp-login.php', '/wp-admin/admin.php?page=none', '/?fatal', '/?blank'].map((path) => ({ screen: path })),
    ]);
    assert.ok(Buffer.isBuffer(masked) && masked.equals(plain), String(masked).slice(0, 200));
    assert.match(
      refused.map((why) => (Buffer.isBuffer(why) ? 'a picture' : why)).join('\n'),
      /^it shows the login page\nit shows an error page.*\nPHP fatal error.*\n(the picture is blank|nothing visible.*)$/,
    );
  });

  it("has left the user's database as it was", async () => assert.equal(await site.dump(), before_));
});
