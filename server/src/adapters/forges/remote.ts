import type { Remote } from '../../engine/hosted/port';
import type { Hosting } from '../hosting';
import { ALIAS, originGit } from '../hosting/origin';

export async function openRemote(root: string, hosting: Hosting, signal?: AbortSignal): Promise<Remote> {
  const run = await originGit(root, hosting, signal);
  return {
    async tips(...branches) {
      const refs = branches.map((branch) => `refs/heads/${branch}`);
      const lines = (await run('read', ['ls-remote', '--heads', ALIAS, ...refs])).split('\n');
      return refs.map((ref) => lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0]);
    },
    async fetch(branch) {
      const quiet = ['-q', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-maintenance'];
      await run('fetch from', ['fetch', ...quiet, ALIAS, `refs/heads/${branch}`]);
    },
    async push(branch, commit) {
      // A push to a base branch would be a merge by another name.
      if (!branch.startsWith('lineclear/')) throw new Error(`A run never pushes to ${branch}.`);
      const alone = ['-q', '--no-follow-tags', '--no-recurse-submodules', '--no-signed'];
      await run(`push ${branch} to`, ['push', ...alone, ALIAS, `${commit}:refs/heads/${branch}`]);
    },
  };
}
