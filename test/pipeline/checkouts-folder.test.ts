import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../support/repo';
import { FEATURE, FILES, HONEST } from '../support/sample';
import { scriptedProject } from '../support/scripted';

const REFUSES_HIDDEN = "require('node:test')('is served', () => require('assert')(!__dirname.includes('/.')));\n";

describe('checkouts with no LINECLEAR_HOME', () => {
  const freshHome = () => {
    const HOME = tempFolder('home');
    return { env: { HOME, LINECLEAR_HOME: '', XDG_STATE_HOME: '' }, visible: join(HOME, 'lineclear-checkouts') };
  };

  it("lie in no hidden folder, and are closed to other users and to another run's commands", async () => {
    const { env, visible } = freshHome();
    const other = join(visible, 'other-project');
    const cannotRead = `require('node:test')('is apart', () => require('assert')(!require('fs').existsSync('${other}')));\n`;
    const files = { ...FILES, 'test/path.test.js': REFUSES_HIDDEN + cannotRead };
    const project = scriptedProject({ files, config: { sandbox: true, allow: { read: [env.HOME] } } });
    const prove = async () => {
      const { status, reason } = await project.json(['prove', '--working-tree'], { env });
      assert.equal(status, 'clear', reason);
    };
    project.repo.write({ 'README.md': '# Greets\n' });
    await prove();
    assert.equal(statSync(visible).mode & 0o777, 0o700);
    mkdirSync(other);
    project.repo.write({ 'README.md': '# Greets you\n' });
    await prove();
  });

  it('stay in the state folder for a run that started there, and where the home takes no folder', async () => {
    const { env, visible } = freshHome();
    writeFileSync(visible, '');
    const implement = [{ files: FEATURE, say: 'BLOCKED: Which name?' }, { say: 'Added the format.' }];
    const project = scriptedProject({ script: { ...HONEST, implement } });
    const stopped = await project.json(['run', 'shout'], { env });
    assert.equal(stopped.status, 'blocked', stopped.reason);
    assert(existsSync(join(env.HOME, '.local/state/lineclear/checkouts')));
    renameSync(visible, `${visible}.txt`);
    const { status, reason } = await project.json(['resume', stopped.run], { env });
    assert.equal(status, 'pr_opened', reason);
    assert.deepEqual(readdirSync(visible), []);
  });
});
