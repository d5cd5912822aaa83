// A pull request is marked ready before its run ends, so that CI starts. If the run's process is killed then, it cannot
// undo that. So a second process waits for the first one's pipe to close, and makes the pull request a draft again.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { assetPath } from '../assets';
import { openForge, type HostedSettings } from './connection';

export interface GuardedPull {
  settings: HostedSettings;
  /** The user's repository. */
  root: string;
  number: number;
}

export async function backToDraft({ settings, root, number }: GuardedPull, signal?: AbortSignal): Promise<void> {
  const { pulls } = await openForge(settings, { root }, signal);
  const pull = await pulls.read(number);
  if (pull.state === 'open' && !pull.draft) await pulls.setDraft(pull, true);
}

/** Kill the guard to leave the pull request as it is. */
export async function spawnDraftGuard(pull: GuardedPull): Promise<ChildProcess> {
  const guard = spawn(process.execPath, [assetPath('dist/lineclear.js'), 'draft-guard'], {
    cwd: pull.root,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  await once(guard, 'spawn');
  await new Promise((written) => guard.stdin.on('error', written).write(JSON.stringify(pull), written));
  guard.unref();
  (guard.stdin as Socket).unref();
  return guard;
}

/** The guard's own process. Its input ends only when the run's process does. */
export async function runDraftGuard(): Promise<void> {
  await backToDraft((await json(process.stdin)) as GuardedPull);
}
