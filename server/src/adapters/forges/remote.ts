import type { Remote } from '../../engine/hosted/port';
import { ALIAS, type OriginGit } from '../hosting/origin';

export interface OriginRemote extends Remote {
  /** Has the remote authorise a push, and sends nothing. */
  dryRunPush(commit: string): Promise<void>;
  /** Uploads Git LFS objects, as the `pre-push` hook does in the user's own pushes. */
  pushLfs(objects: string[]): Promise<void>;
}

const PUSH = ['push', '-q', '--no-follow-tags', '--no-recurse-submodules', '--no-signed'];

export function openRemote(run: OriginGit): OriginRemote {
  return {
    async tips(...branches) {
      const refs = branches.map((branch) => `refs/heads/${branch}`);
      const lines = (await run('read', ['ls-remote', '--heads', ALIAS, ...refs])).split('\n');
      return refs.map((ref) => lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0]);
    },
    async fetch(branch) {
      const options = ['-q', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-maintenance'];
      await run('fetch from', ['fetch', ...options, ALIAS, `refs/heads/${branch}`]);
    },
    async push(branch, commit) {
      // A push to a base branch would be a merge by another name.
      if (!branch.startsWith('lineclear/')) throw new Error(`A run never pushes to ${branch}.`);
      await run(`push ${branch} to`, [...PUSH, ALIAS, `${commit}:refs/heads/${branch}`]);
    },
    async pushLfs(objects) {
      // It moves no ref, and `remote.origin.lfsurl` may say where they go.
      if (objects.length > 0) await run('push LFS objects to', ['lfs', 'push', '--object-id', 'origin', ...objects]);
    },
    async dryRunPush(commit) {
      await run('push to', [...PUSH, '--dry-run', ALIAS, `${commit}:refs/heads/lineclear/dry-run-${commit}`]);
    },
  };
}
