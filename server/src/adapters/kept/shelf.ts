import { randomUUID } from 'node:crypto';
import { mkdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { renameWhenFree } from '../../system/rename';
import { pathsIn, statOptional } from '../exec/home';
import { throwAway } from '../trash';
import { remove } from '../../system/remove';

const HOUR_MS = 3_600_000;
/** So that a result that was luck, or packages that have moved on, are not kept for ever. */
export const KEPT_FOR_MS = 7 * 24 * HOUR_MS;
/** Over all projects. */
const MOST_BYTES = 5_000_000_000;
/** Raised when what an entry holds changes. */
const FORMAT = 1;

export interface Entry<Value> {
  folder: string;
  value: Value;
}

interface Filled<Value> {
  key: string;
  value: Value;
  bytes: number;
}

/** All that tidying needs is in an entry's name, and the time of its last use is that of its folder. */
const ENTRY_NAME = /^v(\d+)-(\w+)-(\d+)-(\d+)-\w+$/;

interface Listed {
  folder: string;
  key: string;
  isUsable: boolean;
  bytes: number;
  used: number;
}

/** The one used last comes first. */
function entriesIn(shelves: string[]): Listed[] {
  const listed = shelves.flatMap(pathsIn).flatMap((folder) => {
    const [, format, key, made, bytes] = ENTRY_NAME.exec(basename(folder)) ?? [];
    if (key === undefined) return [];
    const isUsable = Number(format) === FORMAT && Math.abs(Date.now() - Number(made)) < KEPT_FOR_MS;
    return { folder, key, isUsable, bytes: Number(bytes), used: statOptional(folder)?.mtimeMs ?? 0 };
  });
  return listed.sort((a, b) => b.used - a.used);
}

/** The rename comes first: whoever still finds an entry after reading it has read it whole. */
async function discard(folder: string): Promise<void> {
  const gone = join(dirname(folder), `.gone-${randomUUID()}`);
  // Another run may be removing it too. What is left is tried again by the next.
  await renameWhenFree(folder, gone)
    .then(() => throwAway(gone))
    .catch(() => undefined);
}

/**
 * Folders that are kept by key. An entry appears whole, by a rename, and never changes, so runs need no lock.
 * Two runs that make the same entry at once each keep theirs.
 */
export class Shelf<Value> {
  /** The entries that this process still reads, by what reads them. It does not tidy those away. */
  readonly inUse = new Map<string, string>();

  /** `neighbours` gives all the shelves that share the limit on bytes. */
  constructor(
    private readonly folder: string,
    private readonly mostEntries: number,
    private readonly neighbours = (): string[] => [folder],
  ) {}

  /** With no key, the entry that was used last. */
  async find(key?: string): Promise<Entry<Value> | undefined> {
    for (const { folder } of entriesIn([this.folder]).filter((one) => one.isUsable && one.key === (key ?? one.key))) {
      try {
        const value = JSON.parse(await readFile(join(folder, 'entry.json'), 'utf8')) as Value;
        await utimes(folder, new Date(), new Date());
        return { folder, value };
      } catch {
        await discard(folder);
      }
    }
    return undefined;
  }

  /** `fill` writes the entry's files into the folder that it is given. */
  async add(fill: (folder: string) => Filled<Value> | Promise<Filled<Value>>): Promise<Entry<Value>> {
    const id = randomUUID().slice(0, 8);
    const draft = join(this.folder, `.new-${id}`);
    await mkdir(draft, { recursive: true, mode: 0o700 });
    try {
      const { key, value, bytes } = await fill(draft);
      await writeFile(join(draft, 'entry.json'), JSON.stringify(value), { flush: true });
      const folder = join(this.folder, `v${FORMAT}-${key}-${Date.now()}-${bytes}-${id}`);
      await renameWhenFree(draft, folder);
      await this.tidy(folder);
      return { folder, value };
    } finally {
      await remove(draft);
    }
  }

  /** With no key, every entry. */
  async forget(key?: string): Promise<void> {
    for (const one of entriesIn([this.folder])) if (one.key === (key ?? one.key)) await discard(one.folder);
  }

  /** The newest entry stays whatever its size, since its run needs it. */
  private async tidy(newest: string): Promise<void> {
    const shelves = this.neighbours();
    const needed = [newest, ...this.inUse.values()];
    let [bytes, count] = [0, 0];
    const newestFirst = entriesIn(shelves).sort((a, b) => Number(b.folder === newest) - Number(a.folder === newest));
    for (const entry of newestFirst) {
      const isOwn = dirname(entry.folder) === this.folder;
      const fits = entry.isUsable && bytes + entry.bytes <= MOST_BYTES && !(isOwn && count >= this.mostEntries);
      if (fits || needed.includes(entry.folder)) [bytes, count] = [bytes + entry.bytes, count + Number(isOwn)];
      else await discard(entry.folder);
    }
    for (const path of shelves.flatMap(pathsIn)) {
      const wasAbandoned = basename(path).startsWith('.') && Date.now() - (statOptional(path)?.ctimeMs ?? 0) > HOUR_MS;
      if (wasAbandoned) await discard(path);
    }
  }
}
