import assert from 'node:assert/strict';
import { scriptedProject, turnsOf } from '../support/scripted';

describe('a `setup` that fails', () => {
  it('waits when a download broke off, and goes on with its caches and no attempt spent', async () => {
    const once = 'touch "$XDG_CACHE_HOME/tried"; echo "npm error code ECONNRESET"; exit 1';
    const setup = `if [[ $PWD == */head && ! -e $XDG_CACHE_HOME/tried ]]; then ${once}; fi`;
    const project = scriptedProject({ config: { setup, sandbox: true, attempts: 1 } });
    const { status, stage, reason, record, exitCode } = await project.run();
    assert.deepEqual([status, stage, exitCode], ['waiting', 'implement', 3], reason);
    assert.match(reason, /could not download.*ECONNRESET/);
    assert.equal((await project.json(['resume', 'shout'])).status, 'pr_opened');
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'review']);
  });

  it('blocks when it only warned of the network', async () => {
    const setup = 'echo "npm warn ECONNRESET, will retry"; echo "npm error code EUSAGE"; exit 1';
    const { status, gate } = await scriptedProject({ config: { setup } }).run();
    assert.deepEqual([status, gate], ['blocked', 'preflight']);
  });
});
