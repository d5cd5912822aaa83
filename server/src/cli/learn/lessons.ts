import { correctionFilesIn } from '../../lint/pipeline/own-gates';
import type { Pinned } from '../../engine/pinned';
import { PRODUCT_POLICY_FILE, MEMORY_FOLDER } from '../../model/correction';
import { refuseNewerMarkdown } from '../../model/newer';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { readText } from '../../repo/tree';

/** The working tree's corrections and product policy, whether or not git ignores them. */
export async function readLessons(project: string): Promise<Pick<Pinned, 'memory' | 'policy'>> {
  const tree = {
    list: async () => (await glob(`${MEMORY_FOLDER}/**`, { cwd: project, dot: true })).sort(),
    read: (path: string) => readFile(join(project, path)),
  };
  const hasPolicy = (await glob(PRODUCT_POLICY_FILE, { cwd: project, dot: true })).length > 0;
  const memory = await correctionFilesIn(tree);
  const policy = hasPolicy ? await readText(tree, PRODUCT_POLICY_FILE) : undefined;
  refuseNewerMarkdown([...memory, { path: PRODUCT_POLICY_FILE, text: policy ?? '' }]);
  return { memory, policy };
}
