import assert from 'node:assert/strict';
import { problemsIn, specOf } from '../support/rule';

const inCheck = async (extension, text) =>
  (await problemsIn(text, 'hand-fired-hook', { kind: 'check', path: `.lineclear/checks/a/1.${extension}` })).map(
    ({ at }) => at,
  );
const inItem = (item) => problemsIn(specOf(`## Acceptance\n1. ${item}`), 'hand-fired-hook', { kind: 'spec' });

describe('hand-fired-hook', () => {
  for (const [extension, text, at] of [
    ['php', "<?php echo 'é'; $rows = apply_filters(\n'docs_rows', [] );", 'apply_filters'],
    ['php', "<?php \\DO_ACTION_REF_ARRAY( 'init', [] );", '\\DO_ACTION_REF_ARRAY'],
    ['php', "<?php call_user_func_array( 'do_action', [ 'init' ] );", 'call_user_func_array'],
    ['php', "<?php $fire = 'do_' . 'action'; $fire( 'init' );", '$fire'],
    ['php', "<?php $wp_filter['init']->do_action( [] );", "$wp_filter['init']->do_action"],
    ['php', `<?php eval( "do_action( 'init' );" );`, 'eval'],
    ['sh', `php -r 'require "wp-load.php"; do_action("init");'`, 'do_action'],
    ['sh', `wp eval "echo apply_filters('docs_rows', 1);"`, 'apply_filters'],
    ['sh', `php -r 'echo "rows: " . apply_filters("docs_rows", 1);'`, 'apply_filters'],
    ['sh', `php <<'PHP'\n<?php\n// do_action( 'old' );\ncall_user_func( 'do_action', 'init' );\nPHP`, 'do_action'],
    ['sh', `echo '<?php do_action("init");' | php`, 'do_action'],
    ['js', "import { doAction } from '@wordpress/hooks';\ndoAction('docs.saved');", 'doAction'],
    ['mjs', "await page.evaluate(`wp.hooks.applyFilters('docs.label', '')`);", 'applyFilters'],
    ['js', `execFileSync('php', ['-r', "do_action('init');"]);`, 'do_action'],
    ['py', `subprocess.run(["wp", "eval", """\ndo_action('init');\n"""])`, 'do_action'],
  ])
    it(`flags ${JSON.stringify(text)}`, async () => assert.deepEqual(await inCheck(extension, text), [at]));

  for (const [extension, text] of [
    ['php', "<?php // do_action( 'init' );\n/* apply_filters( 'a', 1 ) */ echo \"no do_action( 'init' ) here\";"],
    ['php', "<?php add_filter( 'a', 'b' ); has_filter( 'a' ); did_action( 'init' ); function_exists( 'do_action' );"],
    [
      'php',
      '<?php function apply_filters( $hook, $value ) { return $value; } function do_action( $hook ) { apply_filters( $hook, 0 ); }',
    ],
    ['php', '<?php $table->apply_filters( $rows );'],
    ['sh', `# do_action('init') is not used\nphp page.php | grep -c "do_action('init')"\necho "without do_action()"`],
    ['sh', `php -r '$table->apply_filters($rows);'`],
    ['js', "// wp.hooks.doAction('a')\nimport { applyFilters } from '../table.js';\napplyFilters(rows);"],
    ['py', `"""Runs php, never do_action('init')."""\n# do_action('init')\nrun(["php", "page.php"])`],
    ['py', 'run(["php", "page.php"])\nrows = table.apply_filters(rows)'],
    ['json', `{ "php": "do_action('init')" }`],
  ])
    it(`passes ${JSON.stringify(text)}`, async () => assert.deepEqual(await inCheck(extension, text), []));

  for (const item of [
    "`apply_filters( 'docs_query_args', [] )` returns a meta query.",
    "After `do_action( 'save_post', $id )`, the date is stored.",
    'Firing the `save_post` action stores the date.',
    'Trigger the hook `save_post`; the date is stored.',
    'When the hook is fired manually, the date is stored.',
  ])
    it(`flags the item ${item}`, async () =>
      assert.match((await inItem(item))[0].message, /Acceptance item 1 fires a hook/));

  for (const item of [
    'Saving a post fires the `save_post` action, and the date is stored.',
    'Applying the category filter lists five documents.',
    'Running the bulk action `archive` hides the documents.',
    'The table lists five documents, with no call to `apply_filters()` in the check.',
    "When the plugin calls `do_action( 'docs_saved' )`, a row appears.",
    'A callback added with `add_filter` changes the label.',
  ])
    it(`passes the item ${item}`, async () => assert.deepEqual(await inItem(item), []));
});
