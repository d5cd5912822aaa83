// The real bun and mocha, through `lineclear tests`.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import which from 'which';
import { lineclear } from '../support/cli';
import { tempFolder, writeFiles } from '../support/repo';

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const RUNNERS = {
  'bun test': `'${which.sync('bun', { nothrow: true }) ?? inProject('.components/bun/bin/bun')}' test`,
  "mocha's min reporter": `'${inProject('node_modules/.bin/mocha')}' --reporter min a.test.js`,
};
const PASSES = "it('adds', () => console.log('a log'));";

for (const [name, command] of Object.entries(RUNNERS))
  describe(name, function () {
    this.timeout(120_000);
    async function said(source) {
      const cwd = tempFolder();
      writeFiles(cwd, { 'a.test.js': source });
      // The exit code is swallowed, so that the output alone decides.
      return (await lineclear(['tests', '--', `${command} || true`], { cwd })).stdout;
    }

    it('is clear for a passing suite', async () => assert.match(await said(PASSES), /tests: clear\. 1 test passed/));

    it('fails for a failing test, an empty suite and an exit halfway', async () => {
      assert.match(
        await said(`${PASSES} it('bad', () => { throw new Error('no'); });`),
        /tests: failed\n.*1 test failed: `.*bad`/,
      );
      assert.match(await said(''), /tests: failed\n.*No test ran/);
      assert.match(
        await said(`${PASSES} it('leaves', () => process.exit(0));`),
        /tests: failed\n.*never reached its summary/,
      );
    });
  });
