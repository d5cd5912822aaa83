import { existsSync } from 'node:fs';
import { cp, mkdir, realpath } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { SetupFailed, type Checkout, type Checkouts, type Shell, type Workbench } from '../../engine/ports';
import { throwIfOutage } from '../../engine/setup-outage';
import type { Config } from '../../model/config';
import { UserError } from '../../model/errors';
import { draftPath, isScreenshotOf } from '../../model/layout';
import { changesBetween } from '../../repo/changes';
import { Folder } from './folder';
import type { GitStore } from './store';

export interface CheckoutOptions {
  store: GitStore;
  shell: Shell;
  config: Config;
  /** The user's project, where `copy` files come from. */
  project: string;
  /** Where the checkouts go. */
  folder: string;
  base: string;
  /** How deep in its folder each checkout lies. */
  nest?: string;
}

/** The branch that a checkout's own repository is on. A base such as `v2^` is no name for one. */
const branchOf = ({ base }: Config): string => (base === undefined || /[~^:]|@\{|^HEAD$/.test(base) ? 'main' : base);

async function create(folder: Folder, commit: string, label: string, options: CheckoutOptions): Promise<void> {
  const { config, project, shell } = options;
  const { place } = folder;
  await folder.create(commit, branchOf(config), async () => {
    for (const path of config.copy) {
      const [source, target] = [join(project, path), join(place.folder, path)];
      if (!existsSync(source)) throw new UserError(`\`copy\` names ${path}, which does not exist in ${project}.`);
      await mkdir(dirname(target), { recursive: true });
      if (!((await realpath(dirname(target))) + sep).startsWith((await realpath(place.root)) + sep)) {
        throw new UserError(`\`copy\` names ${path}, which a link leads out of the checkout.`);
      }
      await cp(source, target, { recursive: true, dereference: true, force: false });
    }
    if (config.setup === undefined) return config.copy.length > 0;
    const capture = await shell.run({ command: config.setup, label: `setup-${label}`, purpose: 'setup' }, place);
    if (capture.exit === 0 && !capture.timedOut) return true;
    throwIfOutage(capture);
    throw new SetupFailed(capture);
  });
}

export function createCheckouts(options: CheckoutOptions): Checkouts {
  const { store, shell, config } = options;
  const isPage = (path: string): boolean =>
    draftPath(config, basename(path, '.md')) === path ||
    isScreenshotOf(draftPath(config, basename(dirname(path))) ?? '', path);
  const held = new Map<string, { folder: Folder; commit: string }>();
  /** The slots that may differ from their commit. */
  const used = new Set<string>();

  /** `setup` may compile or index the code, so it is run again unless only Lineclear's own files and pages differ. */
  async function canReuse(from: string, to: string): Promise<boolean> {
    const changes = await changesBetween(store.repository, from, to);
    return changes.every(({ path }) => path.startsWith('.lineclear/') || isPage(path));
  }

  return {
    async open(slot, commit): Promise<Checkout> {
      const before = held.get(slot);
      const folder = before?.folder ?? new Folder(store, join(options.folder, slot, options.nest ?? ''));
      if (before?.commit !== commit) {
        held.delete(slot);
        if (before && (await canReuse(before.commit, commit))) {
          await folder.hold(commit);
          await folder.renewClone(commit, branchOf(config));
        } else await create(folder, commit, slot, options);
        held.set(slot, { folder, commit });
        used.delete(slot);
      }
      return {
        folder: folder.place.folder,
        run(job) {
          used.add(slot);
          return shell.run(job, folder.place);
        },
        modified: () => folder.modified(),
        async reset(overlay) {
          if (used.delete(slot) || overlay) await folder.hold(commit, overlay);
          if (overlay) used.add(slot);
        },
      };
    },
  };
}

export function createWorkbench(options: CheckoutOptions): Workbench {
  const folder = new Folder(options.store, join(options.folder, 'work', options.nest ?? ''));
  let made = false;
  return {
    place: folder.place,
    async prepare(work, head) {
      // What a dead process left half done is not trusted: only a folder that was handed over is taken up again.
      if (!made && !(await folder.recall())) await create(folder, options.base, 'work', options);
      made = true;
      await folder.forget();
      await folder.hold(work);
      await folder.renewClone(head, branchOf(options.config));
    },
    collect: () => folder.changes(),
    handOver: () => folder.remember(),
    async takeBack() {
      return existsSync(folder.place.root) && (await folder.recall()) ? folder.changes() : [];
    },
  };
}
