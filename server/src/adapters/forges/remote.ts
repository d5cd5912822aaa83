import type { Remote } from '../../engine/hosted/port';
import { ORIGIN_ALIAS, type OriginGit } from '../hosting/origin';
import { FETCH_OBJECTS_ONLY, PUSH_REF_ONLY } from '../../repo/git';

export interface OriginRemote extends Remote {
  /** Has the remote authorise a push, and sends nothing. */
  dryRunPush(commit: string): Promise<void>;
  /** Uploads Git LFS objects, as the `pre-push` hook does in the user's own pushes. */
  pushLfs(objects: string[]): Promise<void>;
}

export function openRemote(run: OriginGit): OriginRemote {
  return {
    async tips(...branches) {
      const refs = branches.map((branch) => `refs/heads/${branch}`);
      const lines = (await run('read', ['ls-remote', '--heads', ORIGIN_ALIAS, ...refs])).split('\n');
      return refs.map((ref) => lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0]);
    },
    async fetch(branch) {
      await run('fetch from', ['fetch', '-q', ...FETCH_OBJECTS_ONLY, ORIGIN_ALIAS, `refs/heads/${branch}`]);
    },
    async push(branch, commit) {
      // A push to a base branch would be a merge by another name.
      if (!branch.startsWith('lineclear/')) throw new Error(`A run never pushes to ${branch}.`);
      await run(`push ${branch} to`, ['push', ...PUSH_REF_ONLY, ORIGIN_ALIAS, `${commit}:refs/heads/${branch}`]);
    },
    async pushLfs(objects) {
      // It moves no ref, and `remote.origin.lfsurl` may say where they go.
      if (objects.length > 0) await run('push LFS objects to', ['lfs', 'push', '--object-id', 'origin', ...objects]);
    },
    async dryRunPush(commit) {
      await run('push to', [
        'push',
        ...PUSH_REF_ONLY,
        '--dry-run',
        ORIGIN_ALIAS,
        `${commit}:refs/heads/lineclear/dry-run-${commit}`,
      ]);
    },
  };
}
