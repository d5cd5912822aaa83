import { posix } from 'node:path';
import { draftPath } from '../../model/layout';
import { failed, type Finding } from '../../record/verdict';
import { readText } from '../../repo/tree';
import type { Gate } from '../gate';
import { readDraft } from './draft';

const MAX_CHARACTERS = 100_000;

/** The draft page is whole, holds no placeholder, and shows only images that exist. */
export const deliveryGate: Gate = async ({ config, head, request }) => {
  if (config.docs.target === 'none') return { outcome: 'not-applicable', cause: 'no-docs' };
  const file = request && draftPath(config, request.id);
  if (file === undefined) return { outcome: 'not-applicable', cause: 'no-spec' };
  const text = await readText(head, file);
  if (text === undefined) return failed([{ file, message: 'The draft page is missing. Write it.' }]);
  if (text.length > MAX_CHARACTERS)
    return failed([{ file, message: `The page is over ${MAX_CHARACTERS} characters. Keep it to this one feature.` }]);

  const { faults, images, words } = readDraft(text);
  const files = images.length > 0 ? await head.list() : [];
  const findings: Finding[] = [
    ...faults,
    ...images
      .filter(({ url }) => !isRemote(url) && !isAmong(files, file, url))
      .map(({ url, line }) => ({
        line,
        message: `The image \`${url}\` is not in the repository. Use one that is, or say it in words.`,
      })),
  ];
  if (findings.length > 0) return failed(findings.map((finding) => ({ ...finding, file })));
  const remote = images.filter(({ url }) => isRemote(url) && !url.startsWith('data:'));
  return {
    outcome: 'clear',
    evidence: `${file} has a title and ${words} words, with no placeholder or missing image.`,
    disclosures: remote.map(({ url }) => `The page's image \`${url}\` is on another site, and was not fetched.`),
  };
};

function isRemote(url: string): boolean {
  // These hosts are reserved for examples or serve stand-in pictures, so the image is as good as missing.
  const standIn = /\/\/([\w-]+\.)*(example\.\w+|placehold\w*\.\w+|dummyimage\.com|picsum\.photos)([/:]|$)/i;
  return /^(https?:\/\/|\/\/|data:image\/)/i.test(url) && !standIn.test(url);
}

function isAmong(files: readonly string[], page: string, url: string): boolean {
  const path = url
    .replace(/[?#].*/s, '')
    .replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
  // A docs site serves `/img/a.png` from a folder that only its own config knows.
  if (path.startsWith('/')) return files.some((file) => `/${file}`.endsWith(path));
  return files.includes(posix.join(posix.dirname(page), path));
}
