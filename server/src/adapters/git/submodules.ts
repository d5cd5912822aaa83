import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../system/errors';
import { git, gitList, NULL_FILE } from '../../repo/git';
import { resolveCommit } from '../../repo/location';

const PLAIN_CHECKOUT = ['core.autocrlf=false', `core.hooksPath=${NULL_FILE}`].flatMap((setting) => ['-c', setting]);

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
    // The user's own settings apply: they may be what marks it as safe, and they hold its filters, such as Git LFS.
    const GIT_DIR = await git(['rev-parse', '--absolute-git-dir'], { cwd: source });
    const env = { GIT_DIR, GIT_INDEX_FILE: index, GIT_WORK_TREE: target };
    if (!(await resolveCommit({ root: source, prefix: '' }, pinned)))
      throw new UserError(`The submodule ${path} lacks commit ${pinned}. Run \`git submodule update\`.`);
    await git([...PLAIN_CHECKOUT, 'read-tree', '--reset', '-u', '--no-recurse-submodules', pinned], {
      cwd: target,
      env,
    });
    await rm(index, { force: true });
    await fillSubmodules(source, pinned, source, target);
  }
}
