import assert from 'node:assert/strict';
import { withConfirmedReceipts } from '../../server/src/lint/claims/unbacked';
import { openPage } from '../../server/src/lint/page';
import { problemsIn, specOf, treeOf } from '../support/rule';

const RULES = [
  'false-claim',
  'missing-receipt',
  'unrelated-receipt',
  'wrong-receipt',
  'void-receipt',
  'narrow-receipt',
];
const FILES = {
  'package.json': '{ "scripts": { "test": "node --test" }, "dependencies": { "dayjs": "1" } }\n',
  'src/table.js':
    "import { label } from './util/index.js';\nimport { sortRows } from './steps/sorted.js';\n// oldLabel() was used here.\nexport const render = (rows) => sortRows(rows).map((row) => label(row));\n",
  'src/util/index.js':
    'export function label(row) {\n  return row.title;\n}\nexport function oldLabel(row) {\n  return oldLabel(row.parent);\n}\nexport function forTests() {}\nexport function map() {}\nfunction onSave() {}\nexport { onSave };\n',
  'src/steps/sorted.js': 'export const sortRows = (rows) => rows.sort((a, b) => a.title.localeCompare(b.title));\n',
  'src/Cart.php':
    "<?php\nclass Cart {\n  public function add_item( $id ) {\n    do_action( 'cart_saved', get_post_meta( $id, '_expires' ) );\n    update_post_meta( $id, '_note', 1 );\n  }\n  public function close() {\n    add_action( 'order_paid', 'send_receipt' );\n  }\n}\nfunction send_receipt( $file ) { $file->close(); }\n",
  'src/api.js': 'export function loadRows() {\n  return store.loadRows();\n}\n',
  'src/Form.svelte':
    '<script>\n  function sendForm() {}\n  // oldForm() is gone.\n</script>\n<form on:submit={sendForm} />\n',
  'dist/table.js': 'export const sortRows = (rows) => rows;\n',
  'test/table.test.js': "import { render } from '../src/table.js';\nrender([]);\nforTests();\n",
};

describe('claims, against the code', () => {
  let code;
  before(() => (code = treeOf(FILES)));
  const found = async (text, options?) =>
    (await problemsIn(text, RULES, { code, ...options })).map(({ severity, rule }) => `${severity} ${rule}`);
  async function verdictsOn(text, options?) {
    const verdicts = [];
    await problemsIn(text, 'false-claim', { code, report: ({ verdict }) => verdicts.push(verdict), ...options });
    return verdicts;
  }

  for (const [text, ...expected] of [
    ['`src/table.js` does not exist.', 'error false-claim'],
    ['`src/config.js` does not exist yet.', 'warning missing-receipt'],
    ['Nothing calls `label` today.', 'error false-claim'],
    ["Nothing calls `label` today (`grep -rnw 'label' src` → 3 hits).", 'error false-claim'],
    ['Codes exist only in the browser: `grep -rn banana src` → 0 hits.', 'warning unrelated-receipt'],
    [
      "The project has no tests (`grep -rni 'project' src` → 0 hits).",
      'error false-claim',
      'warning unrelated-receipt',
    ],
    ["The sorter doesn't check for a missing title (`src/steps/sorted.js:1`)."],
    ['Unset it when nothing is left, because an empty list means no restriction.'],
    ['No bundle size impact. TypeScript compilation produces no errors.'],
    ['File I/O is not atomic.'],
    ['Only the cart fires the hook: `grep -rn saved src` → 1 hit.'],
    ['Only one class uses the function: `grep -rn get_post_meta src` → 1 hit.'],
    ['PHP has no generics.'],
    ['`sortRows` is dead code, with no callers.', 'error false-claim', 'warning missing-receipt'],
    ['## Findings\nNothing uses `sortRows` any more.', 'error false-claim'],
    ['Nothing references `label` outside its own file.', 'error false-claim'],
    ['`sortRows` does not exist in the steps package.', 'error false-claim'],
    ['`sortRows` does not exist in the util package.', 'warning missing-receipt'],
    ['Coupons lapse after a week.\n\nThe cart does not do this today: `grep -rn lapse src` → 0 hits.'],
    ["ESCALATE: it needs a setting.\n\nI can't change the config."],
    ['ESCALATE: there is no renewal hook.', 'warning missing-receipt'],
    ['ESCALATE: there is no renewal hook: `grep -rn renewal lib/` → 0 hits.', 'warning void-receipt'],
    ['Nothing reads an expiry date: `grep -rni expir src` → 1 hit.', 'error false-claim'],
    ['Nothing hides an expired row: `grep -rni expir src` → 1 hit, which only passes the date to a hook.'],
    ['Nothing hides an expired row: `grep -rni expir src` → 1 hit. It is the date, on its way to a hook.'],
    ['Nothing writes `_expires`: `grep -rn _expires src` → 1 hit.', 'warning missing-receipt'],
    ['No hook fires on renewal: `grep -rn do_action src` → 1 hit.'],
    ['Nothing calls `oldLabel`: `grep -rn oldLabel src` → 3 hits.'],
  ])
    it(`says ${expected.join(' and ') || 'nothing'} of ${JSON.stringify(text)}`, async () =>
      assert.deepEqual(await found(text), expected));

  const VERDICTS = {
    refuted: [
      '`label` is unused.',
      '`sendForm` is unused.',
      'Nothing calls `loadRows`.',
      'The `label` function in `util/index.js` is never called.',
      '`label` (`src/util/index.js:1`) has no callers.',
      'No `add_item()` method in `Cart.php`.',
      '`Cart` has no add item method.',
      'In the current code, nothing calls `label`, so remove it if you like.',
      '`label()` is defined but never called.',
      'There are no callers of `sortRows` anywhere in the codebase.',
      'Nothing calls `oldLabel` or `label`.',
      '`label` is only used in `src/steps/sorted.js`.',
      '`src/table.js` does not import `label`.',
      '`Cart` has no `add_item()` method.',
      '`add_item()` never calls `get_post_meta()`.',
      'There is no `Cart` class.',
      'The `cart_saved` action never fires.',
      'Nothing listens to `order_paid`.',
      'Nothing reads `_expires`.',
      'Nothing imports `sorted.js`.',
      'There is no `test` script.',
      '`render` has no tests.',
      'There is no `src/util/` directory.',
      'Write a helper, since `sortRows` does not exist.',
    ],
    confirmed: [
      'Nothing calls `oldLabel`.',
      '`label` is only called from `src/table.js`.',
      '`label` has a single caller.',
      '`Cart` has no `remove_item()` method.',
      '`Cart::close()` never calls `get_post_meta()`.',
      'The plugin never fires `cart_emptied`.',
      'There is no `typecheck` script.',
      '`src/steps/filtered.js` does not exist.',
    ],
    'not-checkable': [
      'Nothing calls `forTests`.',
      '`label` is not defined.',
      '`sorted.js`: `label` is never called.',
      '### `sorted.js`\n`label` is never called.',
      '`label` in `sorted.js` is unused.',
      'Nothing calls `map`.',
      'Nothing calls `oldForm`.',
      'Nothing calls `Cart::close()`.',
      'Nothing calls `send_receipt`.',
      '`onSave` is unused.',
      'Nothing reads `_note`.',
      'Nothing else calls `label`.',
      '`label` is no longer used.',
      '`label` is never called for an empty table.',
      'Nothing calls `label`, except the table.',
      'The list is empty, so `label` is never called.',
      'An empty list returns early. `label` is never called.',
      'There is no `index.js`.',
      '`save_post` never fires.',
      'Nothing calls `a1`, `a2` or `a3`.',
    ],
  };
  for (const [verdict, texts] of Object.entries(VERDICTS))
    for (const text of texts)
      it(`takes ${JSON.stringify(text)} as ${verdict}`, async () =>
        assert.deepEqual(await verdictsOn(text), [verdict]));

  it('quotes the sentence, and shows the call, not the import or the definition', async () => {
    const [{ message }] = await problemsIn('Nothing calls\n`label` today.', RULES, { code });
    assert.match(
      message,
      /^"Nothing calls `label` today" is false\. `label` is called at src\/table\.js:4: export const render/,
    );
  });

  it("looks in a host's code too", async () => {
    const references = new Map([['shop', treeOf({ 'a.php': "<?php\ndo_action( 'order_renewed' );\n" })]]);
    assert.deepEqual(await verdictsOn('There is no `order_renewed` hook.', { references }), ['refuted']);
    assert.deepEqual(await verdictsOn('Nothing in `@shop/` fires `order_paused`.', { references }), ['confirmed']);
    assert.deepEqual(await verdictsOn('The plugin never fires `order_renewed`.', { references }), ['confirmed']);
  });

  const completed = (body) =>
    withConfirmedReceipts(openPage('spec.md', specOf(body), 'spec'), { code, references: new Map() });

  it('gives each confirmed claim of a spec a receipt that every rule accepts', async () => {
    const text = await completed(VERDICTS.confirmed.map((claim) => `- ${claim}`).join('\n'));
    assert.equal(text.match(/` → \d+ hit/g).length, VERDICTS.confirmed.length, text);
    assert.deepEqual(await found(text, { kind: 'spec' }), []);
  });

  for (const body of [
    'Nothing calls `label`.',
    'Nothing caches a row.',
    '- There is no renewal hook.\n  - Nothing calls `oldLabel`.',
  ])
    it(`writes no receipt into a spec for ${JSON.stringify(body)}`, async () =>
      assert.equal(await completed(body), specOf(body)));
});
