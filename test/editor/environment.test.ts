import assert from 'node:assert/strict';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDevelopmentMachine, userEnvironment } from '../../client/src/environment';
import { tempFolder, writeFiles } from '../support/repo';

const DOCK_PATH = '/usr/bin:/bin:/usr/sbin:/sbin';

/** What an editor has when it was started from the Dock, and could not ask the shell. */
function fromDock(profile) {
  const HOME = tempFolder('home');
  writeFiles(HOME, { '.bash_profile': profile, '.local/bin/agent': '' });
  return { HOME, PATH: DOCK_PATH, SHELL: '/bin/bash' };
}

describe("the editor's environment", () => {
  it("is the login shell's, when the editor has only the system's PATH", async () => {
    const own = fromDock('echo Welcome; export PATH="$HOME/my tools:/usr/bin" NVM_DIR="$HOME/.nvm"\n');
    const { variables, warning } = await userEnvironment(own);
    assert.deepEqual(
      [variables.PATH, variables.NVM_DIR, warning],
      [`${own.HOME}/my tools:${DOCK_PATH}`, `${own.HOME}/.nvm`, undefined],
    );
    assert.doesNotMatch(Object.keys(variables).join(), /ELECTRON|LINECLEAR|VSCODE/);
  });

  it('is left as it is, with no shell started, when the editor has more', async () => {
    const own = { ...fromDock('touch "$HOME/started"\n'), PATH: `/opt/homebrew/bin:${DOCK_PATH}` };
    assert.deepEqual(await userEnvironment(own), { variables: own });
    assert.equal(existsSync(join(own.HOME, 'started')), false);
  });

  it('gets the usual folders, and a warning, when the shell fails, hangs or is missing', async () => {
    const hanging = tempFolder();
    writeFiles(hanging, { shell: '#!/bin/sh\ntrap "" TERM\nwhile :; do sleep 1; done\n' });
    chmodSync(join(hanging, 'shell'), 0o755);
    for (const SHELL of ['/bin/bash', join(hanging, 'shell'), join(hanging, 'none')]) {
      const own = { ...fromDock('exit 1\n'), SHELL };
      const { variables, warning } = await userEnvironment(own, 1);
      assert.ok(variables.PATH.startsWith(`${own.HOME}/.local/bin:`) && variables.PATH.endsWith(DOCK_PATH));
      assert.ok(warning.includes(SHELL));
    }
  });

  it('takes a dev container and WSL for a development machine, and one over SSH for a server', () => {
    const remotes = [undefined, 'dev-container', 'wsl', 'codespaces', 'ssh-remote'];
    assert.deepEqual(remotes.map(isDevelopmentMachine), [true, true, true, true, false]);
  });
});
