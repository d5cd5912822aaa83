import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Place } from '../../engine/ports';
import { statOptional } from '../exec/home';
import type { CheckoutFolders } from '../exec/own-folders';
import type { Relocation } from '../exec/relocation';
import { SavedFolder } from '../exec/saved-folder';
import type { RunShell } from '../exec/shell';
import type { SetupOutput } from '../git/folder';
import { mayInstallElsewhere } from './installers';
import { mentionsIn } from './mentions';
import { copiedFilesKey, keyOf, sourceKey, type KeyOptions } from './setup-key';
import { KEPT_FOR_MS, Shelf, type Entry } from './shelf';
import { projectShelf } from './project-shelf';

const MOST_SETUPS = 4;
const PARTS = ['files', 'home', 'temp', 'cache'] as const;
type Part = (typeof PARTS)[number];

interface Setup extends SetupOutput {
  /** Where each part lay when `setup` ran, and its text files that name one of those places. */
  places: Record<Part, string>;
  texts: Partial<Record<Part, string[]>>;
  /** When the first of the packages in its cache was downloaded. */
  downloaded: number;
}

export type KeptSetup = Entry<Setup>;

export interface SetupOptions extends KeyOptions {
  shell: RunShell;
  /** Where the checkouts go. */
  folder: string;
  base: string;
  /** Whether the run must see nothing that came after its base, as another run's downloads may have. */
  blind?: boolean;
}

const placesOf = ({ root }: Place, { home, temp, cache }: CheckoutFolders): Setup['places'] => ({
  files: root,
  home: home.path,
  temp: temp.path,
  cache: cache.path,
});

function relocationOf({ value }: KeptSetup, part: Part, places: Setup['places']): Relocation {
  return { moves: PARTS.map((name) => [value.places[name], places[name]]), texts: new Set(value.texts[part]) };
}

/** Another run may remove an entry at any time. False if it has, and what was read is then not whole. */
export function readWhole({ folder }: KeptSetup, read: () => void): boolean {
  try {
    read();
  } catch (error) {
    if (existsSync(folder)) throw error;
  }
  return existsSync(folder);
}

/**
 * What `setup` and `copy` left, by all that they read. The base's are kept for later runs. Those of other code stay with this run.
 * No command can reach what is kept: each checkout gets a copy.
 */
export class KeptSetups {
  private readonly own: Shelf<Setup>;
  private readonly shared: Shelf<Setup>;
  private readonly keys = new Map<string, Promise<string>>();
  /** This file is there once the run's cache holds all that the base's `setup` needs. */
  private readonly cacheFilled: string;
  private copiedFiles: string | undefined;
  private downloaded = Date.now();

  constructor(private readonly options: SetupOptions) {
    this.own = new Shelf(join(options.folder, 'scratch', 'setups'), MOST_SETUPS);
    this.cacheFilled = join(options.folder, 'scratch', 'cache-filled');
    const isShared = options.config.setup !== undefined && !options.blind;
    this.shared = isShared ? projectShelf(options.project, 'setups', MOST_SETUPS) : this.own;
  }

  /** The same for two commits if `setup` would do the same on both. */
  keyOf(commit: string): Promise<string> {
    const key = this.keys.get(commit) ?? this.computeKey(commit);
    this.keys.set(commit, key);
    return key;
  }

  /** What an entry is kept by: that, and the user's `copy` files as they were when first asked. */
  async entryKeyOf(commit: string): Promise<string> {
    return keyOf(await this.keyOf(commit), (this.copiedFiles ??= copiedFilesKey(this.options)));
  }

  /** Whether the base's own `setup` serves this commit. */
  async isBase(commit: string): Promise<boolean> {
    return (await this.keyOf(commit)) === (await this.keyOf(this.options.base));
  }

  /** One that can go anywhere, or else one that was made in this very place. */
  async find(commit: string, { root }: Place): Promise<KeptSetup | undefined> {
    const [key, shelf] = [await this.entryKeyOf(commit), (await this.isBase(commit)) ? this.shared : this.own];
    return (await shelf.find(key)) ?? shelf.find(keyOf(key, root));
  }

  /** Call when `setup` has just ended. With `isBase`, it must have run on the base itself. */
  async keep(commit: string, place: Place, output: SetupOutput, isBase: boolean): Promise<KeptSetup> {
    const { shell, config, folder: checkouts } = this.options;
    const [key, folders] = [await this.entryKeyOf(commit), await shell.foldersOf(place, isBase)];
    const places = placesOf(place, folders);
    if (isBase) writeFileSync(this.cacheFilled, '');
    const marks = [basename(dirname(checkouts)), places.temp];
    const hasEnvironment = output.paths.some((path) => statOptional(join(place.root, path, 'pyvenv.cfg')));
    return (isBase ? this.shared : this.own).add(async (draft) => {
      let [bytes, isFixed] = [0, mayInstallElsewhere(config.setup ?? '') && !hasEnvironment];
      const texts: Setup['texts'] = {};
      // The run's other cache stays where it is.
      for (const part of PARTS.filter((name) => isBase || name !== 'cache')) {
        const copy = join(draft, part);
        mkdirSync(copy);
        if (part === 'files')
          await new SavedFolder(place.root, copy).saveOnce([
            ...output.paths,
            ...output.changed.map(({ path }) => path),
          ]);
        // The user's own files name no checkout, and only this run keeps them.
        if (config.setup === undefined) continue;
        if (part !== 'files') new SavedFolder(folders[part].copy, copy).save();
        const mentions = mentionsIn(copy, Object.values(places), marks);
        texts[part] = mentions.texts;
        bytes += mentions.bytes;
        // A cache is looked up by what is asked of it, so an entry for another place is only not used.
        isFixed ||= mentions.isFixed && part !== 'cache';
      }
      const value = { ...output, places, texts, downloaded: this.downloaded };
      return { key: isFixed ? keyOf(key, place.root) : key, value, bytes };
    });
  }

  /** The checkout's files, with the kept ones as their saved state. */
  async filesOf(kept: KeptSetup, place: Place, isBase: boolean): Promise<SavedFolder> {
    const places = placesOf(place, await this.options.shell.foldersOf(place, isBase));
    (isBase ? this.shared : this.own).inUse.set(place.root, kept.folder);
    return new SavedFolder(place.root, join(kept.folder, 'files'), relocationOf(kept, 'files', places));
  }

  /** Gives a checkout the home, temporary folder and cache that `setup` left. False if they are no longer kept. */
  async loadFolders(kept: KeptSetup, place: Place, isBase: boolean): Promise<boolean> {
    const folders = await this.options.shell.foldersOf(place, isBase);
    const places = placesOf(place, folders);
    const load = (part: 'home' | 'temp'): void =>
      folders[part].load(join(kept.folder, part), relocationOf(kept, part, places));
    return (
      readWhole(kept, () => (['home', 'temp'] as const).forEach(load)) && (!isBase || this.loadCache(kept, place, true))
    );
  }

  /** Fills the run's cache from the base's `setup`, or from that of the last base. True for the base's own. */
  async loadDownloads(place: Place): Promise<boolean> {
    if (existsSync(this.cacheFilled)) return true;
    const exact = await this.shared.find(await this.entryKeyOf(this.options.base));
    if (exact) return this.loadCache(exact, place, true);
    const last = await this.shared.find();
    if (last && Date.now() - last.value.downloaded < KEPT_FOR_MS) await this.loadCache(last, place, false);
    return false;
  }

  /** For when the base fails with what was kept, which may be at fault. */
  forget(): Promise<void> {
    return this.shared.forget();
  }

  /** `isExact`: it is the base's own, and not that of an earlier base. */
  private async loadCache(kept: KeptSetup, place: Place, isExact: boolean): Promise<boolean> {
    const folders = await this.options.shell.foldersOf(place, true);
    const { cache } = folders;
    // This run's own `setup` may have put more there, for a checkout that is still in use.
    if (existsSync(this.cacheFilled)) return true;
    const relocation = relocationOf(kept, 'cache', placesOf(place, folders));
    if (readWhole(kept, () => cache.load(join(kept.folder, 'cache'), relocation))) {
      this.downloaded = kept.value.downloaded;
      if (isExact) writeFileSync(this.cacheFilled, '');
      return true;
    }
    cache.empty();
    return false;
  }

  private async computeKey(commit: string): Promise<string> {
    const { setup, copy, sandbox, allow, site } = this.options.config;
    const machine = setup !== undefined && (await this.options.shell.machineKey());
    return keyOf({ setup, copy, sandbox, allow, site }, machine, await sourceKey(this.options, commit));
  }
}
