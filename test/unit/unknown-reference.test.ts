import assert from 'node:assert/strict';
import { openProject } from '../../server/src/lint/project';
import { makeRepo } from '../support/repo';
import { applyFix, problemsIn, specOf, treeOf } from '../support/rule';

const script = {
  code: treeOf({
    '.gitignore': 'src/secrets.js\n',
    'package.json': JSON.stringify({
      scripts: { test: 'node --test', 'build:css': 'x' },
      dependencies: { dayjs: '1' },
    }),
    Makefile: 'all:\n\techo\n',
    'src/table.js':
      "import { label } from './util/index.js';\n// oldRows() was slow\nexport const renderRows = (rows) =>\n  rows.map(label);\n",
    'src/util/index.js': 'export function label(row) {\n  return row.title;\n}\n',
    'src/cart.js': 'export class Cart {\n  totalPrice() {}\n}\nexport class Sorter extends Intl.Collator {}\n',
    'src/order.js': 'export class Order {\n  shipNow() {}\n}\n',
    'src/user.js': 'export class User {\n  fullName() {}\n}\n',
    'test/table.test.js': "describe('a table', () => { it('sorts rows by title', () => {}); });\n",
  }),
};
const plugin = {
  code: treeOf({
    'src/Table.php': `<?php\nfunction docs_rows() {\n  do_action( "docs_column_{$name}" );\n  return apply_filters( 'docs_query_args', [] );\n}\n`,
  }),
  references: new Map([['woo', treeOf({ 'includes/cart.php': '<?php\nfunction docs_cart_total() {}\n' })]]),
};
const lint = (text, options?) => problemsIn(text, 'unknown-reference', { ...script, ...options });

function passes(texts, options?) {
  for (const text of texts)
    it(`passes ${JSON.stringify(text)}`, async () => assert.deepEqual(await lint(text, options), []));
}

function flags(rows, options?) {
  for (const [text, message] of rows)
    it(`flags ${JSON.stringify(text)}`, async () => {
      const problems = await lint(text, options);
      assert.deepEqual(
        problems.map(({ severity }) => severity),
        ['error'],
      );
      assert.match(problems[0].message, message);
    });
}

describe('unknown-reference', () => {
  describe('files', () => {
    passes([
      'See `src/table.js`, @src/table.js, `util/index.js`, `src/.../index.js`, `src/util/` and [it](../src/cart.js).',
      'Create `src/export.js`. Later: `src/export.js` writes the header.',
      '`src/export.js` writes the header.\n\n## New files\n- `src/export.js`',
      '| File | Action |\n|-|-|\n| `src/export.js` | Create |',
      'Move `label` to `src/label.js`.',
      '`src/config.js` does not exist yet. There is no `src/options.js`.',
      'Keys are in `src/secrets.js`, and the bundle is `dist/main.js`.',
      'A step is a file such as `src/steps/upper.js`.',
      'It runs on `Node.js`, reads `settings.json`, answers `text/html` and calls `res.json`.',
    ]);
    flags([
      ['Rows are sorted in `src/tabel.js`.', /no src\/tabel.js\. Did you mean src\/table.js\?.*"Rows are sorted in/],
      ['Totals are in @src/util/cart.js.', /Did you mean src\/cart.js/],
      ['The steps live in `src/steps/`.', /no src\/steps\//],
      ['# Plan\n## Task 1\n- Modify: `src/rows.js`', /no src\/rows.js/],
      ['# Plan\n## Task 1\n`lib/retry.js` retries each request.', /no lib\/retry.js/],
    ]);
    it('warns where the file may be still to be made', async () => {
      for (const text of ['Sort the rows in `src/rows.js`.', '## Design\n`src/rows.js` sorts the rows.'])
        assert.equal((await lint(text))[0].severity, 'warning');
    });
  });

  describe('names', () => {
    passes([
      '`label` is defined in `src/util/index.js`, and `renderRows()` in `src/table.js` calls it.',
      '`src/table.js` calls `label()`. `Cart.totalPrice()` adds up.',
      'Add `buildRows()`. `buildRows()` in `src/table.js` returns a list.',
      '`Intl.NumberFormat()` rounds, and `Sorter.resolvedOptions()` gives the locale.',
      "The library's `useSyncStore()` is the usual way.",
      '`toLocaleDateString()` is used for dates, and `Temporal.from()` parses them.',
      'Nothing is named `buildRows()`.',
      '`buildRows()` (`src/table.js:3`) makes them.',
    ]);
    flags([
      ['`label` is defined in `src/table.js`.', /used, but not defined, in src\/table.js.*src\/util\/index.js:1/],
      ['`src/cart.js` exports `renderRows`.', /not in src\/cart.js.*src\/table.js:3/],
      ['`renderRow()` in `src/table.js` makes them.', /nowhere.*Did you mean `renderRows`/],
      ['`src/table.js` calls `oldRows()`.', /only in comments/],
      ['The `buildRows` function makes them.', /nowhere in the code/],
      ['`Order.fullName()` gives the buyer.', /`Order` \(src\/order.js\) has no `fullName`.*src\/user.js:2/],
      ['The `Order` class has a `shipNew()` method.', /Did you mean `shipNow`/],
    ]);
    it("only warns of a lone name, which may be a library's", async () =>
      assert.equal((await lint('`useTransition()` keeps the page responsive.'))[0].severity, 'warning'));
    it('flags an invented name and its invented file', async () => {
      const problems = await lint('Rows are built by `buildRows()` in `src/rows/builder.js`.');
      assert.deepEqual(
        problems.map(({ at, severity }) => `${severity} ${at}`),
        ['error `buildRows()`', 'error `src/rows/builder.js`'],
      );
    });
  });

  describe('in other languages and wordings', () => {
    const mixed = {
      code: treeOf({
        '.gitignore': '*\n!*/\n!/shop/**\n',
        '.shop.toml': 'port = 1\n',
        'logs/.gitignore': '*\n',
        'go.mod': 'module example.org/shop\nrequire example.org/acme/router v1.0.0\n',
        'pyproject.toml': '[project]\ndependencies = ["pyyaml"]\n',
        'composer.json': '{ "require": { "acme/mail": "1" }, "scripts": { "lint": "x" } }',
        Makefile: '.PHONY: all\nall:\n\techo\n',
        'docs/Makefile': '%: Makefile\n\t$(SPHINXBUILD)\n',
        'shop/till/till.go':
          'package till\ntype cashBox struct {\n\tsum int\n}\ntype SafeBox struct {\n\tsync.Mutex\n}\nfunc openTill() { countCoins() }\n',
        'shop/till/coins.go': 'package till\nfunc (c *cashBox) Empty() {}\nfunc countCoins() { buffer.Reset() }\n',
        'shop/main.py': 'import toml\ncheckbox = retry_limit = 1\n',
        'shop/till.test.js': "it('opens the till', () => {});\n",
      }),
    };
    passes(
      [
        '`go.mod` already requires `example.org/acme/router/middleware`. `yaml` is declared in `pyproject.toml`.',
        '`cashBox.Empty()` clears the sum, and `SafeBox.Lock()` guards it.',
        '`composer lint` checks it, after `composer install` and `composer dump`. `make html` builds the manual.',
        '`retry_limit` in `.shop.toml` is the cap.',
        "Ledgerly's billing API has the existing `due_total` field.",
        '# Plan\n## Task 1\n- `shop/main.py` — `countCoins()` gives the sum\n- Refunds are covered by `RefundFlowTest`.',
        '# Plan\n## Task 1: main.py\n- `drop_old_rows()` - Clears the table',
        'The day is written to `logs/day.js`.',
      ],
      mixed,
    );
    flags(
      [
        ['`go.mod` already requires `example.org/acme/cache`.', /any other manifest/],
        ['Mail goes through `acme/post`, which `composer.json` requires.', /any other manifest/],
        ['`toml` is already declared in `pyproject.toml`.', /any other manifest/],
        ['Pages come through `got`, an existing dependency.', /any other manifest/],
        ['`cashBox.Reset()` clears the sum.', /has no `Reset`/],
        ['# Research\n## main.py\n- `drop_old_rows()` - Clears the table', /nowhere in the code/],
        ['- **Rows**: run by `dropOldRows()` each night', /nowhere in the code/],
        ['The till starts with `warm_price_list()`.', /nowhere in the code/],
        ['- `shop/main.py` — `countCoins()` gives the sum', /not in shop\/main.py/],
        ['- `shop/till/till.go` - Defines `countCoins()`', /defined at shop\/till\/coins.go/],
        ['`countCoins` is a private helper of `shop/till/till.go`.', /defined at shop\/till\/coins.go/],
        ['**Call counts**: `countCoins` is implemented in `shop/till/till.go`', /used, but not defined/],
        ['A printer, `till/slip.go`, writes the slips.', /no till\/slip.go/],
        ['Refunds are covered by `RefundFlowTest`.', /nowhere in the code/],
        ['`shop/till.test.js` has a case named "refunds a lost parcel".', /No test is named/],
        ['`composer analyse` checks the types.', /no script `analyse`/],
        ['`make time-sales` gives the timings.', /It has: all\./],
        ['Access is decided by `checkRole()`.', /Correct the name/],
      ],
      mixed,
    );
  });

  describe('in a plugin', () => {
    passes(
      [
        'The `docs_query_args` filter and the `docs_column_title` action are in `docs_rows()`.',
        '`wp_schedule_event()` runs on page load, before the `template_redirect` action.',
        '`WP_Query::get_posts()` is cached, and so is `wp-includes/post.php`.',
        '`docs_cart_total()` is in `@woo/includes/cart.php`.',
      ],
      plugin,
    );
    flags(
      [
        ['The query passes through the `docs_query_arg` filter.', /Did you mean `docs_query_args`/],
        ['The `docs/before/table` action fires first.', /Nothing fires/],
        ['`docs_columns()` lists them.', /nowhere/],
      ],
      plugin,
    );
  });

  describe('scripts, dependencies and tests', () => {
    passes([
      'Run `npm test`, `npm run build:css` and `make all`.',
      'Add a `lint` script. Then run `npm run lint`.',
      'The project depends on `dayjs`. Install `zod`.',
      'The test "a table sorts rows by title" covers it.',
      'Add the test "hides old rows".',
    ]);
    flags([
      ['Check it with `npm run typecheck`.', /no script `typecheck`. It has: test, build:css/],
      ['Build:\n\n```sh\ncd . && npm run build:cs\n```', /Did you mean `build:css`/],
      ['Run `make check`.', /Makefile has no target/],
      ['`daysjs` is already a dependency.', /Did you mean `dayjs`/],
      ['The test "sorts rows by date" covers it.', /Did you mean "sorts rows by title"/],
    ]);
  });

  it('passes an honest spec, whose design names what it adds', async () => {
    const spec = specOf(
      [
        '## Findings',
        '- `docs_rows()` in `src/Table.php` applies the `docs_query_args` filter. `current_time()` gives the local day.',
        '## Design',
        '`src/Expiry.php` holds `Expiry`. `Expiry::hide_old()` reads `docs_expiry_date` and fires the `docs_expired` action.',
        '## Acceptance',
        '1. `docs_is_expired()` is true for an old document (test: `test_hides_old`).',
      ].join('\n'),
    );
    assert.deepEqual(await lint(spec, { ...plugin, kind: 'spec' }), []);
  });

  it('changes a name to the nearest one', async () => {
    const text = '`renderRow()` makes them, in `src/tabel.js`.';
    const fixed = await Promise.all((await lint(text)).map(({ fixes }) => applyFix(text, fixes[0])));
    assert.deepEqual(fixed, [
      '`renderRows()` makes them, in `src/tabel.js`.',
      '`renderRow()` makes them, in `src/table.js`.',
    ]);
  });

  it('reports each statement that it looked at', async () => {
    const seen = [];
    await lint('`renderRows()` is slow. `src/rows.js` is fast. `dist/a.js` is small.', {
      report: (one) => seen.push(one),
    });
    assert.deepEqual(
      seen.map(({ verdict }) => verdict),
      ['confirmed', 'refuted', 'not-checkable'],
    );
    assert.match(seen[0].evidence, /src\/table.js:3/);
  });

  it('checks a plan at the commit that it names', async () => {
    const repo = makeRepo({ 'src/old.js': 'one\n' });
    const body = 'See `src/old.js:1` and `src/old.js`.\n\nSee `src/later.js`.\n';
    repo.commit({ 'src/old.js': null, 'src/later.js': 'two\n' });
    repo.write({
      'then.md': `---\ngit_commit: ${repo.first}\n---\n${body}`,
      'now.md': `---\ngit_commit: abcdef1\n---\n${body}`,
    });
    const findings = await (await openProject(repo.root, { trusted: true })).lintNamed(['then.md', 'now.md']);
    assert.deepEqual(
      findings.map(({ file, line, rule, severity }) => `${file}:${line} ${rule} ${severity}`),
      ['then.md:6 unknown-reference warning', 'now.md:4 bad-citation error', 'now.md:4 unknown-reference error'],
    );
  });

  it('does nothing without code, or in an agent file', async () => {
    assert.deepEqual(await lint('See `src/rows.js`.', { code: undefined }), []);
    assert.deepEqual(await lint('See `src/rows.js`.', { kind: 'agent' }), []);
  });
});
