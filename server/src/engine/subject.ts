import type { Config } from '../model/config';
import { changesBetween, type Change } from '../repo/changes';
import { commitTree } from '../repo/commit-tree';
import type { CommitTree, Subject } from './gate';
import { memoIn } from './journal';
import type { Ports, Store } from './ports';

/** What stays the same for every commit that one run judges. */
export interface RunContext {
  config: Config;
  base: CommitTree;
  ports: Ports;
  record: string;
  /** Set where what gates work out must not serve a later verdict. It is held here, and not in the record. */
  unsaved?: Map<string, string>;
}

interface View {
  tree: CommitTree;
  changes?: Promise<Change[]>;
}

/** A commit never changes, and every gate of a stage looks at the same one. */
const views = new WeakMap<Store, Map<string, View>>();

function viewOf(store: Store, commit: string): View {
  const known = views.get(store) ?? new Map<string, View>();
  const view = known.get(commit) ?? { tree: commitTree(store.repository, commit) as CommitTree };
  views.set(store, known.set(commit, view));
  return view;
}

export function treeOf({ store }: Pick<Ports, 'store'>, commit: string): CommitTree {
  return viewOf(store, commit).tree;
}

export async function subjectFor(
  { config, base, ports, record, unsaved }: RunContext,
  commit: string,
  request?: Subject['request'],
  waived: readonly string[] = [],
): Promise<Subject> {
  const { store, checkouts, baseResults, secrets, references, site, guards } = ports;
  const view = viewOf(store, commit);
  const [head, changes] = [view.tree, await (view.changes ??= changesBetween(store.repository, base.commit, commit))];
  return {
    config,
    base,
    head,
    changes,
    request,
    waived,
    references,
    store,
    checkouts,
    baseResults,
    secrets,
    site,
    guards,
    once: memoIn(record, unsaved),
  };
}
