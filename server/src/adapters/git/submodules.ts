import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../model/errors';
import { git, gitList, tryGit } from '../../repo/git';
import { ISOLATED } from './settings';

/**
 * Fills a checkout's submodules from the user's own copies, so that no network or credential is needed.
 * One that the user has not checked out stays empty, as it is for them.
 */
export async function fillSubmodules(repository: string, commit: string, from: string, to: string): Promise<void> {
  if (!existsSync(join(to, '.gitmodules'))) return;
  for (const entry of await gitList(['ls-tree', '-r', '-z', commit], { cwd: repository })) {
    const [, pinned, path] = /^160000 commit (\w+)\t(.*)$/s.exec(entry) ?? [];
    if (pinned === undefined || path === undefined || !existsSync(join(from, path, '.git'))) continue;
    const [source, target, index] = [join(from, path), join(to, path), join(to, `.index-${randomUUID()}`)];
    // Found with the user's own settings, which may be what marks it as safe.
    const GIT_DIR = await git(['rev-parse', '--absolute-git-dir'], { cwd: source });
    const env = { ...ISOLATED, GIT_DIR, GIT_INDEX_FILE: index, GIT_WORK_TREE: target };
    const done = await tryGit(['read-tree', '--reset', '-u', pinned], { cwd: source, env });
    await rm(index, { force: true });
    if (done === undefined)
      throw new UserError(`The submodule ${path} lacks commit ${pinned}. Run \`git submodule update\`.`);
    await fillSubmodules(source, pinned, source, target);
  }
}
