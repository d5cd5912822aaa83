import type { Finding } from '../record/verdict';
import { gitList, tryGit, type GitError, relativeToProject } from './git';
import type { Repository } from './location';

export async function isAncestor({ root }: Repository, older: string, newer: string): Promise<boolean> {
  return (await tryGit(['merge-base', '--is-ancestor', older, newer], { cwd: root })) !== undefined;
}

/** The tree that merging would give, with git's markers in it. No ref, index or file changes. Needs git 2.38. */
export async function trialMerge(
  { root, prefix }: Repository,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts: Finding[] }> {
  const args = ['merge-tree', '--write-tree', '-z', '--name-only', ours, theirs];
  const [tree = '', ...fields] = await gitList(args, { cwd: root }).catch((error: GitError) => {
    // Git exits with 1 for a conflict, and for a commit that it lacks. Only the first prints a tree.
    if (error.exitCode !== 1 || error.stdout.length === 0) throw error;
    return error.stdout.toString().split('\0');
  });
  const conflicts: Finding[] = [];
  // After the names come git's notes: a count, that many paths, a kind and a message.
  for (let at = fields.indexOf('') + 1; Number(fields[at]) > 0; at += Number(fields[at]) + 3) {
    const [kind = '', message = ''] = fields.slice(at + Number(fields[at]) + 1);
    const file = relativeToProject(prefix, fields[at + 1] ?? '');
    if (kind.startsWith('CONFLICT')) conflicts.push({ file, message: message.trim() });
  }
  return { tree, conflicts };
}
