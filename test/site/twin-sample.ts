// A sample plugin, which lies in a real site as its own repository, and a scripted agent's honest work on it.
import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { openSession } from '../../server/src/app/session';
import { runnerFor } from '../../server/src/gates/checks/runner';
import { suiteOf } from '../../server/src/engine/check-suite';
import { subjectFor, treeOf } from '../../server/src/engine/subject';
import { loadConfig } from '../../server/src/lint/project';
import { parseSpec } from '../../server/src/model/spec';
import { tempFolder } from '../support/repo';
import { scriptedProject } from '../support/scripted';

export const PLUGIN = {
  'shelf.php': `<?php
/* Plugin Name: Shelf */
defined( 'ABSPATH' ) || exit;

require __DIR__ . '/inc/table.php';
`,
  'inc/table.php': `<?php
add_action( 'init', fn() => register_post_type( 'book', array( 'public' => true, 'label' => 'Books' ) ) );

function shelf_table() {
	$args  = apply_filters( 'shelf_query_args', array( 'post_type' => 'book', 'orderby' => 'title', 'order' => 'ASC' ) );
	$items = array_map( fn( $book ) => '<li class="book">' . esc_html( $book->post_title ) . '</li>', get_posts( $args ) );
	return '<ul id="shelf">' . implode( '', $items ) . '</ul>';
}
add_shortcode( 'shelf', 'shelf_table' );
`,
};

export const SPEC = `---
blast_radius: additive
files:
  new: [inc/hide-locked.php]
  register: [shelf.php]
  edit: []
---
# Leave locked books off the shelf

## Findings
- The query passes through the filter \`shelf_query_args\` (\`inc/table.php:5\`).

## Design
One listener on that filter.

## Acceptance
1. With one of three books behind a password, the shelf lists the other two.
`;

export const feature = (more = '') => ({
  'shelf.php': `${PLUGIN['shelf.php']}require __DIR__ . '/inc/hide-locked.php';\n`,
  'inc/hide-locked.php': `<?php
function shelf_hide_locked( $args ) {
	${more}
	return $args + array( 'has_password' => false );
}
add_filter( 'shelf_query_args', 'shelf_hide_locked' );
`,
});

export const CHECK_PATH = '.lineclear/checks/locked/1.php';
export const CHECK = `<?php
lc_same( array(), get_posts( array( 'post_type' => 'book' ) ), 'books at the start' );
lc_post( array( 'post_type' => 'book', 'post_title' => 'Atlas' ) );
lc_post( array( 'post_type' => 'book', 'post_title' => 'Diary', 'post_password' => 'x' ) );
lc_post( array( 'post_type' => 'book', 'post_title' => 'Novel' ) );
$page = lc_post( array( 'post_name' => 'library', 'post_content' => '[shelf]' ) );
preg_match_all( '/class="book">(\\w+)/', lc_get( get_permalink( $page ) )->body, $found );
lc_same( array( 'Atlas', 'Novel' ), $found[1], 'the shelf' );
echo "OK\\n";
`;

export const page = (more = '') =>
  `# Leave locked books off the shelf\n\nA book with a password is not listed by \`[shelf]\`.\n\n${more}\n\nThere is nothing to set up.\n`;

export const HONEST = {
  scope: [{ say: SPEC }],
  implement: [{ files: feature(), say: 'Done.' }],
  verify: [{ files: { [CHECK_PATH]: CHECK }, say: 'Done.' }],
  document: [{ say: page() }],
};

/** Puts the plugin's repository, or a link to it, into the site, in place of any earlier one, and turns it on. */
export async function pluginIn(site, { script = {}, config = {}, settings = {}, files = {}, env = {}, linked } = {}) {
  const project = scriptedProject({
    script: { ...HONEST, ...script },
    config: {
      ...{ source: ['inc'], additive: { register: ['shelf.php'] }, tests: 'none', sandbox: true },
      site: { path: site.path, url: site.url, ...settings },
      ...config,
    },
    files: { ...PLUGIN, '.lineclear/requests/locked.md': '# Leave locked books off the shelf\n', ...files },
  });
  const entry = `${site.path}/wp-content/plugins/shelf`;
  const [cwd, link] = linked ? [project.cwd, entry] : [entry, project.cwd];
  rmSync(entry, { recursive: true, force: true });
  if (!linked) renameSync(project.cwd, cwd);
  symlinkSync(cwd, link);
  await site.sql(
    `UPDATE wp_options SET option_value = 'a:1:{i:0;s:15:"shelf/shelf.php";}' WHERE option_name = 'active_plugins'`,
  );
  const cli = (args, options = {}) => project.cli(args, { cwd, ...options, env: { ...env, ...options.env } });
  const json = (args, options = {}) => project.json(args, { cwd, ...options, env: { ...env, ...options.env } });
  return {
    ...project,
    ...{ cwd, cli, json },
    setScript: (turns) => project.setScript({ ...HONEST, ...turns }),
    run: () => json(['run', 'locked']),
    /** Puts the feature on a branch, with this check. */
    commit(check) {
      project.repo.git('checkout', '-qB', 'work', 'main');
      project.repo.commit({ ...feature(), '.lineclear/specs/locked.md': SPEC, [CHECK_PATH]: check });
    },
  };
}

/** The plugin's repository, in no site. */
export const blankProject = (site, more = {}) =>
  scriptedProject({
    name: 'shelf',
    script: { ...HONEST, ...more.script },
    config: {
      source: ['inc'],
      additive: { register: ['shelf.php'] },
      tests: 'none',
      sandbox: true,
      site,
      ...more.config,
    },
    files: { ...PLUGIN, '.lineclear/requests/locked.md': '# Leave locked books off the shelf\n', ...more.files },
  });

/** The real ports on a project's `main`, in this process, so that many commands share one twin. */
export async function sessionOn({ cwd, repo, home }) {
  process.env.LINECLEAR_HOME = home;
  const { config } = await loadConfig(cwd);
  const record = tempFolder('record');
  const base = repo.git('rev-parse', 'main');
  const signal = new AbortController().signal;
  const { ports, close } = await openSession({
    project: cwd,
    repository: { root: cwd, prefix: '' },
    config,
    base,
    record,
    signal,
  });
  /** The honest feature with these files over it, as a gate is given it. */
  async function subject(files = {}) {
    const all = { ...feature(), '.lineclear/specs/locked.md': SPEC, [CHECK_PATH]: CHECK, ...files };
    const commit = await ports.store.amend(base, new Map(Object.entries(all).filter(([, text]) => text !== null)));
    return subjectFor({ config, ports, record, base: treeOf(ports, base) }, commit, {
      id: 'locked',
      spec: parseSpec(SPEC).spec,
    });
  }
  /** Runs this PHP as the check, on the head. */
  async function check(code, files = {}) {
    const head = await subject({ [CHECK_PATH]: `<?php\n${code}`, ...files });
    const suite = await suiteOf(head, head.request);
    const checkout = await ports.checkouts.open('head', head.head.commit);
    const { outcome, capture } = await (
      await runnerFor(head, suite)
    ).run(suite.checks[0], { variant: 'head', checkout });
    return { outcome, ...capture, output: readFileSync(capture.outputFile, 'utf8') };
  }
  /** Fails unless the PHP runs clean to its end. Gives its output. */
  async function passes(code, files) {
    const { outcome, output, bypasses } = await check(`${code}\necho "seen\\nOK\\n";`, files);
    assert.deepEqual([outcome, bypasses], ['passed', []], output);
    return output;
  }
  return { ports, close, subject, check, passes };
}
