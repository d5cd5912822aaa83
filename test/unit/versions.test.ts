import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import which from 'which';
import { RUNTIMES } from '../../server/src/adapters/runtimes/registry';
import { describeVersion, TESTED } from '../../server/src/adapters/versions';
import { TESTED_SITE } from '../../server/src/wordpress/twin/diagnose';
import { tempFolder } from '../support/repo';
import { scriptedProject } from '../support/scripted';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

/** A PATH on which these programs give other versions. Git does all else as ever. */
function pathWith(versions) {
  const folder = tempFolder('bin');
  for (const [name, version] of Object.entries(versions)) {
    const rest = name === 'git' ? `exec '${which.sync('git')}' "$@"` : '';
    const script = `#!/bin/sh\ncase "$*" in *--version) echo '${version}'; exit;; esac\n${rest}\n`;
    writeFileSync(join(folder, name), script, { mode: 0o755 });
  }
  return folder + delimiter + process.env.PATH;
}

describe('the tested versions', () => {
  it('are those that the tests install, and that the manual gives', () => {
    const agents = Object.values(RUNTIMES);
    assert.deepEqual(
      Object.fromEntries(agents.map(({ install, tested }) => [install.split(' ').at(-1), tested])),
      JSON.parse(read('test/agents/package.json')).devDependencies,
    );
    assert.equal(/gitea: '(.*?)'/.exec(read('scripts/components.js'))[1], TESTED.Gitea);
    const manual = read('docs/platforms.md');
    for (const [name, version] of [
      ...Object.entries({ ...TESTED, ...TESTED_SITE }),
      ...agents.map(({ title, tested }) => [title, tested]),
    ])
      assert.ok(manual.includes(`| ${name} | ${version} |`), `${name} ${version}`);
  });

  it('are compared by number, as deep as they go', () => {
    const said = ['2.39.5', '2.9.1', '2.100.0.windows.1', '3', 'dev'].map((version) =>
      describeVersion(version, '2.39'),
    );
    assert.deepEqual(said, [
      '2.39.5',
      '2.9.1 (older than the tested 2.39)',
      '2.100.0.windows.1 (newer than the tested 2.39)',
      '3 (newer than the tested 2.39)',
      'dev (not the tested 2.39)',
    ]);
  });

  it('are named by doctor beside others, which are no fault', async () => {
    const { cli } = scriptedProject({ config: { runtimes: { default: 'claude-code', review: 'codex' } } });
    const PATH = pathWith({
      git: 'git version 2.33.0 (Apple Git-1)',
      claude: '1.0.3 (Claude Code)',
      codex: 'codex-cli 9.0.0',
    });
    const { stdout, exitCode } = await cli(['doctor'], { env: { PATH } });
    assert.match(stdout, /Claude Code .*so it was not tried\n.*Codex .*so it was not tried/);
    assert.match(stdout, /git: 2\.33\.0 \(older than the tested 2/);
    assert.match(stdout, /Claude Code 1\.0\.3 \(older than the tested .*\n.*Codex 9\.0\.0 \(newer than the tested /);
    assert.equal(exitCode, 0, stdout);
  });
});

describe('a git that cannot do the work', () => {
  it("is refused when it is too old to leave out the user's settings", async () => {
    const env = { PATH: pathWith({ git: 'git version 2.30.2' }) };
    const { reason, exitCode } = await scriptedProject().run({ env });
    assert.deepEqual([reason, exitCode], ['Lineclear needs git 2.32 or later, and this is 2.30.2. Update it.', 2]);
  });

  it('has its say when it distrusts the repository', async () => {
    const { reason } = await scriptedProject().run({ env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } });
    assert.match(reason, /^Git cannot open the repository[^]*safe\.directory/);
  });
});
