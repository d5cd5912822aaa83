import assert from 'node:assert/strict';
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import which from 'which';
import { readEvents } from '../../server/src/record/log';
import { lineclear } from '../support/cli';
import { tempFolder } from '../support/repo';

describe('lineclear demo', () => {
  it('has the real gates catch a false claim and a hollow check, with no node on PATH and no git identity', async () => {
    const [PATH, HOME] = [tempFolder('bin'), tempFolder('my home')];
    for (const name of ['git', 'bash']) symlinkSync(which.sync(name), join(PATH, name));
    writeFileSync(join(HOME, '.gitconfig'), '[commit]\ngpgsign = true\n[user]\nuseConfigOnly = true\n');
    const env = { PATH, HOME, LINECLEAR_HOME: join(HOME, 'state') };
    const { stdout, stderr, exitCode } = await lineclear(['demo', '--json'], { cwd: HOME, env });
    assert.equal(exitCode, 0, stdout + stderr);
    assert.match(stderr, /scripted/);
    const { status, branch, record } = JSON.parse(stdout);
    assert.equal(status, 'pr_opened');

    const failures = (await readEvents(record)).filter(({ verdict }) => verdict?.outcome === 'failed');
    assert.deepEqual(
      failures.map(({ gate }) => gate),
      ['receipts', 'real-path'],
    );
    const demos = join(HOME, 'state/demos');
    const page = execaSync('git', ['show', `${branch}:docs/overdue-report.md`], {
      cwd: join(demos, readdirSync(demos)[0]),
    });
    assert.match(page.stdout, /^# See which invoices are overdue/);
  }).timeout(120_000);
});
