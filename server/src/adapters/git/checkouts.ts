import { existsSync } from 'node:fs';
import { cp, mkdir, realpath } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { SetupFailed, type Checkout, type Checkouts, type Job, type Shell, type AgentClone } from '../../engine/ports';
import { throwIfOutage } from '../../engine/setup-outage';
import type { Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { draftPath, isScreenshotOf } from '../../model/layout';
import { changesBetween } from '../../repo/changes';
import { CheckoutFolder } from './folder';
import { GateCheckout } from './gate-checkout';
import { remove } from './remove';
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

/** The one install with the user's registry tokens. It fills the run's caches from the base, in a checkout that is then removed. */
async function download(options: CheckoutOptions): Promise<void> {
  const root = join(options.folder, 'download');
  const folder = new CheckoutFolder(options.store, join(root, options.nest ?? ''));
  await create(folder, options.base, 'download', options, 'download').finally(() => remove(root));
}

async function create(
  folder: CheckoutFolder,
  commit: string,
  label: string,
  options: CheckoutOptions,
  install: Job['install'] = 'checkout',
): Promise<void> {
  const { config, project, shell } = options;
  const { place } = folder;
  if (install === 'checkout' && config.setup !== undefined && (await shell.needsDownload())) await download(options);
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
    const capture = await shell.run(
      { command: config.setup, label: `setup-${label}`, purpose: 'setup', install },
      place,
    );
    if (capture.exit === 0 && !capture.timedOut) return true;
    throwIfOutage(capture);
    throw new SetupFailed(capture);
  });
}

/** The clean checkouts in which gates run commands: one for each slot, such as `head` or `base`. */
export function createCheckouts(options: CheckoutOptions): Checkouts {
  const { store, shell, config } = options;
  const isPage = (path: string): boolean =>
    draftPath(config, basename(path, '.md')) === path ||
    isScreenshotOf(draftPath(config, basename(dirname(path))) ?? '', path);
  const slots = new Map<string, GateCheckout>();

  /** `setup` may compile or index the code, so it is run again unless only Lineclear's own files and pages differ. */
  async function canReuse(from: string, to: string): Promise<boolean> {
    const changes = await changesBetween(store.repository, from, to);
    return changes.every(({ path }) => path.startsWith('.lineclear/') || isPage(path));
  }

  function newCheckout(slot: string): GateCheckout {
    const folder = new CheckoutFolder(store, join(options.folder, slot, options.nest ?? ''));
    const branch = branchOf(config);
    return new GateCheckout({ folder, shell, branch, create: (commit) => create(folder, commit, slot, options) });
  }

  return {
    async open(slot, commit): Promise<Checkout> {
      const checkout = slots.get(slot) ?? newCheckout(slot);
      slots.set(slot, checkout);
      if (checkout.commit === commit) return checkout;
      if (checkout.commit !== undefined && (await canReuse(checkout.commit, commit))) await checkout.moveTo(commit);
      else await checkout.create(commit);
      return checkout;
    },
  };
}

/** The one checkout in which agents work. */
export function createAgentClone(options: CheckoutOptions): AgentClone {
  const folder = new CheckoutFolder(options.store, join(options.folder, 'work', options.nest ?? ''));
  let made = false;
  return {
    place: folder.place,
    async prepare(work, head) {
      // What a dead process left half done is not trusted: only a folder that was handed over is taken up again.
      if (!made && !(await folder.recall())) await create(folder, options.base, 'work', options);
      made = true;
      await folder.forget();
      await folder.checkOut(work);
      await folder.removeStrays();
      await folder.renewClone(head, branchOf(options.config));
    },
    collect: () => folder.changes(),
    handOver: () => folder.remember(),
    async takeBack() {
      return existsSync(folder.place.root) && (await folder.recall()) ? folder.changes() : [];
    },
  };
}
