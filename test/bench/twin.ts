// The twin's start, and its reset after a small check, as the site grows. LINECLEAR_BENCH_POSTS picks other sizes.
import { execa } from 'execa';
import { suiteOf } from '../../server/src/engine/check-suite';
import { runnerFor } from '../../server/src/gates/checks/runner';
import { changedCode } from '../../server/src/gates/mutants/changed-code';
import { Clock } from '../../server/src/gates/mutants/clock';
import { Trial } from '../../server/src/gates/mutants/trial';
import { measureChecks } from '../../server/src/gates/mutants/witnesses';
import { changedLines } from '../../server/src/gates/reach/changed-lines';
import { blankProject, CHECK_PATH, pluginIn, sessionOn } from '../site/twin-sample';
import { startWordPress } from '../support/wordpress';
import { DEBIAN_CORE } from '../support/wordpress-org';
import { Mirror } from '../../server/src/wordpress/twin/mirror';
import { copyDatabase } from '../../server/src/wordpress/twin/copy';
import { serverProgram } from '../../server/src/wordpress/twin/database-server';
import { inspectSite, locateSite } from '../../server/src/wordpress/twin/inspect';
import { contentOf, freeAddress } from '../../server/src/wordpress/twin/root';
import { tempFolder, writeFiles } from '../support/repo';

const SIZES = (process.env.LINECLEAR_BENCH_POSTS ?? '0,10000,100000').split(',').map(Number);

/** What a usual check does: three posts with meta, a user and a setting. */
const CHANGE = `
  INSERT INTO wp_posts (post_title) VALUES ('a'), ('b'), ('c');
  INSERT INTO wp_postmeta (post_id, meta_key) VALUES (1, 'a'), (1, 'b'), (1, 'c');
  INSERT INTO wp_users (user_login) VALUES ('a');
  INSERT INTO wp_usermeta (user_id) VALUES (2), (2);
  UPDATE wp_options SET option_value = 'Other' WHERE option_name = 'blogname';`;

/** Times one boot of the twin's WordPress from inside the sandbox, so that the sandbox's start is not in it. */
const BOOT = `$start = microtime( true ); system( 'php "$LINECLEAR_SITE_PATH/wp-load.php"' ); echo 'boot: ', microtime( true ) - $start, "\\n";`;

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function median(work, prepare = async () => {}) {
  const times = [];
  for (let time = 0; time < 7; time++) times.push(await prepare().then(() => milliseconds(work)));
  return times.sort((a, b) => a - b)[3];
}

/** Each post has 2 kB of text and three rows of meta, and every tenth has an upload. */
async function grow(site, from, to) {
  if (to <= from) return;
  await site.sql(`SET sql_mode = '';
    INSERT INTO wp_posts (ID, post_title, post_name, post_content, post_date) SELECT seq + 100, seq, seq, REPEAT('Some text. ', 186), NOW() FROM seq_${from + 1}_to_${to};
    INSERT INTO wp_postmeta (post_id, meta_key, meta_value) SELECT a.seq + 100, b.seq, a.seq FROM seq_${from + 1}_to_${to} a, seq_1_to_3 b;`);
  for (let post = from; post < to; post += 10) {
    writeFiles(`${site.path}/wp-content/uploads`, {
      [`${2000 + (post % 250) / 10}/01/${post}.txt`]: 'x'.repeat(10_000),
    });
  }
}

async function resetTime({ path, url }) {
  const [site, folder] = [locateSite('/', { path, url }), tempFolder('twin')];
  const facts = await inspectSite(site);
  const { signal } = new AbortController();
  const address = await freeAddress(facts, false);
  const keeper = await copyDatabase({
    site,
    facts,
    address,
    mysqld: serverProgram(site, {}, '/'),
    folder: `${folder}/database`,
    signal,
  });
  const mirror = new Mirror(`${folder}/content`);
  await mirror.create(contentOf({ facts, mounts: [], code: 'link', uploads: 'copy', sqlite: false }));
  await keeper.saveState();
  await keeper.beforeRound();
  const { socket, password } = keeper.connection;
  const change = async () => {
    await execa('mariadb', ['--no-defaults', '-utwin', `-p${password}`, `--socket=${socket}`, 'twin'], {
      input: `SET sql_mode = ''; ${CHANGE}`,
    });
    writeFiles(folder, { 'content/uploads/new/a.txt': 'a' });
  };
  const time = await median(() => Promise.all([keeper.beforeRound(), mirror.reset()]), change);
  mirror.close();
  await keeper.close();
  return time;
}

/** From nothing but a cached core to the end of preflight, which has been served the home page. LINECLEAR_BENCH_CORE names another core. */
async function fromNothing(database) {
  const project = blankProject({ wordpress: process.env.LINECLEAR_BENCH_CORE ?? DEBIAN_CORE, database });
  const times = { start: [], boot: [] };
  // The first time fills the cache.
  for (let time = 0; time < 4; time++) {
    const session = await sessionOn(project);
    try {
      const start = await milliseconds(() => session.ports.site.open());
      const command = ['php', '-r', BOOT];
      const checkout = await session.ports.checkouts.open('base', project.repo.git('rev-parse', 'main'));
      const { tail: said } = await checkout.run({ command, label: 'boot', purpose: 'test', exercise: {} });
      if (time > 0) times.start.push(start);
      if (time > 0) times.boot.push(1000 * Number(/boot: (\S+)/.exec(said)[1]));
    } finally {
      await session.close();
    }
  }
  const [start, boot] = [times.start, times.boot].map((all) => all.sort((a, b) => a - b)[1]);
  console.log(
    `From nothing, on ${database}: first page ${start.toFixed(0)} ms; a boot ${boot.toFixed(0)} ms; ${(start / boot).toFixed(1)} boots (at most 10)`,
  );
}

const GUARDED = `<?php
add_action( 'wp_ajax_note', function () {
	check_ajax_referer( 'note' );
	current_user_can( 'edit_pages' ) || wp_die();
	wp_die( esc_html( sanitize_text_field( $_POST['text'] ) ) );
} );`;
const ONLY_ALLOWED = `<?php
lc_same( 'a', lc_ajax( 'note', array( '_wpnonce' => lc_nonce( 'note', 1 ), 'text' => 'a' ), array( 'user' => 1 ) )->body, 'the note' );
echo "OK\\n";`;

/** Each dropped guard, in turn with the same check as `evidence` runs it. Both include their reset. */
async function mutantCost() {
  const session = await sessionOn(blankProject({ wordpress: process.env.LINECLEAR_BENCH_CORE ?? DEBIAN_CORE }));
  try {
    const subject = await session.subject({ 'inc/hide-locked.php': GUARDED, [CHECK_PATH]: ONLY_ALLOWED });
    const checkout = await subject.checkouts.open('head', subject.head.commit);
    const ground = { subject, checkout, lines: await changedLines(subject), clock: new Clock(3600) };
    const trial = new Trial(ground, (await measureChecks(ground))[0]);
    const suite = await suiteOf(subject, subject.request);
    const runner = await runnerFor(subject, suite);
    const guards = (await changedCode(subject)).lines.flatMap(({ mutants }) =>
      mutants.filter(({ kind }) => kind === 'guard'),
    );
    let [mutant, check] = [0, 0];
    for (const guard of [...guards, ...guards, ...guards]) {
      mutant += await milliseconds(() => trial.ask([{ ...guard }], {}));
      check += await milliseconds(() => runner.run(suite.checks[0], { variant: 'head', checkout }));
    }
    const each = (total) => (total / guards.length / 3).toFixed(0);
    console.log(
      `A dropped guard: ${each(mutant)} ms; its check and a reset ${each(check)} ms; ratio ${(mutant / check).toFixed(2)} (at most 1)`,
    );
  } finally {
    await session.close();
  }
}

export async function run() {
  await mutantCost();
  for (const database of ['sqlite', 'mysql']) await fromNothing(database);
  const site = await startWordPress();
  try {
    const boot = await median(() => execa('php', ['-r', 'require "wp-load.php";'], { cwd: site.path }));
    console.log(`One WordPress boot on the fresh site: ${boot.toFixed(0)} ms`);
    const project = await pluginIn(site);
    for (const [at, posts] of SIZES.entries()) {
      await grow(site, SIZES[at - 1] ?? 0, posts);
      const session = await sessionOn(project);
      const start = await milliseconds(() => session.ports.site.open()).finally(session.close);
      const reset = await resetTime(site);
      console.log(
        `${posts} posts: start ${(start / 1000).toFixed(1)} s; reset ${reset.toFixed(0)} ms, ${(reset / boot).toFixed(1)} boots (at most 5)`,
      );
    }
  } finally {
    await site.stop();
  }
}
