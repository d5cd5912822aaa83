import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { assetPath } from '../../adapters/assets';
import type { RunEvent } from '../../record/events';
import { stateFolder } from '../../record/home';
import { identify } from '../../record/process';

/** Gives a run a process of its own. That starts once its standard input ends, by which time the log names it. */
export async function spawnRunProcess(
  record: string,
  log: (event: RunEvent) => Promise<unknown>,
): Promise<ChildProcess> {
  const child = spawn(process.execPath, [assetPath('dist/lineclear.js'), 'drive', record], {
    cwd: record,
    env: { ...process.env, LINECLEAR_HOME: stateFolder() },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  await once(child, 'spawn');
  await log({ type: 'attached', process: identify(child.pid) });
  child.stdin.end();
  return child;
}
