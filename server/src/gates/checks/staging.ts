import type { GitEntry } from '../../repo/changes';
import { git } from '../../repo/git';
import { readText } from '../../repo/tree';
import { LANGUAGES } from '../../languages';
import type { Subject } from '../../engine/gate';
import type { Overlay } from '../../engine/ports';
import { toolsFor } from '../../languages/strictness';
import type { Suite } from '../../engine/check-suite';

/** What lies over every checkout in which checks run, so that they run as their writer meant. It is never committed. */
export async function stagingOf(
  { head, store }: Subject,
  { folder, files }: Pick<Suite, 'folder' | 'files'>,
): Promise<Overlay> {
  const overlay = new Map<string, string | GitEntry>();
  for (const { checks } of LANGUAGES)
    for (const { path, text } of (await checks?.stage?.(files, folder, (file) => readText(head, file))) ?? [])
      if (text !== (await head.read(path))?.toString()) overlay.set(path, text);
  for (const [path, input] of toolsFor(files)) {
    const object = await git(['hash-object', '-w', '--stdin'], { cwd: store.repository.root, input });
    overlay.set(path, { mode: '100755', object });
  }
  return overlay;
}
