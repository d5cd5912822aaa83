import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { proofInRecord, type ProofFile } from '../../engine/report/proof-files';
import { listRuns } from '../../record/runs';
import { git } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { isAncestor } from '../../repo/merge';

/** The proof of the latest run that kept it off its branch, and whose commit is among those from `base` to `work`. */
export async function proofKeptFor(
  project: string,
  repository: Repository,
  { base, work }: { base: string; work: string },
): Promise<{ run: string; proof: ProofFile[] } | undefined> {
  for (const { run, record, state } of await listRuns(project)) {
    const head = state?.branch === undefined ? undefined : state.forBranch?.head;
    if (head === undefined || !(await isAncestor(repository, head, work))) continue;
    if (!(await isAncestor(repository, head, base))) return { run, proof: await proofInRecord(record) };
  }
  return undefined;
}

/** Work in progress, which no ref names and which is never pushed: `tree` with the proof laid over it, on `parent`. */
export async function commitWithProof(
  { root, prefix }: Repository,
  { tree, parent, proof }: { tree: string; parent: string; proof: readonly ProofFile[] },
): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'lineclear-index-'));
  const env = { GIT_INDEX_FILE: join(folder, 'index') };
  const run = (args: string[], input?: string): Promise<string> => git(args, { cwd: root, env, input });
  try {
    await run(['read-tree', tree]);
    for (const { path, text } of proof) {
      const object = await run(['hash-object', '-w', '--stdin'], text);
      await run(['update-index', '--add', '--cacheinfo', '100644', object, prefix + path]);
    }
    const identity = ['-c', 'user.name=Lineclear', '-c', 'user.email=lineclear@localhost'];
    const written = await run(['write-tree']);
    return await run([...identity, 'commit-tree', '--no-gpg-sign', '-p', parent, '-m', 'Work in progress', written]);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
