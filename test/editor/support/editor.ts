import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { Test } from 'mocha';
import { codeServer } from './code-server';
import { desktop } from './desktop';
import { makeProfile, ROOT } from './profile';

export const editor = codeServer.installed ? codeServer : desktop;

/** The extension host loads one CommonJS file, and calls its `run`. */
async function bundle(suite, outfile, report) {
  const contents = `
    import { writeFileSync } from 'node:fs';
    export async function run() {
      const { default: Mocha } = await import(${JSON.stringify(import.meta.resolve('mocha'))});
      const mocha = new Mocha({ timeout: 120000, reporter: function () {} });
      mocha.suite.emit('pre-require', globalThis, 'suite', mocha);
      await import(${JSON.stringify(suite)});
      const results = [];
      await new Promise((done) => mocha.run(done)
        .on('pass', (test) => results.push({ title: test.fullTitle() }))
        .on('pending', (test) => results.push({ title: test.fullTitle(), error: 'It was skipped.' }))
        .on('fail', (test, error) => results.push({ title: test.fullTitle(), error: String(error.stack) })));
      writeFileSync(${JSON.stringify(report)}, JSON.stringify(results));
    }`;
  await build({
    stdin: { contents, resolveDir: ROOT },
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'file:*'],
  });
}

/** Runs a mocha suite inside the editor's extension host, and reports each of its tests as a test of this run. */
export function describeInEditor(title, suite, makeWorkspace) {
  describe(title, function () {
    this.timeout(600_000);
    const inner = describe('extension host', () => {});
    before(async () => {
      const profile = makeProfile();
      const [file, report] = ['suite.cjs', 'report.json'].map((name) => join(profile.folder, name));
      await bundle(join(ROOT, 'test/editor', suite), file, report);
      await editor.runSuite(profile, await makeWorkspace(), file);
      for (const { title, error } of JSON.parse(readFileSync(report, 'utf8'))) {
        inner.addTest(new Test(title, () => assert.ok(error === undefined, error)));
      }
    });
    // The editor exits with 0 when a suite is empty.
    it('runs the suite', () => assert.ok(inner.tests.length > 0));
  });
}
