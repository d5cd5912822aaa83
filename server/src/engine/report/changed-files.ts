import { isProofFile } from '../../model/layout';
import type { Change } from '../../repo/changes';
import { gitList, relativeToProject } from '../../repo/git';
import type { Subject } from '../gate';

export interface ChangedFile {
  path: string;
  /** "new", or "edited, approved by a person". */
  how: string;
  added: number;
  removed: number;
  /** Whether it is the spec or a check. */
  isProof: boolean;
}

/** The product's files first. */
export async function changedFilesOf(subject: Subject): Promise<ChangedFile[]> {
  const { store, base, head, request } = subject;
  const { root, prefix } = store.repository;
  const args = ['diff-tree', '-r', '-z', '--numstat', '--no-renames', base.commit, head.commit];
  const counts = new Map(
    (await gitList(args, { cwd: root })).map((row) => {
      const [added, removed, ...path] = row.split('\t');
      // Git counts no lines in a binary file.
      return [relativeToProject(prefix, path.join('\t')), { added: Number(added) || 0, removed: Number(removed) || 0 }];
    }),
  );
  return subject.changes
    .map((change) => ({
      path: change.path,
      how: describeChange(subject, change),
      isProof: request !== undefined && isProofFile(request.id, change.path),
      ...(counts.get(change.path) ?? { added: 0, removed: 0 }),
    }))
    .sort((one, other) => Number(one.isProof) - Number(other.isProof));
}

function describeChange({ request, waived, approved }: Subject, { path, before, after }: Change): string {
  const isOpened = before !== undefined && [...waived, ...(approved ?? [])].includes(path);
  const registers = !isOpened && request?.spec.files.register.includes(path);
  const how = !before ? 'new' : !after ? 'deleted' : registers ? 'gains a registration' : 'edited';
  if (waived.includes(path)) return `${how}, **waived by a person**`;
  return isOpened ? `${how}, **approved by a person**` : how;
}
