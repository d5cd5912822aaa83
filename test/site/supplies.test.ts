import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseConfig } from '../../server/src/model/config';
import { cacheFolder } from '../../server/src/wordpress/supplies/cache';
import { coreRelease, pluginRelease } from '../../server/src/wordpress/supplies/wordpress-org';
import { siteChecks } from '../../server/src/wordpress/twin/diagnose';
import { discoverSite } from '../../server/src/wordpress/twin/discover';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { DEBIAN_CORE, startWordPressOrg, zipOf } from '../support/wordpress-org';

const { signal } = new AbortController();
const header = (...fields) =>
  `<?php\n/**\n${['Plugin Name: Shelf', ...fields].map((line) => ` * ${line}\n`).join('')} */`;
const configOf = (site, local) => parseConfig(`version: 1\ntests: none\nsite: ${site}`, local);

describe('downloads from wordpress.org', () => {
  let org, environment;
  beforeEach(async () => {
    org = await startWordPressOrg();
    org.releaseCore('6.8', { 'a.php': 'old' });
    org.releaseCore('6.8.1', { 'a.php': 'new' });
    org.releasePlugin('host', '1.9', { 'host.php': 'old' });
    org.releasePlugin('host', '1.10', { 'host.php': 'new' });
    environment = process.env;
    process.env = { ...environment, LINECLEAR_HOME: tempFolder('state'), LINECLEAR_WORDPRESS_ORG: org.url };
  });
  afterEach(() => {
    process.env = environment;
    org.stop();
  });

  it('gets each release once, and with no connection takes the newest that it has', async () => {
    const all = () =>
      Promise.all([
        coreRelease('6.8.0', signal),
        coreRelease('latest', signal),
        pluginRelease('host', '1.9', signal),
        pluginRelease('host', undefined, signal),
      ]);
    const folders = await all();
    assert.deepEqual(
      folders.map((folder) => basename(folder)),
      ['6.8', '6.8.1', '1.9', '1.10'],
    );
    assert.equal(readFileSync(`${folders[3]}/host.php`, 'utf8'), 'new');
    await all();
    assert.equal(org.asked.filter((address) => address.endsWith('.zip')).length, 4);
    org.stop();
    assert.deepEqual(await all(), folders);
    await assert.rejects(
      coreRelease('6.7', signal),
      /WordPress 6.7 is not in the cache, and 127.0.0.1:\d+ cannot be reached/,
    );
  });

  it('keeps nothing of a download that is wrong', async () => {
    org.answers.set('/release/wordpress-6.8.zip', zipOf('wordpress', { 'a.php': 'other' }));
    org.answers.set('/plugin/host.1.9.zip', zipOf('host', { 'host.php': 'old', 'more.php': '' }));
    org.answers.set('/plugin/host.1.10.zip', Buffer.from('<html>'));
    org.releaseCore('6.9', { '../../a.php': '' });
    await assert.rejects(coreRelease('6.8', signal), /does not match wordpress.org's checksum/);
    await assert.rejects(pluginRelease('host', '1.9', signal), /does not match wordpress.org's checksum/);
    await assert.rejects(pluginRelease('host', '1.10', signal), /not a whole zip file/);
    await assert.rejects(coreRelease('6.9', signal), /outside its folder/);
    await assert.rejects(pluginRelease('hots', undefined, signal), /wordpress.org has no plugin hots/);
    assert.deepEqual([...readdirSync(cacheFolder('core')), ...readdirSync(cacheFolder('plugins/host'))], []);
  });
});

describe('the site that init proposes', () => {
  const json = JSON.stringify;
  const cases = {
    nothing: [{}, { wordpress: 'latest' }],
    'the header': [
      {
        'shelf.php': `\uFEFF${header('requires at least: 6.4', 'Requires Plugins: woocommerce, jetpack')}`.replaceAll(
          '\n',
          '\r\n',
        ),
      },
      { wordpress: '6.4', plugins: ['woocommerce', 'jetpack'] },
    ],
    'the readme': [
      { 'README.txt': '=== Shelf ===\nRequires at least: 6.4\nTested up to: 7.0\n' },
      { wordpress: '7.0' },
    ],
    'wp-env, before the header': [
      {
        'shelf.php': header('Requires at least: 6.4', 'Requires Plugins: host'),
        'tools/helper/a.php': header(),
        '.wp-env.json': json({
          core: 'WordPress/WordPress#6.5',
          plugins: ['.', './tools/helper', 'https://downloads.wordpress.org/plugin/host.2.1.zip', 'someone/else'],
          env: { tests: { core: 'https://wordpress.org/wordpress-6.7.2.zip' } },
        }),
      },
      { wordpress: '6.7.2', plugins: ['./tools/helper', 'host@2.1'] },
    ],
    'a blueprint, less the plugin itself': [
      {
        'shelf.php': header('Text Domain: shelf'),
        '.wp-env.json': json({ core: null }),
        '.wordpress-org/blueprints/blueprint.json': json({
          preferredVersions: { wp: '6.6' },
          plugins: ['shelf', 'one'],
          steps: [
            null,
            { step: 'login' },
            { step: 'installPlugin', pluginData: { resource: 'wordpress.org/plugins', slug: 'two' } },
          ],
        }),
      },
      { wordpress: '6.6', plugins: ['one', 'two'] },
    ],
    'broken files': [{ '.wp-env.json': '[', 'blueprint.json': '3' }, { wordpress: 'latest' }],
  };
  for (const [name, [files, settings]] of Object.entries(cases)) {
    it(`comes from ${name}`, async () => {
      const folder = tempFolder('shelf');
      writeFiles(folder, { 'shelf.php': header(), ...files });
      assert.deepEqual((await discoverSite(folder, '')).settings, settings);
    });
  }
});

describe('the setting `site`', () => {
  it('is a twin from nothing or a site, and one machine may choose the other', () => {
    assert.equal(configOf('{ wordpress: 7.0 }').config.site.wordpress, '7.0');
    for (const [site, message] of Object.entries({
      '{ wordpress: latest, path: x }': /`site.path` is for a site of your own/,
      '{ wordpress: latest, mode: in-place }': /`site.mode` is for a site of your own/,
      '{ plugins: [a] }': /needs `wordpress`/,
      '{ path: x }': /`site.url` is missing/,
      '{ path: x, url: "http://a", plugins: [a] }': /`site.plugins` goes with `wordpress`/,
    }))
      assert.match(configOf(site).flaws[0].message, message);
    const { site } = configOf('{ wordpress: latest, plugins: [a] }', 'site: { path: x, url: "http://a" }').config;
    assert.deepEqual([site.wordpress, site.path], [undefined, 'x']);
  });
});

describe("doctor's look at the site", () => {
  const look = async (site, ...fields) =>
    siteChecks(makeRepo({ 'shelf.php': header(...fields) }).root, configOf(site).config)[0][1]();

  it('notices a WordPress or PHP that is too old, and a folder that is none', async () => {
    assert.match(
      await look('{ wordpress: 6.4 }', 'Requires at least: 6.4.0', 'Requires PHP: 7.4'),
      /a twin from nothing/,
    );
    await assert.rejects(
      look('{ wordpress: 6.3.9 }', 'Requires at least: 6.4'),
      /Shelf needs WordPress 6.4, and 6.3.9 is too old/,
    );
    await assert.rejects(look(`{ wordpress: ${DEBIAN_CORE} }`, 'Requires at least: 60.0'), /needs WordPress 60.0/);
    await assert.rejects(look('{ wordpress: latest }', 'Requires PHP: 80.1'), /needs PHP 80.1, .* `site.php`/);
    await assert.rejects(look('{ wordpress: ./core }'), /There is no WordPress in/);
    await assert.rejects(look('{ wordpress: latest, plugins: ./host }'), /There is no plugin in/);
  });

  for (const [tool, files] of Object.entries({
    DDEV: { '.ddev/config.yaml': 'type: wordpress\n' },
    'wp-env': { 'docker-compose.yml': 'services:\n  tests-mysql:\n' },
  })) {
    it(`names a site of ${tool}, as init does, and offers the twin from nothing`, async () => {
      const around = tempFolder('container');
      const [path, project] = [`${around}/web`, `${around}/web/wp-content/plugins/shelf`];
      writeFiles(around, {
        ...files,
        // A socket that nothing serves stands for the container's own name for its database.
        'web/wp-config.php': `<?php foreach ( array( 'NAME', 'USER', 'PASSWORD' ) as $part ) define( "DB_$part", 'db' );
          define( 'DB_HOST', 'localhost:${around}/none.sock' ); $table_prefix = 'wp_'; require ABSPATH . 'wp-settings.php';`,
        'web/wp-load.php': `<?php define( 'ABSPATH', '${DEBIAN_CORE}/' ); require __DIR__ . '/wp-config.php';`,
        'web/wp-content/plugins/shelf/shelf.php': header(),
      });
      await assert.rejects(
        look(`{ path: ${path}, url: "http://shop.test" }`),
        new RegExp(`is a site of ${tool},.*\`site: \\{ wordpress:`),
      );
      const { settings, summary } = await discoverSite(project, '');
      assert.deepEqual([settings, summary.includes(`your ${tool} site`)], [{ wordpress: 'latest' }, true]);
    });
  }
});
