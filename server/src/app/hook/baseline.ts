import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { commitWorkingTree, type WorkingTreeCommit } from '../../adapters/git/working-tree';
import { gitList } from '../../repo/git';
import { resolveCommit, type Repository } from '../../repo/location';
import type { Baseline, Conversation } from './conversation';

const STORE_PREFIX = 'baseline-';

/** Keeps the files as they are now, in place of the conversation's earlier baseline. */
export async function keepBaseline(repository: Repository, folder: string): Promise<Baseline> {
  const earlier = (await readdir(folder)).filter((name) => name.startsWith(STORE_PREFIX));
  const store = join(await mkdtemp(join(folder, STORE_PREFIX)), 'work.git');
  const [{ commit }, head] = await Promise.all([
    commitWorkingTree(repository, store),
    resolveCommit(repository, 'HEAD'),
  ]);
  for (const name of earlier) await rm(join(folder, name), { recursive: true, force: true });
  return { head: head ?? commit, commit, store };
}

/** Where `HEAD` last went since `from` by anything but a new commit: a checkout, a pull, a reset. */
async function lastJump({ root }: Repository, from: string): Promise<string | undefined> {
  const args = ['log', '--walk-reflogs', '--no-show-signature', '-z', '-n', '500', '--format=%H %gs', 'HEAD', '--'];
  const moves = (await gitList(args, { cwd: root })).map((line) => line.split(' '));
  for (const [index, [commit, how = '']] of moves.entries()) {
    if (commit === from) return undefined;
    if (!how.startsWith('commit') && commit !== moves[index + 1]?.[0]) return commit;
  }
  return undefined;
}

/** What the agent's changes are measured from. Commits that a checkout or a pull brought are other people's. */
export async function startOfChanges(
  repository: Repository,
  { baseline }: Conversation,
  head: string,
): Promise<WorkingTreeCommit> {
  if (typeof baseline !== 'object') return { repository, commit: head };
  const jump = baseline.head === head ? undefined : await lastJump(repository, baseline.head);
  if (jump !== undefined || baseline.store === undefined) return { repository, commit: jump ?? baseline.commit };
  return { repository: { ...repository, root: baseline.store }, commit: baseline.commit };
}
