import assert from 'node:assert/strict';
import { applyFix, problemsIn, treeOf } from '../support/rule';

const code = treeOf({
  'src/Table.php': `<?php
// apply_filters( 'docs_before_query', $args );
$help = "do_action( 'docs_in_string' )";
do_action(
  'docs_before_query',
  $this
);
$args = \\apply_filters( "docs_query_args", $args );
do_action_ref_array( 'docs_loaded', [ &$this ] );
apply_filters_deprecated( 'docs_old_title', [ $title ], '2.0' );
do_action( 'docs_both' ); apply_filters( 'docs_both', 1 );
do_action( $anything );
`,
  'src/Column.php': `<?php
class Column {
  const SAVED = 'docs_column_saved';
  function show( $name ) {
    do_action( self::SAVED );
    $hook = 'docs_cell_' . $name;
    return apply_filters( $hook, apply_filters( "docs_heading_{$name}_text", '' ) );
  }
}`,
  'src/Broken.php': `<?php do_action( 'docs_broken' ); function ( {`,
  'src/editor.js': `import { applyFilters, doAction } from '@wordpress/hooks';
// doAction( 'docs.label' );
const label = applyFilters(\n'docs.label', "it's" );
doAction( \`docs.row.\${ id }\` );`,
  'tests/TableTest.php': `<?php apply_filters( 'docs_before_query', 1 );`,
});
const references = new Map([['woo', treeOf({ 'cart.php': "<?php do_action( 'woo_emptied' );" })]]);
const lint = (text, options?) => problemsIn(text, 'wrong-hook-kind', { code, references, ...options });

describe('wrong-hook-kind', () => {
  for (const [name, kind, other] of [
    ['docs_before_query', 'action', 'filter'],
    ['docs_query_args', 'filter', 'action'],
    ['docs_loaded', 'action', 'filter'],
    ['docs_old_title', 'filter', 'action'],
    ['docs_column_saved', 'action', 'filter'],
    ['docs_cell_title', 'filter', 'action'],
    ['docs_heading_{$column}_text', 'filter', 'action'],
    ['docs_broken', 'action', 'filter'],
    ['docs.label', 'filter', 'action'],
    ['docs.row.7', 'action', 'filter'],
    ['woo_emptied', 'action', 'filter'],
  ])
    it(`knows the kind of ${name}`, async () => {
      assert.deepEqual(await lint(`Use the ${kind} \`${name}\`.`), []);
      const problems = await lint(`Use the ${other} \`${name}\`.`);
      assert.deepEqual(
        problems.map(({ at, severity }) => [at, severity]),
        [[`\`${name}\``, 'error']],
      );
    });

  for (const text of [
    'The `docs_before_query` filter runs first.',
    '`docs_before_query` (`src/Table.php:4`) is a **filter**.',
    '**Filter:** `docs_before_query`',
    'The filters `docs_query_args` and `docs_before_query` run.',
    'The `docs_before_query` and `docs_query_args` filters run.',
    'The `docs_query_args` and `docs_before_query` filters are applied.',
    'Give the `docs_before_query` filter a callback.',
    '`docs_before_query` and `docs_query_args` are filters.',
    'The query is filtered through `docs_before_query`.',
    'It calls the filter docs_before_query first.',
    "Call `add_filter( 'docs_before_query', $callback )`.",
    '| Hook | Kind |\n|-|-|\n| `docs_before_query` | Filter |',
  ])
    it(`flags ${JSON.stringify(text)}`, async () => {
      const problems = await lint(text);
      assert.equal(problems.length, 1);
      assert.match(problems[0].message, /`docs_before_query` is an action.*src\/Table.php:4/);
    });

  for (const text of [
    '`docs_before_query` is an action, not a filter.',
    '`docs_before_query` is not a filter.',
    'There is no `docs_before_query` filter.',
    'Unlike a filter, `docs_before_query` returns nothing.',
    'A callback on `docs_before_query` filters the rows itself.',
    '`docs_before_query` filters the list.',
    '`docs_before_query` filters expired rows.',
    '`docs_before_query` filters `$args`.',
    '`docs_before_query` filters on the date.',
    'The `docs_before_query` hook filters documents by date.',
    'Callbacks on `docs_before_query` filter the list.',
    '`docs_loaded` and `docs_before_query` filter the list.',
    'We cannot filter `docs_before_query`.',
    'The AJAX action `docs_query_args`.',
    'The filter `docs_both`, the filter `docs_in_string` and the filter `unknown_hook`.',
  ])
    it(`passes ${text}`, async () => assert.deepEqual(await lint(text), []));

  it('puts the word right, with its article', async () => {
    const text = '`docs_before_query` is a filter.';
    assert.equal(await applyFix(text, (await lint(text))[0].fixes[0]), '`docs_before_query` is an action.');
  });

  it('reads a tree once, and only for a page that names a hook', async () => {
    const reads = [];
    const counted = { list: code.list, read: (path) => (reads.push(path), code.read(path)) };
    await lint('No hooks here.', { code: counted });
    assert.deepEqual(reads, []);
    await lint('The filter `docs_loaded`.', { code: counted });
    const once = [...reads];
    await lint('The filter `docs_old_title`.', { code: counted });
    assert.deepEqual(reads, once);
  });

  it('does nothing without code', async () =>
    assert.deepEqual(await lint('The filter `woo_emptied`.', { code: undefined }), []));
});
