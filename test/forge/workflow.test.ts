import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import which from 'which';
import { parse } from 'yaml';
import { lineclear, PROGRAM } from '../support/cli';
import { makeRepo, tempFolder } from '../support/repo';
import { FILES, SPEC } from '../support/sample';
import { scriptedProject } from '../support/scripted';
import { itInFull } from '../support/table';

const ACTIONLINT =
  which.sync('actionlint', { nothrow: true }) ??
  fileURLToPath(new URL('../../.components/actionlint/bin/actionlint', import.meta.url));

describe('the release workflow', () => {
  it('names the repository before it makes either package', async () => {
    const { steps } = parse(readFileSync('.github/workflows/release.yml', 'utf8')).jobs.draft;
    const commands = steps.map(({ run = '' }) => run);
    const firstPackage = commands.findIndex((run) => /npm pack|vsce package/.test(run));
    const [edit] = commands.slice(0, firstPackage).filter((run) => run.includes('npm pkg set'));
    const cwd = tempFolder('release');
    writeFileSync(join(cwd, 'package.json'), '{}');
    const env = { GITHUB_SERVER_URL: 'https://example.com', GITHUB_REPOSITORY: 'acme/shop' };
    await execa('bash', ['-ec', edit], { cwd, env });
    const { repository } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
    assert.deepEqual(repository, { type: 'git', url: 'https://example.com/acme/shop.git' });
  });
});

describe("init's part in a forge", () => {
  itInFull('names a forge only when a person does', async () => {
    const forgeAfter = async (...flags) => {
      const { root, git } = makeRepo(FILES);
      git('remote', 'add', 'origin', 'git@github.com:acme/shop.git');
      await lineclear(['init', '--yes', ...flags], { cwd: root });
      return parse(readFileSync(join(root, '.lineclear/config.yml'), 'utf8')).forge;
    };
    assert.equal(await forgeAfter(), undefined);
    assert.deepEqual(await forgeAfter('--forge', 'github', '--reviewer', '@ada'), {
      kind: 'github',
      reviewer: '@ada',
      ci: true,
    });
  });

  it('writes a workflow that actionlint accepts, and whose commands annotate a faulty pull request', async () => {
    const { repo, cli, home } = scriptedProject({ folder: 'shop' });
    await cli(['init', '--yes', '--workflow', 'https://example.com/lineclear.tgz']);
    const file = join(repo.root, '.github/workflows/lineclear-shop-prove.yml');
    await execa(ACTIONLINT, [file], { cwd: repo.root });
    const { env, permissions, jobs } = parse(readFileSync(file, 'utf8'));
    assert.deepEqual([env.LINECLEAR_PACKAGE, permissions], ['https://example.com/lineclear.tgz', { contents: 'read' }]);

    repo.git('update-ref', 'refs/remotes/origin/main', repo.commit());
    repo.git('checkout', '-q', '--detach');
    repo.commit({ 'shop/.lineclear/specs/shout.md': SPEC.replace('toUpperCase', 'Hello') });
    const bin = tempFolder('bin');
    writeFileSync(join(bin, 'lineclear'), `#!/bin/sh\nexec "${process.execPath}" "${PROGRAM}" "$@"\n`, { mode: 0o755 });
    const variables = { ...jobs.prove.env, BASE: 'origin/main', PATH: `${bin}:${process.env.PATH}`, HOME: home };
    for (const [step, title] of Object.entries({ Lint: 'wrong-receipt', Prove: 'receipts' })) {
      const { run } = jobs.prove.steps.find(({ name }) => name === step);
      const options = { cwd: repo.root, env: variables, extendEnv: false, reject: false };
      const { exitCode, stdout } = await execa('bash', ['-ec', run], options);
      assert.equal(exitCode, 1, stdout);
      assert.match(
        stdout,
        new RegExp(`^::error file=shop/.lineclear/specs/shout.md,line=11,col=\\d+,title=${title}::`, 'm'),
      );
    }
  });
});
