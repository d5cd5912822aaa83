import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import which from 'which';
import { phpLockVariable } from '../../server/src/adapters/exec/shell';
import { tempFolder } from '../support/repo';
import { pullRequestOf, turnsOf } from '../support/scripted';
import { itInFull } from '../support/table';
import { until } from '../support/until';
import { startWordPress } from '../support/wordpress';
import { CHECK, CHECK_PATH, page, pluginIn, SPEC } from './twin-sample';

/** As many suites do, it boots the site around the plugin, and writes to its database. */
const bootingTest = (loader) => `<?php
require_once ${loader};
class BootTest extends PHPUnit\\Framework\\TestCase {
	public function test_runs_the_checkout() {
		$this->assertTrue( add_option( 'left_by_a_test', 1 ) );
		$this->assertSame( dirname( __DIR__ ) . '/inc/table.php', ( new ReflectionFunction( 'shelf_table' ) )->getFileName() );
	}
}
`;

describe('a run on a twin, with a scripted agent', function () {
  this.timeout(900_000);
  let site, docs;
  before(async () => ([site, docs] = await Promise.all([startWordPress(), startWordPress()])));
  after(() => Promise.all([site?.stop(), docs?.stop()]));

  it('goes from request to pull request, with a screenshot in a real draft, and leaves the site as it was, through a kill -9 too', async () => {
    await docs.php(`
      add_role( 'drafter', 'Drafter', array_fill_keys( array( 'read', 'edit_pages', 'edit_posts', 'upload_files' ), true ) );
      wp_insert_user( array( 'user_login' => 'drafter', 'user_pass' => wp_generate_password(), 'role' => 'drafter' ) );`);
    await site.sql("UPDATE wp_users SET display_name = 'Zoe Quillfeather'");
    const password = await docs.password('drafter');
    const shot = '![The shelf](screenshot-after-1:/?name=library "click text=Atlas; #shelf")';
    const project = await pluginIn(site, {
      env: { LINECLEAR_DOCS_PASSWORD: password },
      config: { tests: 'phpunit tests', docs: { target: 'wordpress', url: docs.url, user: 'drafter' } },
      files: {
        '.lineclear/requests/locked.md': '# Leave locked books off the shelf\n\nZoe Quillfeather asks.\n',
        'tests/BootTest.php': bootingTest("dirname( __DIR__, 4 ) . '/wp-load.php'"),
      },
      script: {
        scope: [{ hears: ['[REDACTED] asks.'], say: SPEC }],
        verify: [
          {
            hears: ['lc_same(', 'lineclear-site PATH'],
            files: { [CHECK_PATH]: CHECK },
            // Twice, since the check wants a site with no books.
            sh: `lineclear-site ${CHECK_PATH}; lineclear-site ${CHECK_PATH}; test -z "$LINECLEAR_DOCS_PASSWORD"; test ! -s ${site.path}/wp-config.php`,
            say: 'Done.',
          },
        ],
        document: [
          { hears: ['screenshot-after-2:'], neverHears: [password], say: page('SCREENSHOT NEEDED') },
          { hears: ['is a placeholder'], say: page(shot) },
        ],
      },
    });
    const found = (pattern) => globSync(pattern, { cwd: project.home, followSymbolicLinks: false });
    const before = await site.dump();
    const running = project.cli(['run', 'locked']);
    await until(() => found('**/evidence/*-check-1-base.log').length > 0 || running.exitCode !== null, 600);
    assert.equal(found('**/twin-*/database/plans').length, 1);
    running.kill('SIGKILL');
    await until(() => found('**/twin-*/**').length === 0);
    assert.equal(await site.dump(), before);

    const { status, reason, record } = await project.json(['resume', 'locked-1']);

    assert.equal(status, 'pr_opened', reason);
    assert.equal(await site.dump(), before);
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'document', 'document', 'review']);
    assert.match(
      pullRequestOf(record),
      /Path: GET \/\?p=\d+ → .*shelf_table → `shelf_query_args` \(inc\/table.php:5\) → shelf_hide_locked/,
    );

    // The gate ran in two stages, and there is one draft and one upload.
    const made = await docs.sql(
      `SELECT post_type, post_status, post_content FROM wp_posts WHERE post_author = 2 AND post_type <> 'revision' ORDER BY ID`,
    );
    assert.deepEqual(
      made.split('\n').map((row) => row.split('\t', 2).join()),
      ['page,draft', 'attachment,inherit'],
    );
    const { ok, images, draft } = JSON.parse(readFileSync(join(record, 'delivery.json'), 'utf8'));
    assert.deepEqual([ok, draft.status, images.length], [true, 'draft', 1]);
    assert.ok(made.includes(`<img src="${images[0].url}"`));
    const committed = await execa('git', ['show', `lineclear/locked:${images[0].path}`], {
      cwd: project.cwd,
      encoding: 'buffer',
    });
    const served = Buffer.from(await (await fetch(images[0].url)).arrayBuffer());
    assert.ok(served.equals(committed.stdout) && served.includes('PNG'));
  });

  it('leaves preflight when it is detached, as the editor starts it, also where `php` is a shim that searches PATH', async () => {
    const shims = tempFolder('shims');
    writeFileSync(join(shims, 'php'), `#!/bin/bash\nPATH=\${PATH/'${shims}:'}\nexec php "$@"\n`, { mode: 0o755 });
    const project = await pluginIn(site, {
      env: { PATH: `${shims}:${process.env.PATH}` },
      config: { sandbox: false, static: ['php -l shelf.php'], budget: { stage_seconds: 120 } },
      script: { scope: [{ say: 'ESCALATE: Which books?\n\n1. All\n2. Some' }] },
    });
    await project.json(['run', 'locked', '--detach']);
    let run;
    await until(async () => (run = (await project.json(['runs', 'locked-1']))[0]).status !== 'running', 300);
    assert.deepEqual([run.status, run.reason], ['escalated', 'Which books?']);
  });

  it("starts every PHP with OPcache on, as Local has it, though OPcache's own lock folder cannot be written", async () => {
    const folder = tempFolder('local');
    const said = async ([program, ...args], env) => (await execa(program, args, { env, all: true, reject: false })).all;
    const withReadOnlyTemp = [
      'bwrap',
      '--dev-bind',
      '/',
      '/',
      '--bind',
      '/tmp',
      '/tmp',
      '--bind',
      folder,
      folder,
      '--remount-ro',
      '/tmp',
    ];
    const hello = [...withReadOnlyTemp, 'php', '-d', 'opcache.enable_cli=1', '-r', 'echo "hello";'];
    const file = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
    assert.match(await said(hello, { TMPDIR: folder }), /Unable to create.* lock file/);
    assert.equal(await said(hello, { TMPDIR: folder, ...phpLockVariable(file, {}) }), 'hello');

    // The sandbox of Linux has a /tmp of its own, so in a run /proc stands for the one that macOS keeps closed.
    const php = join(site.path, 'wp-content/local-php');
    const ini = `${php}.ini`;
    writeFileSync(ini, 'opcache.enable_cli=1\nopcache.lockfile_path=/proc\n');
    writeFileSync(php, `#!/bin/sh\nexec ${which.sync('php')} -c "\${0%/*}/local-php.ini" "$@"\n`, { mode: 0o755 });
    assert.match(await said([php, '-r', '1;']), /Unable to create.* lock file/);
    const project = await pluginIn(site, {
      settings: { php },
      config: { static: ['php -l shelf.php', "php -r 'exit( (int) ! opcache_get_status() );'"] },
      script: { scope: [{ say: 'ESCALATE: Which books?\n\n1. All\n2. Some' }] },
    });
    const { status, reason } = await project.run();
    assert.deepEqual([status, reason], ['escalated', 'Which books?']);
  });

  it("stops, and says why, when the site's PHP never answers", async () => {
    const php = join(tempFolder('stuck'), 'php');
    writeFileSync(php, '#!/bin/sh\nexec sleep 600\n', { mode: 0o755 });
    const project = await pluginIn(site, { settings: { php }, config: { budget: { stage_seconds: 2 } } });
    const { status, reason } = await project.run();
    assert.equal(status, 'blocked');
    assert.match(reason, /did not answer within 2 seconds/);
  });

  itInFull("masks the site's people in the first prompt after a resume, which has had no preflight", async () => {
    await site.sql("UPDATE wp_users SET display_name = 'Zoe Quillfeather'");
    const project = await pluginIn(site, {
      files: { '.lineclear/requests/locked.md': '# Leave locked books off the shelf\n\nZoe Quillfeather asks.\n' },
      script: { scope: [{ neverHears: ['Quillfeather'], say: 'ESCALATE: Which books?\n\n1. All\n2. Some' }] },
    });
    assert.equal((await project.run()).status, 'escalated');
    const { status, reason } = await project.json(['resume', 'locked-1', '--answer', 'All']);
    assert.deepEqual([status, reason], ['escalated', 'Which books?']);
  });
});
