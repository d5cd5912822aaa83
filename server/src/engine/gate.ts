import type { Config } from '../model/config';
import type { Spec } from '../model/spec';
import type { Verdict } from '../record/verdict';
import type { Change } from '../repo/changes';
import type { Tree } from '../repo/tree';
import type { Guards } from './guards';
import type { BaseResults, Checkouts, Secrets, Store } from './ports';
import type { Site } from './site';

export type CommitTree = Tree & { readonly commit: string };

/** One commit under judgement. The same for a stage, for `prove` and for a drill. */
export interface Subject {
  config: Config;
  /** Set where the project has no config, and so nowhere to list the tests that already fail. */
  hasNoConfig?: true;
  base: CommitTree;
  head: CommitTree;
  changes: readonly Change[];
  /** Absent only when `prove` is given a change with no spec. */
  request?: { id: string; spec: Spec };
  /** Files that a person admitted for this run. */
  waived: readonly string[];
  /** Files that a person approved an edit of. Absent unless the spec is an edit, and has an approval. */
  approved?: readonly string[];
  references: ReadonlyMap<string, Tree>;
  store: Store;
  checkouts: Checkouts;
  baseResults: BaseResults;
  secrets: Secrets;
  site?: Site;
  guards?: Guards;
  /** Works a JSON value out once in a run, however often the run is resumed. */
  once<Value>(key: string, compute: () => Promise<Value>): Promise<Value>;
}

/** A gate that throws has failed. */
export type Gate = (subject: Subject) => Promise<Verdict>;
