import type { ChildProcess } from 'node:child_process';
import type { HostedForge } from '../../engine/hosted/port';
import { UserError } from '../../system/errors';
import { commandName } from '../../system/command-names';
import { newLfsObjects } from '../git/lfs';
import type { GitStore } from '../git/store';
import { inspectForge } from './access';
import { openForge, type Connection, type HostedSettings } from './connection';
import { backToDraft, spawnDraftGuard } from './draft-guard';
import { copyToUser } from './local';

/** `cancel` kills a run that has not ended in 10 s. */
const GRACE_MS = 7000;

/** A signal that follows this one after a delay. */
function afterGrace(signal: AbortSignal): AbortSignal {
  const late = new AbortController();
  const startTimer = (): void => void setTimeout(() => late.abort(), GRACE_MS).unref();
  if (signal.aborted) startTimer();
  else signal.addEventListener('abort', startTimer, { once: true });
  return late.signal;
}

/** The forge port for a hosted service. It signs in at its first use. */
export function hostedForge(settings: HostedSettings, store: GitStore, signal: AbortSignal): HostedForge {
  const { root } = store.origin;
  let opened: Promise<Connection> | undefined;
  let guard: ChildProcess | undefined;
  const open = (): Promise<Connection> => (opened ??= openForge(settings, store.origin, signal));
  const stopDraftGuard = (): void => {
    guard?.kill('SIGKILL');
    guard = undefined;
  };
  return {
    async obstacle(branch, base, revising) {
      try {
        const connection = await open();
        await inspectForge(connection, settings, store.origin, base, { branch, revising });
        if (revising || (await connection.remote.tips(branch))[0] === undefined) return undefined;
        return `The branch ${branch} exists on the remote \`origin\`. ${commandName('revise')} takes up its pull request; to start afresh, delete the branch.`;
      } catch (error) {
        if (error instanceof UserError) return error.message;
        throw error;
      }
    },
    pulls: async () => (await open()).pulls,
    async remote() {
      const { remote } = await open();
      async function push(branch: string, commit: string): Promise<void> {
        await copyToUser(store, commit);
        await remote.pushLfs(await newLfsObjects(store.repository, commit));
        await remote.push(branch, commit);
      }
      return { ...remote, push };
    },
    async backToDraft(number) {
      await backToDraft({ settings, root, number }, afterGrace(signal));
      stopDraftGuard();
    },
    async startDraftGuard(number) {
      guard ??= await spawnDraftGuard({ settings, root, number });
    },
    stopDraftGuard,
  };
}
