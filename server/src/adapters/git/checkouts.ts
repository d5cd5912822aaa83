import { existsSync } from 'node:fs';
import { availableParallelism, freemem } from 'node:os';
import { SetupFailed, type Checkout, type Checkouts, type AgentClone } from '../../engine/ports';
import { GateCheckout } from './gate-checkout';
import { branchOf, folderOf, setUp, type CheckoutOptions } from './set-up';

const MEMORY_FOR_TWO_SUITES = 2_000_000_000;

/** The clean checkouts in which gates run commands: one for each slot, such as `head` or `base`. */
export function createCheckouts(options: CheckoutOptions): Checkouts {
  const { shell, config, setups, base } = options;
  const slots = new Map<string, GateCheckout>();
  let baseFailure: SetupFailed | undefined;

  function newCheckout(slot: string): GateCheckout {
    const folder = folderOf(options, slot);
    const create = (commit: string): ReturnType<typeof setUp> => setUp(slot, folder, commit, options);
    return new GateCheckout({ folder, shell, base, branch: branchOf(config), create });
  }

  /** The base's `setup` goes first, so that its downloads serve all others. A change may be the very fix for one that fails. */
  async function downloadForBase(): Promise<void> {
    if (config.setup === undefined || config.tests === 'none') return;
    if (await setups.loadDownloads(folderOf(options, 'base').place)) return;
    await open('base', base).catch((error: unknown) => {
      if (!(error instanceof SetupFailed)) throw error;
    });
  }

  async function shareSetup(one: string, other: string): Promise<boolean> {
    return (await setups.keyOf(one)) === (await setups.keyOf(other));
  }

  async function open(slot: string, commit: string): Promise<Checkout> {
    const checkout = slots.get(slot) ?? newCheckout(slot);
    slots.set(slot, checkout);
    if (checkout.commit === commit) return checkout;
    if (commit === base && baseFailure) throw baseFailure;
    if (checkout.commit !== undefined && (await shareSetup(checkout.commit, commit))) {
      await checkout.moveTo(commit);
      return checkout;
    }
    if (slot !== 'base' && !(await setups.isBase(commit))) await downloadForBase();
    await checkout.create(commit).catch(async (error: unknown) => {
      if (commit === base && error instanceof SetupFailed) {
        baseFailure = error;
        // The downloads that an earlier base left may be at fault.
        await setups.forget();
      }
      throw error;
    });
    return checkout;
  }

  // Only Linux's sandbox gives each command a loopback and a /tmp of its own.
  const areApart =
    config.sandbox &&
    process.platform === 'linux' &&
    !config.site &&
    config.allow.hosts.length + config.allow.sockets.length === 0;
  const canRunAtOnce = (): boolean => areApart && availableParallelism() > 1 && freemem() > MEMORY_FOR_TWO_SUITES;

  return { open, shareSetup, canRunAtOnce, prefill: (slot) => folderOf(options, slot).prefill(base) };
}

/** The one checkout in which agents work. */
export function createAgentClone(options: CheckoutOptions): AgentClone {
  const folder = folderOf(options, 'work');
  let made = false;
  /** Set from `create` to the next `prepare`, while the folder is as `setup` left it on the base. */
  let isNew = false;
  async function create(): Promise<void> {
    // What a dead process left half done is not trusted: only a folder that was handed over is taken up again.
    if (!made && !(await folder.recall())) {
      await setUp('work', folder, options.base, options);
      isNew = true;
    }
    made = true;
  }
  return {
    place: folder.place,
    prefill: () => folder.prefill(options.base),
    create,
    async prepare(work, head) {
      await create();
      const holdsWork = isNew && work === options.base;
      isNew = false;
      await folder.forget();
      if (!holdsWork) await folder.checkOut(work);
      await Promise.all([folder.removeStrays(), folder.renewClone(head, branchOf(options.config))]);
    },
    collect: () => folder.changes(),
    peek: () => folder.changesSoFar(),
    handOver: () => folder.remember(),
    async takeBack() {
      return existsSync(folder.place.root) && (await folder.recall()) ? folder.changes() : [];
    },
  };
}
