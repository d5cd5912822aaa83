import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import * as z from 'zod';
import { RECORD_FILES, inRecord } from '../record/files';

const TYPES: Record<string, string> = {
  '.png': 'png',
  '.jpg': 'jpeg',
  '.jpeg': 'jpeg',
  '.gif': 'gif',
  '.webp': 'webp',
};

const listSchema = z.array(z.object({ name: z.string(), alt: z.string() }));
const LIST = `${RECORD_FILES.screenshots}/list.json`;

export interface Screenshot {
  alt: string;
  /** A `data:` address. */
  source: string;
}

/** Keeps the images of the draft page, which outlive the run's git store here. */
export async function saveScreenshots(
  record: string,
  images: readonly { path: string; bytes: Buffer; alt: string }[],
): Promise<void> {
  const named = images.map((image, index) => ({ ...image, name: `${index + 1}${extname(image.path).toLowerCase()}` }));
  await mkdir(join(record, RECORD_FILES.screenshots), { recursive: true });
  for (const { name, bytes } of named) await writeFile(join(record, RECORD_FILES.screenshots, name), bytes);
  await writeFile(join(record, LIST), JSON.stringify(named, ['name', 'alt']));
}

export async function readScreenshots(record: string): Promise<Screenshot[]> {
  const list = listSchema.parse(JSON.parse(await readFile(join(record, LIST), 'utf8')));
  return Promise.all(
    list
      .filter(({ name }) => extname(name) in TYPES)
      .map(async ({ name, alt }) => {
        const bytes = await readFile(inRecord(record, `${RECORD_FILES.screenshots}/${name}`), 'base64');
        return { alt, source: `data:image/${TYPES[extname(name)]};base64,${bytes}` };
      }),
  );
}
