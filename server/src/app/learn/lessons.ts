import { correctionFilesIn } from '../../lint/pipeline/own-gates';
import type { Pinned } from '../../engine/pinned';
import { PRODUCT_POLICY_FILE, MEMORY_FOLDER } from '../../model/correction';
import { parseFrontMatter } from '../../model/front-matter';
import { refuseNewerMarkdown } from '../../model/newer';
import { readExactText } from '../../repo/tree';
import { filesOnDisk } from '../run/files-on-disk';

/** The working tree's corrections and product policy, whether or not git ignores them. A gate is never redacted. */
export async function readLessons(
  project: string,
  redact = (text: string): string => text,
): Promise<Pick<Pinned, 'memory' | 'policy'>> {
  const tree = filesOnDisk(project, [MEMORY_FOLDER]);
  const memory = await correctionFilesIn(tree);
  const policy = await readExactText(tree, PRODUCT_POLICY_FILE);
  refuseNewerMarkdown([...memory, { path: PRODUCT_POLICY_FILE, text: policy ?? '' }]);
  return {
    memory: memory.map(({ path, text }) => {
      const { bodyStart } = parseFrontMatter(text);
      return { path, text: text.slice(0, bodyStart) + redact(text.slice(bodyStart)) };
    }),
    policy: policy && redact(policy),
  };
}
