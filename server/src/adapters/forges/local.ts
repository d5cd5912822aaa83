import { devNull } from 'node:os';
import type { Forge } from '../../engine/ports';
import { git, gitBytes, tryGit } from '../../repo/git';
import { resolveCommit } from '../../repo/location';
import type { GitStore } from '../git/store';

/** Leaves a branch in the user's own repository, and touches nothing else there. */
export function localForge({ origin, repository }: GitStore): Forge {
  const user = { cwd: origin.root };
  return {
    async obstacle(branch) {
      // Git cannot hold both a branch and a folder of branches under one name.
      const names = (await git(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads'], user)).split('\n');
      const inTheWay = names.find((name) => `${name}/`.startsWith(`${branch}/`) || branch.startsWith(`${name}/`));
      if (inTheWay === undefined) return undefined;
      return `The branch ${inTheWay} exists, and a run never moves a branch. Merge, rename or delete it first.`;
    },

    async publish(branch, commit) {
      const ref = `refs/heads/${branch}`;
      if ((await resolveCommit(origin, ref)) === commit) return;
      // Only what this commit reaches is sent, so nothing from an earlier attempt enters the user's repository.
      const input = `${commit}\n^${commit}^\n`;
      const pack = await gitBytes(['pack-objects', '-q', '--revs', '--stdout'], { cwd: repository.root, input });
      await git(['unpack-objects', '-q'], { ...user, input: pack });
      const create = ['-c', `core.hooksPath=${devNull}`, 'update-ref', '-m', 'lineclear: proved', ref, commit, ''];
      if ((await tryGit(create, user)) === undefined) {
        throw new Error((await this.obstacle(branch)) ?? `Git could not create the branch ${branch}.`);
      }
    },
  };
}
