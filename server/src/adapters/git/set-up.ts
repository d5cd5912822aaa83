import { existsSync } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SetupFailed, type Job } from '../../engine/ports';
import { throwIfOutage } from '../../engine/setup-outage';
import type { Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { readWhole, type KeptSetup, type KeptSetups, type SetupOptions } from '../kept/setups';
import { copyIgnored } from './copy-ignored';
import { CheckoutFolder } from './folder';
import type { Prefills } from './prefills';
import { ProjectCopy } from './project-copy';
import { remove } from '../../system/remove';

export interface CheckoutOptions extends SetupOptions {
  setups: KeptSetups;
  prefills?: Prefills;
  /** How deep in its folder each checkout lies. */
  nest?: string;
  /** Set for work that ends too soon for the user to change the `copy` files, which are then not kept as they were. */
  isBrief?: boolean;
}

/** What `setup` and `copy` left in a checkout. */
export interface SetupFiles {
  /** From the checkout's root. */
  paths: string[];
  /** Puts them back. False if their copy is no longer kept. */
  restore(): boolean | Promise<boolean>;
}

/** The branch that a checkout's own repository is on. A base such as `v2^` is no name for one. */
export const branchOf = ({ base }: Config): string =>
  base === undefined || /[~^:]|@\{|\.\.|^HEAD$/.test(base) ? 'main' : base;

export const folderOf = ({ store, folder, nest = '', prefills }: CheckoutOptions, slot: string): CheckoutFolder =>
  new CheckoutFolder(store, join(folder, slot, nest), prefills);

/** Makes a checkout of this commit from nothing. `setup` runs only if what it would leave is not kept. */
export async function setUp(
  slot: string,
  folder: CheckoutFolder,
  commit: string,
  options: CheckoutOptions,
): Promise<SetupFiles> {
  const { setups, shell, config, base } = options;
  const direct = options.isBrief && config.setup === undefined && (await copyFromProject(folder, commit, options));
  if (direct) return direct;
  const isBase = await setups.isBase(commit);
  const found = await setups.find(commit, folder.place);
  const copied = found && (await copySetup(found, folder, commit, isBase, options));
  if (copied) return copied;

  if (config.setup !== undefined && !(await setups.loadDownloads(folder.place)) && (await shell.needsDownload()))
    await download(options);
  // Other runs get the base's, so it is made with none of this commit's files in reach.
  await runSetup(folder, isBase ? base : commit, { label: `setup-${slot}`, install: 'checkout', isBase }, options);
  const kept = await setups.keep(commit, folder.place, await folder.setupOutput(), isBase);
  const files = await setups.filesOf(kept, folder.place, isBase);
  const { paths } = kept.value;
  files.markSaved(paths);
  if (isBase && commit !== base) {
    await folder.checkOut(commit);
    await folder.renewClone(commit, branchOf(config));
  }
  return { paths, restore: () => readWhole(kept, () => files.restore(paths)) };
}

/** Undefined where the checkout gets more than what `copy` names, such as a submodule. */
async function copyFromProject(
  folder: CheckoutFolder,
  commit: string,
  options: CheckoutOptions,
): Promise<SetupFiles | undefined> {
  const { config, project, shell, setups } = options;
  const { place } = folder;
  await runSetup(folder, commit, { label: 'copy' }, options);
  await shell.foldersOf(place, await setups.isBase(commit));
  const { paths } = await folder.setupOutput();
  const targets = config.copy.map((path) => resolve(place.folder, path));
  const isWhole = isDeepStrictEqual(new Set(targets), new Set(paths.map((path) => resolve(place.root, path))));
  if (!isWhole) return undefined;
  const copies = config.copy.map(
    (path) => new ProjectCopy(join(project, path), resolve(place.folder, path), `${place.root}.copied`),
  );
  return { paths, restore: async () => (await Promise.all(copies.map((copy) => copy.restore()))).every(Boolean) };
}

/** Undefined if another run removed it meanwhile. */
async function copySetup(
  kept: KeptSetup,
  folder: CheckoutFolder,
  commit: string,
  isBase: boolean,
  { setups, config }: CheckoutOptions,
): Promise<SetupFiles | undefined> {
  if (!(await setups.loadFolders(kept, folder.place, isBase))) return undefined;
  const files = await setups.filesOf(kept, folder.place, isBase);
  const { paths, changed } = kept.value;
  const copy = (names: string[]): boolean => readWhole(kept, () => files.restore(names));
  await folder.create(commit, branchOf(config), async () => {
    await files.preload(paths);
    await folder.takeSetupOutput(kept.value, copy);
    return changed.length > 0 ? 'any' : paths.length > 0 ? 'untracked' : 'none';
  });
  return copy([]) ? { paths, restore: () => copy(paths) } : undefined;
}

/** The one install with the user's registry tokens. It fills the run's caches from the base, in a checkout that is then removed. */
async function download(options: CheckoutOptions): Promise<void> {
  const job = { label: 'setup-download', install: 'download', isBase: true } as const;
  await runSetup(folderOf(options, 'download'), options.base, job, options).finally(() =>
    remove(join(options.folder, 'download')),
  );
}

async function runSetup(
  folder: CheckoutFolder,
  commit: string,
  job: Pick<Job, 'label' | 'install' | 'isBase'>,
  { config, project, shell }: CheckoutOptions,
): Promise<void> {
  const { place } = folder;
  await folder.create(commit, branchOf(config), async () => {
    for (const path of config.copy) {
      const [source, target] = [join(project, path), join(place.folder, path)];
      if (!existsSync(source)) throw new UserError(`\`copy\` names ${path}, which does not exist in ${project}.`);
      await mkdir(dirname(target), { recursive: true });
      if (!((await realpath(dirname(target))) + sep).startsWith((await realpath(place.root)) + sep)) {
        throw new UserError(`\`copy\` names ${path}, which a link leads out of the checkout.`);
      }
      await copyIgnored(source, target);
    }
    if (config.setup === undefined) return config.copy.length > 0 ? 'untracked' : 'none';
    const capture = await shell.run({ ...job, command: config.setup, purpose: 'setup' }, place);
    if (capture.exit === 0 && !capture.timedOut) return 'any';
    throwIfOutage(capture);
    throw new SetupFailed(capture);
  });
}
