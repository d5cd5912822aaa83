import { posix } from 'node:path';
import { isScreenshotOf, screenshotPath } from '../../model/layout';
import type { Tree } from '../../repo/tree';
import type { DraftImage } from '../../model/docs-page';
import { ASKED, digestOf, NOT_TAKEN } from '../../engine/screenshots';

/** How each kind of image starts, or the pointer that Git LFS keeps in its place. */
const IMAGE = /^(\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp|BM|version https:\/\/git-lfs)|<svg\b/s;

function loads(bytes: Buffer): boolean {
  const start = bytes.toString('latin1', 0, 2000);
  return start.startsWith('\x89PNG') ? bytes.includes('IEND') : IMAGE.test(start);
}

/** A PNG's signature, and its header as far as the width and the height. */
const PNG_SIZE_END = 24;

/** Whether `served` is a whole PNG of the same width and height, as a site's image optimiser leaves one. */
export function isRecompressed(sent: Buffer, served: Buffer): boolean {
  const start = (bytes: Buffer): string => bytes.toString('latin1', 0, PNG_SIZE_END);
  return start(sent).startsWith('\x89PNG') && start(sent) === start(served) && loads(served);
}

function placeOf(files: readonly string[], page: string, url: string): string | undefined {
  const path = url
    .replace(/[?#].*/s, '')
    .replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
  // A docs site serves `/img/a.png` from a folder that only its own config knows.
  const near = posix.join(posix.dirname(page), path);
  return files.find((file) => (path.startsWith('/') ? `/${file}`.endsWith(path) : file === near));
}

/** The file that an image of a page shows, or what is wrong with it. */
export async function findImage(
  tree: Tree,
  page: string,
  { url, written }: DraftImage,
): Promise<{ path: string; bytes: Buffer } | string> {
  if (ASKED.test(url)) {
    const why = written?.title.startsWith(NOT_TAKEN)
      ? written.title.slice(NOT_TAKEN.length)
      : 'the config has no `site` to take it on';
    return `The screenshot \`${url}\` was not taken: ${why.replace(/\.$/, '')}. Ask for another screen or selector, or say it in words.`;
  }
  const path = /^([a-z]+:|\/\/)/i.test(url) ? undefined : placeOf(await tree.list(), page, url);
  const bytes = path === undefined ? undefined : await tree.read(path);
  if (path === undefined || !bytes)
    return `The image \`${url.slice(0, 200)}\` is not in the repository. Use one that is, or say it in words.`;
  if (!loads(bytes)) return `\`${url}\` is no image, or is cut off. Use another, or say it in words.`;
  if (isScreenshotOf(page, path) && path !== screenshotPath(page, digestOf(bytes))) {
    return `\`${url}\` is not the screenshot that was taken. Ask for it again.`;
  }
  return { path, bytes };
}
