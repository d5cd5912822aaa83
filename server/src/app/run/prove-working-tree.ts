import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { commitWorkingTree, type WorkingTreeCommit } from '../../adapters/git/working-tree';
import { checkoutsFolder, runsFolder, storeFolder } from '../../record/home';
import { changesBetween } from '../../repo/changes';
import { defaultBranch } from '../../repo/location';
import { UserError } from '../../system/errors';
import { renameWhenFree } from '../../system/rename';
import { openRepository, resolveBase } from './inputs';
import { configuredBase, forkOf, recordJudged, type ProofOptions, type RecordedProof } from './prove';

/** The files on disk hold no change to judge. */
class NothingToProve extends UserError {}

/**
 * Starts the record of a proof of the files on disk. They are compared with where the branch left its base, or with
 * `since`: what `commitWorkingTree` kept of them earlier.
 */
export async function recordWorkingTreeProof(
  folder: string,
  options: ProofOptions & { since?: WorkingTreeCommit },
): Promise<RecordedProof> {
  const { project, repository } = await openRepository(folder);
  const { since } = options;
  const named = options.base ?? (since ? undefined : await configuredBase(repository, project));
  const tip = await resolveBase(repository, named ?? (since ? undefined : await defaultBranch(repository)) ?? 'HEAD');
  // The record has no name yet. The store moves to its place once it has one.
  const checkouts = dirname(checkoutsFolder(join(runsFolder(project), 'new')));
  await mkdir(checkouts, { recursive: true });
  const draft = await mkdtemp(join(checkouts, '.new-'));
  try {
    const { repository: holder, commit: work } = await commitWorkingTree(repository, join(draft, 'work.git'), since);
    const commit = since?.commit ?? (await forkOf(holder, tip, { ref: 'HEAD', commit: work }));
    const changes = await changesBetween(holder, commit, work);
    if (changes.length === 0) throw new NothingToProve(`The working tree changes nothing against ${tip.ref}.`);
    const judged = { project, repository, holder, base: { ref: tip.ref, commit }, work, changes, rules: tip };
    const names = { name: 'working-tree', title: 'Proof of the working tree' };
    const proof = await recordJudged({ ...judged, ...names, start: folder, notices: [] }, options);
    await mkdir(checkoutsFolder(proof.record), { recursive: true });
    await rm(storeFolder(proof.record), { recursive: true, force: true });
    await renameWhenFree(holder.root, storeFolder(proof.record));
    return proof;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
