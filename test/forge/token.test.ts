import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import which from 'which';
import { tempFolder } from '../support/repo';
import { HONEST } from '../support/sample';
import { startPulls } from './github-pulls';
import { everythingIn, hostedProject } from './support';

describe("the forge's token", () => {
  it('reaches no agent, command, check, hook or record of a run with a scripted agent, even with the sandbox off', async () => {
    const hub = await startPulls();
    try {
      const { token, url } = hub.github;
      const [seen, bin] = [tempFolder('seen'), tempFolder('bin')];
      // Each child writes down what it was given, outside the record, where no redactor could hide it.
      const report = (who) => `{ env; git config --list; } >> ${seen}/${who} 2>&1`;
      const script = Object.fromEntries(
        ['scope', 'implement', 'verify', 'review'].map((role) => [
          role,
          [{ ...HONEST[role][0], sh: report(role), neverHears: [token] }],
        ]),
      );
      const checks = Object.entries(script.verify[0].files).map(([path, text]) => [
        path,
        `${text}\nrequire('node:child_process').execSync(${JSON.stringify(report('check'))});\n`,
      ]);
      script.verify[0].files = Object.fromEntries(checks);
      const config = {
        setup: report('setup'),
        static: [report('static')],
        tests: `${report('tests')}; node --test`,
        notify: { command: report('notify') },
        allow: { env: ['LINECLEAR_*'] },
      };
      const forge = { kind: 'github', url, repo: 'acme/shop', ci: false };
      const project = hostedProject({ remote: hub.remote, token, forge, script, config });
      for (const hook of ['commit-msg', 'pre-push', 'reference-transaction'])
        writeFileSync(join(project.repo.root, '.git/hooks', hook), `#!/bin/sh\n${report(hook)}\n`, { mode: 0o755 });
      const noteGit = `case "$*" in *lineclear-origin*) to=git-to-forge;; *) to=git;; esac; echo "$*" >> ${seen}/git-arguments; env >> ${seen}/$to`;
      writeFileSync(join(bin, 'git'), `#!/bin/sh\n${noteGit}\nexec ${which.sync('git')} "$@"\n`, { mode: 0o755 });

      const { status, stderr, reason } = await project.start(['run', 'shout'], { PATH: `${bin}:${process.env.PATH}` });
      assert.equal(status, 'pr_opened', reason);

      const forms = [token, btoa(`x-access-token:${token}`)];
      const holdsToken = (text) => forms.some((form) => text.includes(form));
      const children = readdirSync(seen);
      const expected =
        'scope implement verify review check setup static tests notify commit-msg git git-arguments'.split(' ');
      assert.deepEqual(
        expected.filter((who) => !children.includes(who)),
        [],
      );
      assert.deepEqual(
        children.filter((who) => holdsToken(readFileSync(join(seen, who), 'utf8'))),
        ['git-to-forge'],
      );
      const written = [
        everythingIn(project.home),
        everythingIn(project.repo.root),
        stderr,
        JSON.stringify(hub.github.requests),
      ];
      assert.deepEqual(written.map(holdsToken), [false, false, false, false]);
    } finally {
      await hub.github.stop();
    }
  });
});

describe('what may be imported', () => {
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => relative('server/src', join(dirname(file), fileName)));
  let graph;
  const importersOf = (module) =>
    (graph ??= globSync('server/src/**/*.ts').map((file) => [relative('server/src', file), importsOf(file)]))
      .flatMap(([file, imports]) => (imports.includes(module) ? file : []))
      .sort();

  it('keeps the code that holds the token inside adapters/hosting', () => {
    const inHosting = (...names) => names.map((name) => `adapters/hosting/${name}.ts`);
    assert.deepEqual(importersOf('adapters/hosting/sign-in'), inHosting('api', 'index', 'origin', 'transport'));
    assert.deepEqual(importersOf('adapters/hosting/transport'), inHosting('api'));
  });

  it("gives git with the token only to the run's remote and the board's ledger", () =>
    assert.deepEqual(importersOf('adapters/hosting'), ['adapters/boards/index.ts', 'adapters/forges/connection.ts']));

  it('lets no gate push, wait for CI or publish', () => {
    for (const step of ['push', 'wait-for-ci', 'publish', 'review-requests']) {
      const importers = importersOf(`engine/hosted/${step}`);
      assert.ok(importers.length > 0 && importers.every((file) => file.startsWith('engine/')), importers.join());
    }
  });
});
