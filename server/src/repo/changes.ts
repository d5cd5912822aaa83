import { gitList, relativeToProject } from './git';
import type { Repository } from './location';

export interface GitEntry {
  /** Git's: 100644, 100755, 120000 for a link, 160000 for a nested repository. */
  mode: string;
  object: string;
}

/** One path that differs. A rename is a deletion and an addition. */
export interface Change {
  /** Relative to the project, so it starts with `../` when it lies outside it. */
  path: string;
  before?: GitEntry;
  after?: GitEntry;
}

/** Every difference between two commits or trees, in the whole repository. */
export async function changesBetween(repository: Repository, from: string, to: string): Promise<Change[]> {
  const args = ['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=none', from, to];
  return readChanges(repository, await gitList(args, { cwd: repository.root }));
}

/** From the fields of git's `--raw -z` output. */
export function readChanges({ prefix }: Repository, fields: string[]): Change[] {
  const entry = (mode = '', object = ''): GitEntry | undefined => (mode === '000000' ? undefined : { mode, object });
  const changes: Change[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [oldMode, newMode, oldObject, newObject] = (fields[index] ?? '').slice(1).split(' ');
    const path = relativeToProject(prefix, fields[index + 1] ?? '');
    changes.push({ path, before: entry(oldMode, oldObject), after: entry(newMode, newObject) });
  }
  return changes;
}
