import assert from 'node:assert/strict';
import { problemsIn, treeOf } from '../support/rule';

const FILES = {
  'package.json': '{ "scripts": { "test": "node --test" } }\n',
  'requirements.txt': 'flask>=2\n',
  Makefile: '-include .env\ninclude tools.mk\n$(BINARY):\n\tcc\ncheck:\n\techo\ntest-%:\n\techo\n',
  'tools.mk': 'lint:\n\techo\n',
  'src/rows.js':
    "export function loadRows(store, limit) {\n  if (!store.isOpen) return [];\n  else if (limit >= 20) return store.fetch('rows', 20);\n  return store.fetch('rows', limit);\n}\n",
  'src/table.js':
    "import { loadRows } from './rows.js';\nexport function renderTable(store) {\n  return loadRows(store, 5);\n}\n",
  'src/cart.js': 'export const cartTotal = () => 0;\n',
};

/** Each is false with the first of `{one|other}`, and true with the second. */
const PAIRS = [
  '`loadRows()` is provided by `src/{cart|rows}.js`.',
  '`src/{cart|rows}.js` exports a function called `loadRows`.',
  '`loadRows()` in `src/{cart|rows}.js` checks if the store is open.',
  'Import `loadRows` from `src/{cart|rows}.js`.',
  '`loadRows` is defined at `src/{table.js:3|rows.js:1}`.',
  '| Function | File |\n|---|---|\n| `loadRows` | `src/{cart|rows}.js` |',
  '### `src/{cart|rows}.js`\n\n- `loadRows()` - reads the store',
  '**File**: `src/{cart|rows}.js`\n**Function**: `loadRows()`',
  '`{gatherItems|loadRows}` handles the store.',
  'Tables that have no limit are filled by `{gatherItems|loadRows}()`.',
  '- `{gatherItems|loadRows}()` - reads the store',
  '`src/rows.js:2` reads `if ({|!}store.isOpen)`.',
  'The guard in `src/rows.js` is `limit {>|>=} 20`.',
  "`src/rows.js` ends with:\n\n```js\nreturn store.fetch('rows', {store|limit});\n```",
  "### `src/rows.js`\n\nCurrent code:\n\n```js\nif (limit >= 20) return store.fetch('rows', {5|20});\n```",
  '`src/rows.js` has {a guard|`limit >= 20`}, so `limit > 20` is the other form.',
  "`src/rows.js` has no cache; {the|React's} `useCachedRows()` helper handles that.",
  'We never call `{loadRows|cartTotal}`.',
  'I found no callers of `{loadRows|cartTotal}`.',
  '`{loadRows|cartTotal}` is unused and can be deleted.',
  '`{loadRows|cartTotal}` is defined in `src/{rows|cart}.js` but nothing calls it.',
  '`loadRows` does not appear in `src/{table|cart}.js`.',
  '- `src/{rows|export}.js` (does not exist yet)',
  'The project does not depend on `{flask|django}`.',
  'The Makefile has no `{check|verify}` target.',
  'The Makefile has a `{verify|check}` target.',
  'Run `CI=1 make -j4 check {verify|lint}`.',
  'Run `make {verify|test}-unit`.',
  'Run `cd {src|../billing} && make verify`.',
  'In {this|the billing} repo, run `npm run verify`.',
  '`renderTable()` (`src/{cart.js:1|rows.js:1-5}`) reads the store.',
  '`src/export.js` writes the header.\n\n```\nsrc/export.js{|   NEW}\n```',
];

describe('a statement that differs from a true one in one place', () => {
  let code;
  before(() => (code = treeOf(FILES)));
  async function errorsIn(pair, side) {
    const text = `# Plan\n\n## Current state\n\n${pair.replace(/\{([^{}|]*)\|([^{}|]*)\}/g, side)}\n`;
    const problems = await problemsIn(text, ['false-claim', 'bad-citation', 'unknown-reference'], { code });
    return problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  }

  for (const pair of PAIRS)
    it(`is an error, and the true one is none: ${JSON.stringify(pair)}`, async () => {
      assert.deepEqual(await errorsIn(pair, '$2'), []);
      assert.equal((await errorsIn(pair, '$1')).length, 1);
    });
});
