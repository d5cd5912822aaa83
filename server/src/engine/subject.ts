import type { Config } from '../model/config';
import { changesBetween } from '../repo/changes';
import { commitTree } from '../repo/commit-tree';
import type { CommitTree, Subject } from './gate';
import { memoIn } from './journal';
import type { Ports } from './ports';

/** What stays the same for every commit that one run judges. */
export interface Bench {
  config: Config;
  base: CommitTree;
  ports: Ports;
  record: string;
}

export function treeOf({ store }: Pick<Ports, 'store'>, commit: string): CommitTree {
  return commitTree(store.repository, commit) as CommitTree;
}

export async function subjectFor(
  { config, base, ports, record }: Bench,
  commit: string,
  request?: Subject['request'],
  waived: readonly string[] = [],
): Promise<Subject> {
  const { store, checkouts, secrets, references } = ports;
  const head = commit === base.commit ? base : treeOf(ports, commit);
  const changes = await changesBetween(store.repository, base.commit, commit);
  return { config, base, head, changes, request, waived, references, store, checkouts, secrets, once: memoIn(record) };
}
