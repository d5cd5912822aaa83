import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { XMLParser } from 'fast-xml-parser';
import which from 'which';
import { parse } from 'yaml';
import { tempFolder, writeFiles } from '../support/repo';
import { scriptedProject } from '../support/scripted';
import { itInFull } from '../support/table';
import { refuses, signedIn, succeeds } from './support';

const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));
const onMachine = (settings) => signedIn(scriptedProject(settings), { HOME: tempFolder('a 100% $home') });

describe('schedule', () => {
  itInFull(
    'writes units that systemd accepts, whatever the path holds, and keeps one that a person changed',
    async () => {
      const project = onMachine({ name: `R&D "50%" $x` });
      await succeeds(project, 'schedule', 'systemd', '--day', 'fri', '--at', '2:30', '--jobs', '3');
      const units = filesIn(join(project.env.HOME, '.config/systemd/user'));
      const { all } = await execa('systemd-analyze', ['verify', '--man=no', ...units], { all: true });
      assert.deepEqual([units.length, all], [4, '']);
      const text = units.map((unit) => readFileSync(unit, 'utf8')).join('');
      assert.match(text, /"triage"\n[^]*OnCalendar=fri \*-\*-\* 02:30[^]*"work" "--jobs" "3"/);
      assert.ok(text.includes(`WorkingDirectory=${project.cwd.replace('%', '%%')}\n`));
      await refuses(project, ['schedule', 'systemd'], /exists, and differs/);
      await refuses(project, ['schedule', '--at', '25:00'], /such as 05:30/);
    },
  );

  itInFull('writes a launchd job whose command works with no environment', async () => {
    const project = onMachine({ name: 'R&D <x>' });
    await succeeds(project, 'schedule', 'launchd');
    const [, work] = filesIn(join(project.env.HOME, 'Library/LaunchAgents'));
    const parser = new XMLParser({ parseTagValue: false, htmlEntities: true });
    const { string, array } = parser.parse(readFileSync(work, 'utf8'), true).plist.dict;
    const { stdout } = await execa(array.string[0], array.string.slice(1), {
      cwd: string[1],
      env: {},
      extendEnv: false,
    });
    assert.match(stdout, /The queue is empty/);
  });

  it("reads launchd's env file as systemd would, and runs none of it", async () => {
    const project = onMachine();
    await succeeds(project, 'schedule', 'launchd');
    const lines = ['# A=comment', 'SPACES=abcd efgh $HOME', '', 'export QUOTED="a b"', 'LAST=1'];
    writeFiles(project.env.HOME, { '.config/lineclear/env': lines.join('\r\n') });
    const [, work] = filesIn(join(project.env.HOME, 'Library/LaunchAgents'));
    const parser = new XMLParser({ parseTagValue: false, htmlEntities: true });
    const [shell, ...args] = parser.parse(readFileSync(work, 'utf8')).plist.dict.array.string.slice(0, 4);
    const { all } = await execa(shell, [...args, 'printenv', 'SPACES', 'QUOTED', 'LAST'], { all: true });
    assert.equal(all, 'abcd efgh $HOME\na b\n1');
  });

  it("keeps Gitea's CI in .github, and another repository's requests out of a public log", async () => {
    const config = { board: { kind: 'gitea', repo: 'maker/ideas' }, forge: 'gitea' };
    const project = onMachine({ config, files: { '.github/workflows/ci.yml': 'on: push\n' } });
    await succeeds(project, 'schedule', 'gitea');
    assert.ok(!readdirSync(project.cwd).includes('.gitea'));
    const { steps } = parse(readFileSync(join(project.cwd, '.github/workflows/lineclear-work.yml'), 'utf8')).jobs.work;
    const script = `lineclear() { echo A request; echo A request >&2; }\n${steps.at(-2).run}`;
    const log = async (IS_PRIVATE) => (await execa('bash', ['-ec', script], { env: { IS_PRIVATE }, all: true })).all;
    assert.match(await log('true'), /A request/);
    assert.doesNotMatch(await log('false'), /A request/);
  });

  itInFull("gives a runner the token of a board that is not the forge's", async () => {
    const project = onMachine({ config: { board: 'gitea', forge: 'github' } });
    assert.match(await succeeds(project, 'schedule', 'github'), /secrets LINECLEAR_FORGE_TOKEN, GITEA_TOKEN,/);
  });

  it('writes workflows that actionlint accepts, and none for a queue that no runner could see', async () => {
    await refuses(onMachine(), ['schedule', 'github'], /on this machine alone/);
    const actionlint =
      which.sync('actionlint', { nothrow: true }) ?? join(process.cwd(), '.components/actionlint/bin/actionlint');
    for (const kind of ['github', 'gitea']) {
      const runtimes = { default: 'claude-code', review: 'codex' };
      const project = onMachine({ config: { board: kind, forge: kind, sandbox: true, runtimes } });
      await succeeds(project, 'schedule', kind, '--jobs', '4');
      const files = filesIn(join(project.cwd, `.${kind}/workflows`));
      // Gitea needs a version of upload-artifact that GitHub has retired.
      await execa(actionlint, [...(kind === 'gitea' ? ['-ignore', 'upload-artifact@v3'] : []), ...files], {
        cwd: project.cwd,
      });
      const { strategy, steps } = parse(readFileSync(files[1], 'utf8')).jobs.work;
      assert.deepEqual(strategy.matrix.runner, [1, 2, 3, 4]);
      assert.match(steps.at(-2).run, /^#.*\nlineclear work --budget 25\.00/);
      assert.equal(steps.at(-2).env.CLAUDE_CODE_OAUTH_TOKEN, '${{ secrets.CLAUDE_CODE_OAUTH_TOKEN }}');
      assert.equal(steps.at(-1).with.path, `${steps.at(-2).env.LINECLEAR_HOME}/runs`);
      assert.match(steps.at(-1).if, /repository\.private/);
    }
  });
});
