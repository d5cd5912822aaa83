import assert from 'node:assert/strict';
import { problemsIn, treeOf } from '../support/rule';

const FILES = {
  'package.json': '{ "scripts": { "test": "node --test" }, "dependencies": { "zod": "3" } }\n',
  'packages/api/package.json': '{}\n',
  'packages/web/package.json': '{ "dependencies": { "dayjs": "1" } }\n',
  'test/rows.test.js': "it('gives no rows when closed', () => {});\n",
  'src/long.js': `const START = 0;\n${'// A note.\n'.repeat(36)}export function sumTotals(all) {\n  return all.reduce(add, START);\n}\n`,
  'src/store.ts':
    "export type RowKind = 'a' | 'b';\nexport class RowStore<T extends Row> implements Store {\n  flush() {}\n}\nexport const options = {\n  format: ['esm'],\n  retry: false,\n};\n",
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
  'Rows are removed through the existing `{useRowRemoval|loadRows}` hook.',
  'Replace the existing `{gatherItems|loadRows}` helper with a query.',
  '**Core** — `loadRows` is implemented in `src/{cart|rows}.js`.',
  'The `RowKind` union is declared in `src/{cart.js|store.ts}`.',
  'The `RowKind` discriminator is declared in `src/{cart.js|store.ts}`.',
  '`RowKind` is a string union that lives in `src/{cart.js|store.ts}`.',
  '`src/long.js` has grown to about {600|40} lines.',
  '`src/long.js` is a {210|40}-line module.',
  'At {240|40} lines, `src/long.js` is easy to review.',
  'The {240|40}-line `src/long.js` holds the totals.',
  'The totals, `src/long.js`, are {85|40} lines today.',
  '`src/long.js` is currently {300|40} lines and hard to read.',
  '`src/long.js` currently has {300|40} lines in it.',
  '`src/long.js` is {300|40} lines of JavaScript.',
  '`src/long.js` {is 12 lines|has 12 lines of comments}.',
  '`src/long.js` {is 12 lines|repeats 12 lines}.',
  '`src/long.js` is a large file (~{900|40} lines).',
  'Ids come from the `{nanoid|zod}` package, which we already depend on.',
  "`{chart.js|zod}` is already in the app's dependencies.",
  'Input is validated with `{joi|zod}` (see `package.json`).',
  '`packages/api` already depends on `{dayjs|zod}`.',
  '`packages/{api|web}` already depends on `dayjs`.',
  '`packages/{api|web}/package.json` lists `dayjs`.',
  'Validation relies on `{joi|zod}`, already a dependency.',
  'We already have `{joi|zod}` installed.',
  'The repo already ships with `{joi|zod}` as a dev dependency.',
  '`package.json` already includes `{joi|zod}`.',
  '`yarn {typecheck|test}` is what CI runs.',
  'CI runs `pnpm {lint|tsc}` first.',
  'The root `{check:exports|test}` script already validates the entry points.',
  '`test/rows.test.js` already covers "{retries once when it has expired|gives no rows when closed}".',
  'Backend test "{returns courses sorted by title|gives no rows when closed}" in `rows.test.js`',
  'There is already a test for this: "{returns courses sorted by title|gives no rows when closed}".',
  '`RowStore#{snapshot|flush}` already dumps the store.',
  'The `RowStore.{loadHistory|flush}` method wraps these reads.',
  '`RowStore.{hostUpdated|flush}()` re-renders the host.',
  '`RowStore.{loadHistory|flush}` wraps these reads.',
  '`RowStore` exposes a `{snapshot|flush}()` method.',
  '`RowStore` already has a `{snapshot|flush}` method for that.',
  '`src/store.ts` currently sets `format: [{"cjs", |}"esm"]`.',
  '`src/store.ts` has {|the default }`retry: true` for all.',
  'The signature today is `export function loadRows(store, {offset, count|limit})`.',
  'The guard in `src/rows.js` is:\n\n```js\n{const rows = await repository.findById(id);|if (!store.isOpen) return [];}\n```',
  '`sumTotals` adds up the totals (`src/long.js:{2-8|38-40}`).',
  '`sumTotals` reads {the totals (`src/long.js:2-8`)|its start from a constant (`src/long.js:1`)}.',
  '## Notes\n\nExisting tests get a folder from the `{useTempFolder|loadRows}()` helper.',
  '## Notes\n\n`src/long.js` is about {900|40} lines.',
  '## Tasks\n\n1. {Modify: |}`test/export.test.js` — unit tests: it stops when the limit is reached.',
  'The table gets its rows from `{fetchTableRows|loadRows}`.',
  '`loadRows`, the only reader, is in `src/{cart|rows}.js`.',
  'All {300|40} lines of `src/long.js` are comments.',
  '`src/long.js` holds the totals and is {300|40} lines long.',
  'The app already uses `{date-fns|dayjs}`.',
  'No new dependencies: `{date-fns|dayjs}` is already installed.',
  '`{@tanstack/react-query|zod}` (already installed) handles caching.',
  '`{joi|zod}` v3 is in `package.json`.',
  'Validation: `{joi|zod}` (existing dependency)',
  '{`joi` is a dependency|This has a dependency on the `feature-x` branch}.',
  '{`joi` is a dependency|The plan has one dependency, which is `plan-02`}.',
  '{`joi` is a dependency|The `left-pad` package is the usual choice for this}.',
  '{`joi` is a dependency|The `date-fns` library offers the same, and is a smaller dependency}.',
  '{`joi` is a dependency|`ffmpeg` is a system dependency}.',
  "There's a `{db:seed|test}` script for that.",
  '`package.json` defines `{lint:fix|test}`.',
  '`test/rows.test.js` has `{retries once when it has expired|gives no rows when closed}`.',
  '`test/rows.test.js` {covers "retries once when it has expired"|is what the ticket calls "the one flaky thing we own"}.',
  '`test/rows.test.js` {covers "retries once when it has expired"|covers the "closed store has no rows" case}.',
  'The start is `const START = {5|0}`.',
  '`src/long.js:{2-8|38-40}` is where `sumTotals` adds them.',
  'See `src/long.js:{2-8|38-40}` for `sumTotals`.',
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
