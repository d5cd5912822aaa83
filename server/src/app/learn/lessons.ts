import { correctionFilesIn } from '../../lint/pipeline/own-gates';
import type { Pinned } from '../../engine/pinned';
import { PRODUCT_POLICY_FILE, MEMORY_FOLDER } from '../../model/correction';
import { parseFrontMatter } from '../../model/front-matter';
import { refuseNewerMarkdown } from '../../model/newer';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { readText } from '../../repo/tree';

/** The working tree's corrections and product policy, whether or not git ignores them. A gate is never redacted. */
export async function readLessons(
  project: string,
  redact = (text: string): string => text,
): Promise<Pick<Pinned, 'memory' | 'policy'>> {
  const tree = {
    list: async () => (await glob(`${MEMORY_FOLDER}/**`, { cwd: project, dot: true })).sort(),
    read: (path: string) => readFile(join(project, path)),
  };
  const hasPolicy = (await glob(PRODUCT_POLICY_FILE, { cwd: project, dot: true })).length > 0;
  const memory = await correctionFilesIn(tree);
  const policy = hasPolicy ? await readText(tree, PRODUCT_POLICY_FILE) : undefined;
  refuseNewerMarkdown([...memory, { path: PRODUCT_POLICY_FILE, text: policy ?? '' }]);
  return {
    memory: memory.map(({ path, text }) => {
      const { bodyStart } = parseFrontMatter(text);
      return { path, text: text.slice(0, bodyStart) + redact(text.slice(bodyStart)) };
    }),
    policy: policy && redact(policy),
  };
}
