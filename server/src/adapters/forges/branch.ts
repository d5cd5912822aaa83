import type { Config } from '../../model/config';
import { git } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { isHosted, openForge } from './connection';

/** Whether the branch exists where a run would create it. */
export async function isBranchTaken(
  settings: Config['forge'],
  repository: Repository,
  branch: string,
): Promise<boolean> {
  if (!isHosted(settings))
    return (await git(['for-each-ref', `refs/heads/${branch}`], { cwd: repository.root })) !== '';
  const { remote } = await openForge(settings, repository);
  return (await remote.tips(branch))[0] !== undefined;
}
