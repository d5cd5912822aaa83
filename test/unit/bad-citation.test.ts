import assert from 'node:assert/strict';
import { citationsIn } from '../../server/src/lint/citations/find';
import { resolveCitation } from '../../server/src/lint/citations/resolve';
import { parseBlocks } from '../../server/src/model/markdown';
import { applyFix, problemsIn, specOf, treeOf } from '../support/rule';

const table = [
  '<?php',
  'function rows( $args ) {',
  '  return apply_filters(',
  "    'docs_query_args',",
  '    $args',
  '  );',
  '}',
  ...Array(13).fill(''),
];
const context = {
  code: treeOf({
    'src/Table.php': `${table.join('\r\n')}\r\n`,
    'src/a/index.js': 'one',
    'src/b/index.js': 'two',
    'app/[id]/My Page.tsx': 'page',
    'README.md': 'Tables\n',
    Makefile: 'all:\n',
    'src/label.js': `const usual = { strict: false };${'\n'.repeat(40)}const LABEL = /^[a-z\\u00a1-\\uffff0-9]+$/;\n`,
  }),
  references: new Map([['woo', treeOf({ 'includes/cart.php': '<?php\ntotal();\n' })]]),
};
const lint = (text, options?) => problemsIn(text, 'bad-citation', { ...context, ...options });

describe('bad-citation', () => {
  for (const text of [
    'The filter `docs_query_args` (`src/Table.php:4`).',
    '`apply_filters("docs_query_args", $args)` at Table.php:3',
    "`apply_filters( 'docs_query_args', … )` (./src/Table.php:3–6)",
    '`Table::rows()` ([Table.php:2](../../src/Table.php#L2-L7))',
    '`total()` (`@woo/includes/cart.php:2`), `a/index.js:1`, Makefile:1, `app/[id]/My Page.tsx:1`',
    'There is no `do_action` in `src/Table.php:2-7`.',
    '`Docs\\Table\\rows` (`src/Table.php:2`), on Node.js:18',
    'Add `new Expiry()` at `src/Table.php:7`.',
    '`src/Table.php:2`, `src/Table.php:20`, `src/Table.php:4:7`',
    'At 10:30, 16:9, localhost:8080, db.example.com:5432, 127.0.0.1:80, library/php:8, php:8.2, redis.host:6379',
    'See https://example.com/src/Gone.php#L3 and http://dev.local:8080/gone.php:3.',
    '```\nsrc/Gone.php:3\n```',
    '`src/Table.php` (lines 2-7), line 4 of `src/Table.php`, `src/Table.php` L20, `src/Table.php` (20 lines)',
    '`src/.../Table.php:1`, `@src/Table.php:1`, `/home/me/plugin/src/Table.php:1`',
    'Labels admit `\\u00a1-\\uffff` (`src/label.js:41`).',
    '## Current State\nWith `strict: true`, labels are accepted by `src/label.js:41`.',
    'The route `/lists/[id]` (`src/Table.php:4`)',
    '`rows()` (`src/Table.php:5`) and `src/Table.php:5` - `rows()`',
    'See `src/a/index.js`. It starts at `index.js:1`.',
    'See `node_modules/x/index.js:400` and `wp-includes/post.php:9`.',
    'Create `src/Export.php`.\n\n## Task 2\nModify `src/Export.php:10`.',
    "It filters (`src/Table.php:3-6`):\n```php\nreturn apply_filters( 'docs_query_args', $args ); // here\n```",
    'Replace `src/Table.php:3-6` with:\n```php\nreturn cached_rows( $args );\n```',
    "`src/Table.php:4` reads `return apply_filters( 'docs_query_args', $args );`.",
    '`src/Table.php:3` should read `return cached( $args );`, and `src/Table.php:3` becomes `return null;`.',
    '`src/Table.php` declares `function rows( $args )`. Put `const LIMIT = 20` in `src/Table.php`.',
    'It does `run(\\`a\\`)` first; `rows()` is a plain lookup (`src/Table.php:2`).',
    'It is (`src/Table.php:2`):\n```php\nfunction rows( $args ) {\n// Usage:\n$table = rows( $mine );\n```',
  ])
    it(`passes ${JSON.stringify(text)}`, async () => assert.deepEqual(await lint(text), []));

  for (const [text, at, message] of [
    ['See `src/Gone.php:3`.', 'src/Gone.php:3', /no file src\/Gone.php/],
    ['See able.php:3.', 'able.php:3', /no file/],
    ['See src/table.php:3.', 'src/table.php:3', /Did you mean src\/Table.php/],
    ['See **src/Table.php:21**.', 'src/Table.php:21', /no line 21: it has 20/],
    ['See _src/Table.php:21_.', 'src/Table.php:21', /no line 21/],
    ['See `src/Table.php:0`.', 'src/Table.php:0', /no line 0/],
    ['See `src/Table.php:2,40`.', '40', /no line 40/],
    ['See `src/Table.php:7-2`.', 'src/Table.php:7-2', /backwards/],
    ['See [it](src/Table.php#L2-L30).', 'src/Table.php#L2-L30', /no line 30/],
    ['See `index.js:5`.', 'index.js:5', /No file that index.js could be fits.*no line 5/],
    ['`src/Table.php:3` reads `return cached( $args )`.', 'src/Table.php:3', /nowhere/],
    ['`src/Table.php:3` passes `Cache::all()`.', 'src/Table.php:3', /nowhere/],
    ['`src/Table.php:3` falls back with `return null;`.', 'src/Table.php:3', /nowhere/],
    ['`src/Table.php` declares `const LIMIT = 20`.', '`const LIMIT = 20`', /nowhere in src\/Table.php/],
    [
      "The rows are filtered with `apply_filters( 'doc_rows', $args )` in `Table.php`.",
      "`apply_filters( 'doc_rows', $args )`",
      /nowhere/,
    ],
    ['See `src/Gone.php:3,5,9`.', 'src/Gone.php:3', /no file/],
    ['See `@edd/cart.php:1`.', '@edd/cart.php:1', /references/],
    ['See `../src/Table.php:1`.', '../src/Table.php:1', /no file/],
    ['It applies `docs_query` (`src/Table.php:4`).', 'src/Table.php:4', /nowhere in src\/Table.php/],
    ['`total()` lives at `src/Table.php:4`.', 'src/Table.php:4', /nowhere/],
    ['It is not cached but calls `total()` (`src/Table.php:4`).', 'src/Table.php:4', /nowhere/],
    ['The filter is not private: `docs_args` (`src/Table.php:4`).', 'src/Table.php:4', /nowhere/],
    ['| Code | Where |\n|-|-|\n| `total()` | `src/Table.php:4` |', 'src/Table.php:4', /nowhere/],
    ['See `src/Table.php` lines 80-95.', 'src/Table.php` lines 80-95', /no line 95.*"See `src/],
    ['See line 80 of `src/Table.php`.', 'line 80 of `src/Table.php', /no line 80/],
    ['See `src/Table.php` (L80).', 'src/Table.php` (L80', /no line 80/],
    ['See `src/Table.php` (lines 2, 80-81).', '80-81', /no line 81/],
    ['See `src/Gone.php` (lines 2-3).', 'src/Gone.php` (lines 2-3', /no file/],
    ['Files: `src/Table.php` (383 lines)', '`src/Table.php` (383', /has 20 lines, not 383/],
    ['`src/Table.php:4` - `docs_query_arg`', 'src/Table.php:4', /Did you mean `docs_query_args`/],
    ['`src/Table.php:18` (`rows()`)', 'src/Table.php:18', /at line 2/],
    ['`rows()` (lines 15-19) builds them.', '`rows()` (lines 15-19', /at line 2 of src\/Table.php/],
    [
      'At `src/Table.php:3`:\n```php\nreturn cached_rows( $args );\n```',
      'src/Table.php:3',
      /has no `return cached_rows/,
    ],
    ['At `src/Table.php:18`:\n```php\nfunction rows( $args ) {\n```', 'src/Table.php:18', /at line 2/],
    ['It has:\n```php\n// src/Table.php:2\nfunction columns( $args ) {\n```', 'src/Table.php:2', /has no/],
  ])
    it(`flags ${JSON.stringify(text)}`, async () => {
      const problems = await lint(text);
      assert.deepEqual(
        problems.map((problem) => [problem.at, problem.severity]),
        [[at, 'error']],
      );
      assert.match(problems[0].message, message);
    });

  for (const [doubt, text] of [
    ['a top folder that the project lacks', 'See `billing/src/Invoice.php:3`.'],
    ['a name whose whole path starts elsewhere', 'It is in `billing/src/Invoice.php`.\n\nSee `Invoice.php:3`.'],
    ['a sentence about another repository', 'In the billing repo, see `Invoice.php:3`.'],
    ['a page about work that is not merged', 'There are two open PRs.\n\nSee `Invoice.php:3`.'],
    ['a note that may not be committed', 'See `research.md:3`.'],
    ['a name that two files fit', 'See `index.js:1`.'],
    ['a line of the finished work', '## Success criteria\nIt is cached at `src/Table.php:40`.'],
    ['code that a step is to write', '## Step 1\nUse `return cached( $args );` (`src/Table.php:3`).'],
    ['a quote at the second of two citations', '`docs_query_args` (`src/Table.php:18`, `src/Table.php:4`)'],
    ['a citation for the name before', 'It passes `docs_query_args` for `two` (`src/Table.php:4`).'],
  ])
    it(`only warns a plan of ${doubt}, and blocks a spec`, async () => {
      const severities = async (...args) => (await lint(...args)).map(({ severity }) => severity);
      assert.deepEqual(await severities(text), ['warning']);
      assert.deepEqual(await severities(specOf(text), { kind: 'spec' }), ['error']);
    });

  for (const [line, severity] of [
    [9, 'warning'],
    [10, 'error'],
    [99, 'error'],
  ])
    it(`moves a citation of line ${line} to where the code is`, async () => {
      const text = `\`docs_query_args\` (\`src/Table.php:${line}\`)`;
      const [problem] = await lint(text);
      assert.equal(problem.severity, severity);
      assert.equal(await applyFix(text, problem.fixes[0]), '`docs_query_args` (`src/Table.php:4`)');
    });

  for (const [text, fixed] of [
    ['src/Table.php:15-40', 'src/Table.php:15-20'],
    ['src/Table.php:40', 'src/Table.php:20'],
    ['`src/Table.php` lines 80-95', '`src/Table.php` lines 1-20'],
    ['src/Table.php:7-2', 'src/Table.php:2-7'],
    ['`src/Table.php` (383 lines)', '`src/Table.php` (20 lines)'],
  ])
    it(`mends ${text}`, async () => assert.equal(await applyFix(text, (await lint(text))[0].fixes[0]), fixed));

  it('holds a spec to files that can be opened, and an agent file to `path:line` alone', async () => {
    assert.equal((await lint(specOf('See `wp-includes/post.php:9`.'), { kind: 'spec' }))[0].severity, 'error');
    assert.deepEqual(await lint('See `src/Gone.php` (lines 2-3).', { kind: 'agent' }), []);
  });

  it('offers each file that an ambiguous path could be', async () => {
    const [{ fixes }] = await lint('index.js:1');
    assert.deepEqual(await Promise.all(fixes.map((fix) => applyFix('index.js:1', fix))), [
      'src/a/index.js:1',
      'src/b/index.js:1',
    ]);
  });

  it("takes a line of the spec's own new file as a plan, but not under Findings", async () => {
    assert.deepEqual(await lint(specOf('## Design\nSee `Expiry.php:10`.'), { kind: 'spec' }), []);
    assert.equal((await lint(specOf('## Findings\nSee `Expiry.php:10`.'), { kind: 'spec' })).length, 1);
  });

  it('does nothing without code', async () => assert.deepEqual(await lint('src/Gone.php:3', { code: undefined }), []));

  it('resolves a citation to its file and its lines', async () => {
    const [citation] = citationsIn(parseBlocks('See `@woo/cart.php:2`.')[0]);
    const { path, reference, text } = await resolveCitation(citation, context);
    assert.deepEqual({ path, reference, text }, { path: 'includes/cart.php', reference: 'woo', text: 'total();' });
  });
});
