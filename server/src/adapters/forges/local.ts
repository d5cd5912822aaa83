import type { Forge } from '../../engine/ports';
import { git, gitBytes, NULL_FILE, tryGit } from '../../repo/git';
import { resolveCommit } from '../../repo/location';
import { copyLfsObjects, newLfsObjects } from '../git/lfs';
import type { GitStore } from '../git/store';

/** Only what this commit adds to its parents is sent, so nothing from an earlier attempt enters the user's repository. */
export async function copyToUser({ origin, originGit, repository }: GitStore, commit: string): Promise<void> {
  await copyLfsObjects(await newLfsObjects(repository, commit), repository.root, originGit);
  const input = `${commit}^!\n`;
  const pack = await gitBytes(['pack-objects', '-q', '--revs', '--stdout'], { cwd: repository.root, input });
  await git(['unpack-objects', '-q'], { cwd: origin.root, input: pack });
}

/** Leaves a branch in the user's own repository, and touches nothing else there. */
export function localForge(store: GitStore): Forge {
  const { origin } = store;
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
      await copyToUser(store, commit);
      const create = ['-c', `core.hooksPath=${NULL_FILE}`, 'update-ref', '-m', 'lineclear: proved', ref, commit, ''];
      if ((await tryGit(create, user)) === undefined) {
        throw new Error((await this.obstacle(branch)) ?? `Git could not create the branch ${branch}.`);
      }
    },
  };
}
