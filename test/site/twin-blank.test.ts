import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { FILES } from '../support/sample';
import { pullRequestOf } from '../support/scripted';
import { itInFull } from '../support/table';
import { DEBIAN_CORE, debianCoreFiles, OFFLINE_NPM, startWordPressOrg } from '../support/wordpress-org';
import { plugin } from './setup-support';
import { blankProject, HONEST, sessionOn } from './twin-sample';

/** No registry of CI's has WordPress's test library. This one finds its config, the polyfills and a database in the same ways. */
const LIBRARY = {
  'includes/bootstrap.php': `<?php
require dirname( __DIR__, 3 ) . '/wp-tests-config.php';
require WP_TESTS_PHPUNIT_POLYFILLS_PATH . '/phpunitpolyfills-autoload.php';
global $wpdb, $wp_rewrite, $shortcode_tags, $wp;
system( WP_PHP_BINARY . ' ' . escapeshellarg( __DIR__ . '/install.php' ) );
$_SERVER['HTTP_HOST'] = WP_TESTS_DOMAIN;
require ABSPATH . 'wp-settings.php';
abstract class WP_UnitTestCase extends Polyfilled_TestCase {}
`,
  'includes/install.php': `<?php
require dirname( __DIR__, 3 ) . '/wp-tests-config.php';
define( 'WP_INSTALLING', true );
$_SERVER['HTTP_HOST'] = WP_TESTS_DOMAIN;
require ABSPATH . 'wp-settings.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install( WP_TESTS_TITLE, 'admin', WP_TESTS_EMAIL, true, '', 'password' );
`,
};
const POLYFILLS = {
  'phpunitpolyfills-autoload.php': '<?php abstract class Polyfilled_TestCase extends PHPUnit\\Framework\\TestCase {}',
};

const SUITE = {
  ...Object.fromEntries(Object.keys(FILES).map((path) => [path, null])),
  '.wp-env.json': JSON.stringify({
    plugins: ['.', 'https://downloads.wordpress.org/plugin/host.zip'],
    env: { tests: { config: { SHELF_SIZE: 3 } } },
  }),
  'phpunit.xml.dist': `<phpunit bootstrap="tests/bootstrap.php"><testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites></phpunit>`,
  'tests/bootstrap.php': `<?php
$GLOBALS['wp_filter']['muplugins_loaded'][10][] = array( 'function' => fn() => require dirname( __DIR__ ) . '/shelf.php', 'accepted_args' => 0 );
require ( getenv( 'WP_TESTS_DIR' ) ?: '/tmp/wordpress-tests-lib' ) . '/includes/bootstrap.php';
`,
  'tests/ShelfTest.php': `<?php
class ShelfTest extends WP_UnitTestCase {
	public function test_lists_a_book() {
		wp_insert_post( array( 'post_type' => 'book', 'post_title' => 'Atlas', 'post_status' => 'publish' ) );
		$this->assertSame( '<ul id="shelf"><li class="book">Atlas</li></ul>', do_shortcode( '[shelf]' ) );
		$this->assertSame( 3, SHELF_SIZE );
	}
}
`,
};

/** A HOME in which git finds these files, under these tags, in place of GitHub's repositories. */
function homeWith(repositories) {
  const HOME = tempFolder('home');
  const rules = Object.entries(repositories).map(([name, [files, ...tags]]) => {
    const { root, git } = makeRepo(files);
    for (const tag of tags) git('tag', tag);
    return `[url "file://${root}"]\ninsteadOf = https://github.com/${name}\n`;
  });
  writeFiles(HOME, { '.gitconfig': rules.join('') });
  return HOME;
}

describe('a twin from nothing', function () {
  this.timeout(900_000);

  it("takes a plugin from init's proposal to a pull request, on SQLite, with its own suite", async () => {
    const org = await startWordPressOrg();
    org.releaseCore('6.1', debianCoreFiles());
    org.releasePlugin('host', '2.0', { 'host.php': plugin('Host', 'function host_is_on() {}') });
    const HOME = homeWith({
      'wp-phpunit/wp-phpunit': [LIBRARY, '5.9.0', '6.1.0', '60.0.0'],
      'Yoast/PHPUnit-Polyfills': [POLYFILLS, '1.1.4'],
    });
    const env = { ...OFFLINE_NPM, HOME, LINECLEAR_WORDPRESS_ORG: org.url };
    const sh = `lineclear-site phpunit | grep 'OK (1 test' && echo '<?php host_is_on();' >$TMPDIR/a.php && lineclear-site $TMPDIR/a.php`;
    const script = { implement: [{ ...HONEST.implement[0], sh }] };
    const project = blankProject(undefined, { files: SUITE, script });
    try {
      const { site, tests } = await project.cli(['init', '--detect']).then(({ stdout }) => JSON.parse(stdout));
      assert.deepEqual([site.settings, tests], [{ wordpress: 'latest', plugins: ['host'] }, 'phpunit']);
      const config = parse(readFileSync(`${project.cwd}/.lineclear/config.yml`, 'utf8'));
      project.repo.commit({
        '.lineclear/config.yml': stringify({ ...config, tests, site: { ...site.settings, database: 'sqlite' } }),
      });
      const result = await project.json(['run', 'locked'], { env });
      assert.equal(result.status, 'pr_opened', JSON.stringify(result));
      assert.match(pullRequestOf(result.record), /1 test passed/);
      assert.deepEqual(readdirSync(`${project.home}/wordpress/test-library`), ['6.1.0']);
    } finally {
      org.stop();
    }
  });

  it("keeps a plugin's writes from the user's core, with no sandbox too", async () => {
    const core = tempFolder('core');
    writeFiles(core, debianCoreFiles());
    const twin = await sessionOn(blankProject({ wordpress: core }, { config: { sandbox: false } }));
    try {
      const check = `
        lc_assert( ! file_exists( ABSPATH . 'wp-admin/made.txt' ), 'it starts clean' );
        lc_same( 200, lc_get( admin_url( 'tools.php' ), array( 'user' => lc_user( 'administrator' ) ) )->status, 'admin' );
        lc_assert( touch( ABSPATH . 'wp-admin/made.txt' ) && unlink( ABSPATH . 'wp-includes/rss.php' ), 'it writes' );`;
      await twin.passes(check);
      await twin.passes(check);
      assert.deepEqual(
        ['wp-admin/made.txt', 'wp-includes/rss.php'].map((path) => existsSync(`${core}/${path}`)),
        [false, true],
      );
    } finally {
      await twin.close();
    }
  });

  it('takes only core and the bundled themes from a folder, and is reset, on MariaDB', async () => {
    const core = tempFolder('core');
    for (const name of readdirSync(DEBIAN_CORE).filter((entry) => !/^wp-(content|config\.php)/.test(entry)))
      symlinkSync(`${DEBIAN_CORE}/${name}`, `${core}/${name}`);
    writeFiles(core, {
      'wp-config.php': '<?php exit( "their password" );',
      'wp-content/plugins/theirs/theirs.php': plugin('Theirs'),
      'wp-content/themes/house/style.css': '/* Theme Name: House */',
      'wp-content/uploads/a.txt': 'their upload',
    });
    symlinkSync(`${DEBIAN_CORE}/wp-content/themes/twentytwentythree`, `${core}/wp-content/themes/twentytwentythree`);
    const files = { 'tools/helper/helper.php': plugin('Helper') };
    const session = await sessionOn(blankProject({ wordpress: core, plugins: ['./tools/helper'] }, { files }));
    try {
      assert.match(
        (await session.ports.site.open()).evidence,
        /a new site \(WordPress [\d.]+, PHP [\d.]+, MySQL, helper\)/,
      );
      const check = `
        require_once ABSPATH . 'wp-admin/includes/plugin.php';
        require_once ABSPATH . 'wp-admin/includes/file.php';
        lc_same( array( 'Helper', 'Shelf' ), array_column( get_plugins(), 'Name' ), 'plugins' );
        lc_same( array_keys( get_plugins() ), get_option( 'active_plugins' ), 'active' );
        lc_same( array( 'twentytwentythree' ), array_keys( wp_get_themes() ), 'themes' );
        lc_same( '', @file_get_contents( '${core}/wp-config.php' ) . @file_get_contents( '${core}/wp-content/uploads/a.txt' ), 'theirs' );
        lc_assert( add_option( 'left', 1 ), 'a first option' );
        lc_assert( ! file_exists( ABSPATH . 'llms.txt' ) && WP_Filesystem() && $wp_filesystem->put_contents( ABSPATH . 'llms.txt', 'made' ), 'a first file in the root' );
        lc_same( 'made', lc_get( '/llms.txt' )->body, 'that file, served' );
        lc_assert( unlink( ABSPATH . 'xmlrpc.php' ) && ! @touch( ABSPATH . 'wp-admin/made' ), "the root is the twin's own, and core is not" );
        lc_same( 200, lc_get( admin_url( 'tools.php' ), array( 'user' => 1 ) )->status, 'wp-admin' );`;
      await session.passes(check);
      await session.passes(check);
      assert.deepEqual([existsSync(`${core}/llms.txt`), existsSync(`${core}/xmlrpc.php`)], [false, true]);
    } finally {
      await session.close();
    }
  });

  itInFull('runs a child theme, with its parent from a folder', async () => {
    const parent = `${tempFolder('themes')}/house`;
    writeFiles(parent, {
      'style.css': '/* Theme Name: House */',
      'index.php': '<?php echo get_stylesheet(), " in ", get_template();',
    });
    const files = {
      'shelf.php': null,
      'style.css': '/*\nTheme Name: Porch\nTemplate: house\n*/',
      'functions.php': '<?php',
    };
    const session = await sessionOn(blankProject({ wordpress: DEBIAN_CORE, plugins: [parent] }, { files }));
    try {
      assert.match(await session.passes("echo lc_get( '/' )->body;", { 'shelf.php': null }), /shelf\S* in house/);
    } finally {
      await session.close();
    }
  });
});
