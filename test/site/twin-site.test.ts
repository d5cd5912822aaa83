import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import which from 'which';
import { inspectSite, locateSite } from '../../server/src/wordpress/twin/inspect';
import { privateValues } from '../../server/src/wordpress/twin/private-values';
import { ensureSiteIsUp } from '../../server/src/wordpress/twin/start';
import { loadConfig } from '../../server/src/lint/project';
import { PROGRAM } from '../support/cli';
import { tempFolder, writeFiles } from '../support/repo';
import { scriptedProject, turnsOf } from '../support/scripted';
import { until } from '../support/until';
import { describeInFull, itInFull } from '../support/table';
import { startWordPress } from '../support/wordpress';
import { addFreeText } from './free-text-sample';
import { PLUGIN, pluginIn, sessionOn } from './twin-sample';

describe("the user's site", function () {
  this.timeout(600_000);
  let site;
  before(async () => (site = await startWordPress()));
  afterEach(() => site.configure());
  after(() => site?.stop());
  const { signal } = new AbortController();
  before(() => (process.env.LINECLEAR_HOME = tempFolder('state')));

  it('blocks a run on a wrong address, before any agent and with nothing changed', async () => {
    const project = await pluginIn(site, { settings: { url: `${site.url}/other`, start: 'touch started' } });
    const before = await site.dump();
    const { gate, exitCode, reason, record } = await project.run();
    assert.deepEqual([gate, exitCode, turnsOf(record)], ['preflight', 2, []]);
    assert.match(reason, /has the address http.*, and `site.url` says .*other/);
    assert.equal(await site.dump(), before);
    assert.ok(!existsSync(`${project.cwd}/started`));
    assert.match((await project.cli(['doctor'])).stdout, /FAIL {2}site: .* has the address/);
  });

  // Judged by their text: none of these addresses is asked.
  for (const [url, type, refusal] of [
    ['https://dev.local', 'production', /declares itself a production site/],
    ['https://shop.example.com', undefined, /its address is public/],
    ['https://shop.example.com', 'staging'],
    ['https://dev.local', undefined],
  ])
    it(`${refusal ? 'refuses' : 'takes'} ${url}, declared as ${type ?? 'nothing'}`, async () => {
      site.configure({ WP_HOME: url, WP_ENVIRONMENT_TYPE: type });
      const looking = inspectSite(locateSite('/', { path: site.path, url: `${url}/` }));
      if (refusal) await assert.rejects(looking, refusal);
      else assert.equal((await looking).home, url);
    });

  itInFull('is started by `start` when it is down, and waited for', async () => {
    const [folder, located] = [tempFolder(), locateSite('/', { path: site.path, url: site.url })];
    await site.stopWeb();
    await assert.rejects(
      ensureSiteIsUp(located, { start: 'echo no docker; exit 3' }, folder, signal),
      /exited with 3:\nno docker/,
    );
    const waking = ensureSiteIsUp(located, { start: 'touch asked' }, folder, signal);
    await until(() => existsSync(`${folder}/asked`));
    assert.equal(await Promise.race([waking, 'waiting']), 'waiting');
    await site.startWeb();
    assert.equal((await waking).started, true);
  });

  itInFull(
    "is started through Local, whose PHP and socket are found (a stand-in for Local's folders and API)",
    async () => {
      const settings = tempFolder('config');
      const local = `${settings}/Local`;
      const orders = [];
      const api = createServer(async (request, response) => {
        orders.push([request.headers.authorization, JSON.parse(await once(request, 'data')).variables.id]);
        mkdirSync(`${local}/run/abc/mysql`, { recursive: true });
        symlinkSync(site.socket, `${local}/run/abc/mysql/mysqld.sock`);
        response.end('{}');
      });
      await once(api.listen(0, '127.0.0.1'), 'listening');
      const services = { php: { name: 'php', version: '8.2.1' } };
      writeFiles(local, {
        'sites.json': JSON.stringify({ abc: { id: 'abc', path: site.root, domain: 'dev.local', services } }),
        'graphql-connection-info.json': JSON.stringify({
          url: `http://127.0.0.1:${api.address().port}`,
          authToken: 'dummy',
        }),
        // So that no server of the machine is tried.
        'run/abc/conf/php/php.ini': `mysqli.default_socket=${local}/none.sock\n`,
        'lightning-services/php-8.2.1+0/bin/linux/bin/.keep': '',
      });
      const php = `${local}/lightning-services/php-8.2.1+0/bin/linux/bin/php`;
      symlinkSync(which.sync('php'), php);
      site.configure({ DB_HOST: 'localhost' });
      process.env.XDG_CONFIG_HOME = settings;
      try {
        const located = locateSite('/', { path: site.path, url: site.url });
        const { facts } = await ensureSiteIsUp(located, {}, '/', signal);
        assert.deepEqual(
          [located.php[0], facts.database.socket, orders],
          [php, `${local}/run/abc/mysql/mysqld.sock`, [['Bearer dummy', 'abc']]],
        );
      } finally {
        delete process.env.XDG_CONFIG_HOME;
        api.close();
      }
    },
  );

  itInFull('is found by init, which keeps checks out of releases and adds php -l', async () => {
    const { cwd, cli, repo } = await pluginIn(site, {
      files: { '.lineclear/config.yml': null, '.distignore': '/tests', '.gitattributes': '*.png binary\r\n' },
    });
    await cli(['init', '--yes']);
    repo.commit();
    const { config } = await loadConfig(cwd);
    assert.deepEqual([config.site.path, config.site.url], ['../../..', site.url]);
    assert.equal(readFileSync(`${cwd}/.distignore`, 'utf8'), '/tests\n/.lineclear\n/.claude\n');
    assert.doesNotMatch(
      (await execa('sh', ['-c', 'git archive HEAD | tar t'], { cwd })).stdout,
      /\.lineclear|\.claude/,
    );
    await execa(config.static[0], { cwd, shell: true });
    repo.write({ 'inc/bad one.php': '<?php (' });
    await assert.rejects(execa(config.static[0], { cwd, shell: true }), /Parse error.*bad one\.php/);
    assert.match((await cli(['doctor'])).stdout, /ok {4}site: .* with plugins\/shelf from the checkout/);
  });

  it("has its people found in plugins' own tables, and little else", async () => {
    const tables = {
      'wp_list (name text, email text, status text, ip text, api_key text)': [
        ['Odalys', 'odalys@list.test', 'Double Optin', '203.0.113.9', 'k3y-0f-the-list'],
      ],
      'wp_entry_meta (meta_key text, meta_value text)': [
        ['1.3', 'Ysolde'],
        ['2', 'Write to ysolde@form.test.'],
        ['3', '+44 20 7946 0958'],
        ['4', 'Tam van Orrery'],
        ['5', 'Weekly'],
        ['6.1', '12 Orchard Lane'],
      ],
      'wp_entries (fields text)': [
        [JSON.stringify([{ name: 'Email', value: 'bram@form.test' }, { value: 'Bram Ödegaard' }])],
        ['a:2:{s:9:"your-name";s:4:"wren";s:14:"show_last_name";s:6:"inline";}'],
      ],
      'wp_rates (name text, image text)': [['Standard Rate', 'logo@2x.png']],
    };
    for (const [shape, rows] of Object.entries(tables)) {
      const values = rows.map((row) => `('${row.join("','")}')`);
      await site.sql(`CREATE TABLE ${shape} CHARSET utf8mb4`);
      await site.sql(`INSERT INTO ${shape.split(' ')[0]} VALUES ${values}`);
    }
    await site.sql(
      "INSERT INTO wp_postmeta (post_id, meta_key, meta_value) VALUES (1, '_from_name', 'Ines Parr'), (1, '_access_token', 't0ken-of-a-post')",
    );
    await site.php(`
      update_option( 'accounts', array( 'sites' => array( (object) array( 'secret_key' => 'k3y-1n-an-0bject', 'email' => 'holder@licence.test' ) ) ) );
      set_transient( 'crm_access_token', 't0ken-1n-a-cache' );
      set_transient( 'crm_fields', array( 'key' => 'FirstName' ) );`);
    const located = { ...locateSite(site.path, { path: site.path }), url: site.url };
    const found = await privateValues(located, await inspectSite(located));
    for (const shape of Object.keys(tables)) await site.sql(`DROP TABLE ${shape.split(' ')[0]}`);

    const hidden = `Odalys, odalys@list.test, 203.0.113.9, k3y-0f-the-list, Ysolde, ysolde@form.test, +44 20 7946 0958,
      Tam van Orrery, bram@form.test, Bram Ödegaard, wren, Ines Parr, t0ken-of-a-post, 12 Orchard Lane,
      k3y-1n-an-0bject, holder@licence.test, t0ken-1n-a-cache`.split(/,\s+/);
    for (const value of hidden) assert.ok(found.includes(value), value);
    for (const value of ['Double Optin', 'Weekly', 'Email', 'inline', 'Standard Rate', 'logo@2x.png', 'FirstName'])
      assert.ok(!found.includes(value), value);
  });

  itInFull('is read through `lineclear mcp`, redacted, and cannot be written', async () => {
    const { cwd, home } = await pluginIn(site);
    await site.php(`update_option( 'crm_secret', 'k3y-0f-the-crm-9921' );
      wp_insert_user( array( 'user_login' => 'zquill', 'user_pass' => 'x', 'user_email' => 'zoe@quill.test', 'display_name' => 'Zoe Quill' ) );`);
    await site.sql(
      `CREATE TABLE wp_leads (email text, message text); INSERT INTO wp_leads VALUES ('zoe@quill.test', 'My sister lives next door to you')`,
    );
    const before = await site.dump();
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [PROGRAM, 'mcp'], cwd, env: { HOME: home } }),
    );
    const call = async (name, input) => {
      const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: 120_000 });
      return (isError ? 'refused: ' : '') + content[0].text;
    };
    try {
      assert.match(
        await call('search', { command: 'grep -rn apply_filters inc/' }),
        /^`grep -rn apply_filters inc\/` → 1 hit\ninc\/table.php:5/,
      );
      assert.match(await call('search', { command: 'grep -rn x gone/' }), /^refused: That search proves nothing/);
      assert.match(await call('schema', {}), /wp_posts: about/);
      assert.match(await call('schema', { table: 'posts' }), /`post_password` varchar/);
      assert.equal(
        await call('query', { sql: "SELECT COUNT(*) AS n, MAX(post_title) t FROM wp_posts WHERE post_type = 'post';" }),
        '["n","t"]\n["1","Hello world!"]',
      );
      const rows = await call('query', {
        sql: "SELECT u.*, option_value AS v FROM wp_users u, wp_options WHERE option_name = 'crm_secret'",
      });
      assert.match(rows, /REDACTED/);
      assert.doesNotMatch(rows, /quill|k3y|\$P\$/i);
      assert.match(
        await call('query', { sql: 'SELECT message AS m FROM wp_leads l' }),
        /^\["m"]\n\["Sample text \d+"]$/,
      );
      for (const sql of [
        'DELETE FROM wp_posts',
        'SELECT 1; DELETE FROM wp_posts',
        'WITH a AS (SELECT 1) DELETE FROM wp_posts',
        'SELECT HEX(user_email) FROM wp_users',
        'SELECT User FROM `mysql`.user',
        `SELECT 1 INTO OUTFILE '${home}/out'`,
      ])
        assert.match(await call('query', { sql }), /^refused: /, sql);
    } finally {
      await client.close();
    }
    assert.equal(await site.dump(), before);
  });

  itInFull('gives no check the wizard of a plugin that was turned on in the twin', async () => {
    const wizard = `register_activation_hook( __FILE__, fn() => add_option( 'greet', 1 ) );
      add_action( 'admin_init', fn() => delete_option( 'greet' ) && wp_redirect( admin_url() ) && exit );`;
    const project = await pluginIn(site, { files: { 'shelf.php': PLUGIN['shelf.php'] + wizard } });
    await site.sql("UPDATE wp_options SET option_value = 'a:0:{}' WHERE option_name = 'active_plugins'");
    const twin = await sessionOn(project);
    await twin
      .passes(
        `lc_same( array( true, false ), array( function_exists( 'shelf_table' ), get_option( 'greet' ) ), 'on, and past its wizard' );`,
      )
      .finally(() => twin.close());
  });

  describe('in place', () => {
    const options = () => site.sql('SELECT * FROM wp_options; SELECT * FROM wp_users; SELECT * FROM wp_usermeta');
    const CHANGES = `update_option( 'blogname', 'Changed' ); add_option( 'made', 1 ); delete_option( 'blogdescription' ); lc_user();`;

    itInFull('takes one run at a time, puts options back, and reports other tables', async () => {
      const project = await pluginIn(site, { settings: { mode: 'in-place' } });
      const before = await options();
      const [first, second] = [await sessionOn(project), await sessionOn(project)];
      try {
        const output = await first.passes(`${CHANGES}
          $wpdb->query( "UPDATE $wpdb->options SET autoload = 'no' WHERE option_id < 9" );
          $wpdb->insert( $wpdb->links, array( 'link_notes' => '' ) );
          lc_assert( function_exists( 'shelf_hide_locked' ) && strpos( lc_get( '/' )->body, 'Changed' ), 'the checkout, on the real rows' );`);
        assert.equal(await options(), before);
        assert.match(output, /\[site\] Tables changed, and not put back: wp_links\n/);
        assert.match(first.ports.site.disclose().join(), /not put back: wp_links\./);
        await assert.rejects(second.ports.site.open(), /one at a time/);
      } finally {
        await second.close();
        await first.close();
      }
      assert.equal((await project.cli(['site', 'restore'])).stdout, 'Nothing is pending.');
    });

    it('keeps a setting that a person saves during a round, and names it', async () => {
      const twin = await sessionOn(await pluginIn(site, { settings: { mode: 'in-place' } }));
      const valueOf = (name) => site.sql(`SELECT option_value FROM wp_options WHERE option_name = '${name}'`);
      try {
        const round = twin.passes(`add_option( 'made', 1 );
          while ( ! $wpdb->get_var( "SELECT 1 FROM $wpdb->options WHERE option_name = 'saved'" ) ) usleep( 50000 );`);
        await Promise.race([round, until(async () => (await valueOf('made')) === '1', 400)]);
        await site.sql("INSERT INTO wp_options (option_name, option_value) VALUES ('saved', 'mine')");
        assert.match(await round, /not put back: wp_options \(saved\)\n/);
        assert.deepEqual([await valueOf('made'), await valueOf('saved')], ['', 'mine']);
      } finally {
        await twin.close();
        await site.sql("DELETE FROM wp_options WHERE option_name = 'saved'");
      }
    });

    it("removes a fixture with its revisions and categories, and never a post or user of the site's own", async () => {
      const twin = await sessionOn(await pluginIn(site, { settings: { mode: 'in-place' } }));
      const rows = () =>
        site.sql('CHECKSUM TABLE wp_posts, wp_postmeta, wp_term_relationships, wp_term_taxonomy, wp_users');
      const before = await rows();
      try {
        const { output } = await twin.check(`
          lc_post( array( 'ID' => lc_post(), 'post_content' => 'Revised' ) );
          lc_post( array( 'ID' => 2 ) );`);
        assert.match(output, /FAIL: `lc_post` would overwrite the site's own post 2/);
        assert.equal(await rows(), before, output);
        // As a feature that copies meta would.
        await twin.passes("add_post_meta( 2, '_lineclear_fixture', 1 ); add_user_meta( 1, '_lineclear_fixture', 1 );");
        assert.equal(
          await site.sql('SELECT ID FROM wp_posts WHERE ID = 2; SELECT ID FROM wp_users WHERE ID = 1'),
          '2\n1',
        );
      } finally {
        await twin.close();
      }
    });

    it('refuses after a round that died, until a person restores what that touched', async () => {
      const project = await pluginIn(site, { settings: { mode: 'in-place' } });
      const before = await options();
      project.commit(`<?php ${CHANGES} sleep( 600 );`);
      const proving = project.cli(['prove', '--base', 'main']);
      await until(async () => (await options()).includes('samplesubscriber') || proving.exitCode !== null, 400);
      proving.kill('SIGKILL');
      await until(() => globSync('checkouts/*/*/twin-*', { cwd: project.home, onlyDirectories: true }).length === 0);
      project.repo.git('checkout', '-q', 'main');
      await site.sql("INSERT INTO wp_options (option_name, option_value) VALUES ('the_users_own', 1)");

      const { gate, exitCode, reason } = await project.run();
      assert.deepEqual([gate, exitCode], ['preflight', 2]);
      assert.match(reason, /Run `lineclear site restore`/);
      assert.match(await options(), /Changed/);
      assert.equal((await project.cli(['site', 'restore'], { env: { LINECLEAR_STAGE: 'verify' } })).exitCode, 2);

      assert.match(
        (await project.cli(['site', 'restore'])).stdout,
        /Restored these options: .*blogname.*\n.*left: the_users_own\./,
      );
      assert.equal((await options()).replace(/\d+\tthe_users_own.*\n/, ''), before);
      await project.cli(['site', 'restore', '--all']);
      assert.equal(await options(), before);
      assert.match((await project.cli(['doctor'])).stdout, /ok {4}site: .*used in place/);
    });
  });
});

describe('free text on a site that is used in place', function () {
  this.timeout(600_000);
  let site, twin, project;
  before(async () => {
    site = await startWordPress();
    await addFreeText(site);
    // The same words twice, in the same place: as a visitor wrote them, cut short, and as they must be shown.
    const notice = `<?php add_action( 'admin_notices', fn() => print '<p id="said" style="position:fixed;top:200px;left:400px;width:500px;z-index:9;background:#fff;outline:20px solid #fff">' . ( isset( $_GET['plain'] ) ? '[REDACTED]' : wp_trim_words( get_comment( 2 )->comment_content, 5, '' ) ) . '</p>' );`;
    writeFiles(site.path, { 'wp-content/mu-plugins/host.php': notice });
    project = await pluginIn(site, { settings: { mode: 'in-place' } });
    twin = await sessionOn(project);
  });
  after(async () => {
    await twin?.close();
    await site?.stop();
  });

  it('is masked in evidence, also cut short or escaped, and a fixture is not', async () => {
    const output = await twin.passes(`
      foreach ( array( 'comment_content FROM wp_comments', '* FROM wp_wpml_mails', '* FROM wp_bp_messages', 'post_title, post_content, post_excerpt FROM wp_posts' ) as $query ) lc_rows( "SELECT $query" );
      foreach ( get_comments() as $comment ) echo wptexturize( wp_trim_words( $comment->comment_content, 4 ) ), "\\n", json_encode( $comment->comment_content ), "\\n", rawurlencode( wp_trim_words( $comment->comment_content, 4 ) ), "\\n";
      echo get_post( lc_post( array( 'post_content' => 'A fixture keeps all of its words' ) ) )->post_content, "\\n";`);
    assert.doesNotMatch(output, /sister|surgery|сестра|\\u0441\\u0435|姉/i);
    assert.match(output, /A fixture keeps all of its words/);
  });

  it('is masked in a screenshot', async () => {
    const checkout = await twin.ports.checkouts.open('head', (await twin.subject()).head.commit);
    const screens = ['/wp-admin/tools.php', '/wp-admin/tools.php?plain'];
    const [said, plain] = await twin.ports.site.takeScreenshots(
      checkout,
      screens.map((screen) => ({ screen, selector: '#said' })),
    );
    assert.ok(Buffer.isBuffer(said) && said.equals(plain), String(said).slice(0, 200));
  });

  it('has stand-ins in the answer to any query', async () => {
    for (const sql of [
      'SELECT comment_content FROM wp_comments',
      'SELECT MAX(message) FROM wp_wpml_mails',
      'SELECT * FROM (SELECT post_content AS a, post_name FROM wp_posts) AS t',
      "SELECT 'a' UNION SELECT meta_value FROM wp_postmeta UNION SELECT IFNULL(fields, '') FROM wp_form_entries",
    ]) {
      const answer = await twin.ports.site.reader.query(sql);
      assert.match(answer, /Sample text/, sql);
      assert.doesNotMatch(answer, /sister|surgery|сестра/i, sql);
    }
  });
});

describeInFull('a network', function () {
  this.timeout(600_000);
  let site, twin;
  before(async () => {
    site = await startWordPress({ multisite: true });
    await site.php(`remove_all_filters( 'wp_normalize_site_data' ); // It would drop the colon before the port.
      wpmu_create_blog( DOMAIN_CURRENT_SITE, '/shop/', 'The shop', 1 );`);
  });
  afterEach(() => twin?.close());
  after(() => site?.stop());

  it("gets a twin of all its sites, with no sandbox too, and the user's plugin turned on only there", async () => {
    const project = await pluginIn(site, { config: { sandbox: false }, settings: { url: `${site.url}/shop` } });
    writeFiles(site.path, { 'wp-content/mu-plugins/host.php': '<?php' });
    await site.php("update_site_option( 'crm_licence_key', 'k3y-0f-the-netw0rk' );");
    const before = await site.dump();
    twin = await sessionOn(project);
    const check = `
      lc_same( array( 2, 2 ), array( get_current_blog_id(), get_sites( array( 'count' => true ) ) ), 'this site, of all' );
      lc_assert( strpos( lc_get( get_permalink( lc_post( array( 'post_content' => '[shelf]' ) ) ) )->body, '<ul id="shelf">' ), 'the plugin' );
      lc_same( 'Sample site', lc_get( get_home_url( 1, '/?rest_route=/' ) )->json['name'], 'the main site' );
      $admin = array( 'user' => lc_user( 'administrator' ) );
      lc_same( array( 200, 200 ), array( lc_get( admin_url( 'tools.php' ), $admin )->status, lc_get( network_admin_url( 'sites.php' ), $admin )->status ), 'admin' );
      lc_same( 3, wpmu_create_blog( DOMAIN_CURRENT_SITE, '/new/', 'New', 1 ), 'a new site' );
      lc_same( 'New', lc_get( get_home_url( 3, '/?rest_route=/' ) )->json['name'], 'its name' );
      lc_assert( getenv( 'http_proxy' ) && curl_exec( $own = curl_init( 'http://crm.invalid/leads' ) ) && 403 === curl_getinfo( $own, CURLINFO_HTTP_CODE ), 'its own client is refused' );
      file_put_contents( WPMU_PLUGIN_DIR . '/host.php', '<?php exit;' );`;
    assert.match(
      await twin.passes(`${check} echo 'It is ', get_site_option( 'crm_licence_key' ), "\\n";`),
      /It is \[REDACTED\]/,
    );
    assert.match(await twin.passes(check), /Refused.*crm.invalid\/leads/);
    const code = `require '${site.path}/wp-load.php'; add_option( 'x', 1 ); echo $wpdb->dbname, get_current_blog_id();`;
    const checkout = await twin.ports.checkouts.open('head', (await twin.subject()).head.commit);
    assert.equal(
      (await checkout.run({ command: ['php', '-r', code], label: 'boot', purpose: 'test', exercise: {} })).tail,
      'twin2',
    );
    assert.equal(await site.dump(), before);
    assert.equal(readFileSync(`${site.path}/wp-content/mu-plugins/host.php`, 'utf8'), '<?php');
  });

  it('of subdomains gets one too, with a theme from outside the site, under a path with a space', async () => {
    await site.sql("UPDATE wp_blogs SET domain = 'shop.dev.test', path = '/' WHERE blog_id = 2");
    site.configure({ SUBDOMAIN_INSTALL: true });
    const files = { 'style.css': '/* Theme Name: Plain */', 'index.php': '<?php echo "Plain theme";' };
    const project = scriptedProject({ files, config: { sandbox: true, site: { path: site.path, url: site.url } } });
    twin = await sessionOn({ ...project, home: tempFolder('Application Support') });
    await twin.passes(`
      lc_same( 'Plain theme', lc_get( '/' )->body, 'the theme' );
      lc_same( 'The shop', lc_get( get_home_url( 2, '/?rest_route=/' ) )->json['name'], get_home_url( 2 ) );
      lc_assert( wp_mail( 'a@example.test', 'Hi', 'There' ), 'mail' );`);
  });
});
