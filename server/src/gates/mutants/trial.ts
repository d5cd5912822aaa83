import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupFailed, type Capture, type Checkout, type Job } from '../../engine/ports';
import { OutOfTime } from './clock';
import { applied, type Mutant } from './mutant';
import type { Witness } from './witness';
import type { Ground } from './witnesses';

/** `invalid` does not compile. `overwritten` is in a file that a build writes. `unusable` fails with no fault too. */
export type Outcome = 'noticed' | 'unnoticed' | 'invalid' | 'overwritten' | 'unusable';

/** A way to ask a witness: about some test files or all, and with or without building first. */
export interface Way {
  files?: readonly string[];
  builds?: boolean;
}

/** A fault that takes this many times as long as the whole witness, and these seconds more, hangs. */
const HANGS = { times: 3, seconds: 3 };
/** How often a fault must fail a test before that test is trusted; and each time, once any has been flaky. */
const GOES = { usual: 2, flaky: 4 };

/** By path, the files with these faults in. */
function overlayOf(mutants: readonly Mutant[]): Map<string, Buffer> {
  const files = new Set(mutants.map(({ code }) => code));
  return new Map(
    [...files].map((code) => [
      code.path,
      code.encode(
        applied(
          code.source,
          mutants.filter((one) => one.code === code),
        ),
      ),
    ]),
  );
}

/** Asks one witness about faults, and remembers which of its tests can be trusted. */
export class Trial {
  private readonly trusted = new Set<string>();
  private readonly flaky = new Set<string>();
  private isFlaky = false;
  /** Whether each way passes with no fault. */
  private readonly sound = new Map<string, boolean>();

  constructor(
    private readonly ground: Ground,
    readonly witness: Witness,
  ) {}

  get hasBuild(): boolean {
    return this.witness.needsSetup || this.witness.builds.length > 0;
  }

  async ask(mutants: readonly Mutant[], way: Way): Promise<Outcome> {
    if (this.sound.get(JSON.stringify(way)) === false || !this.witness.job(true, way.files)) return 'unusable';
    const overlay = overlayOf(mutants);
    const checkout = await this.prepare(overlay, way);
    if (!checkout) return 'invalid';
    if (way.builds && (await isOverwritten(checkout, overlay))) return 'overwritten';
    const outcome = await this.repeat(checkout, mutants, way);
    return outcome !== 'noticed' || (await this.isSound(way)) ? outcome : 'unusable';
  }

  /** One go that passes shows that the fault goes unnoticed. A failure counts only from a test that is not flaky. */
  private async repeat(checkout: Checkout, mutants: readonly Mutant[], way: Way): Promise<Outcome> {
    const seen: string[] = [];
    for (let goes = 1; ; goes++) {
      const capture = await this.runWitness(checkout, way);
      if (capture.timedOut) return 'noticed';
      const { passed, failures } = await this.witness.read(capture);
      if (!passed && mutants.some(({ code }) => code.mutation.compileError.test(capture.tail))) return 'invalid';
      if (passed && goes > 1) this.noteFlaky(seen);
      const steady = failures.filter((name) => !this.flaky.has(name));
      if (passed || (failures.length > 0 && steady.length === 0)) return 'unnoticed';
      const isTrusted = !this.isFlaky && steady.some((name) => this.trusted.has(name));
      if (isTrusted || goes >= (this.isFlaky ? GOES.flaky : GOES.usual)) {
        for (const name of steady) if (seen.includes(name)) this.trusted.add(name);
        return 'noticed';
      }
      seen.push(...failures);
    }
  }

  private noteFlaky(names: string[]): void {
    this.isFlaky = true;
    for (const name of names) this.flaky.add(name);
  }

  /** The whole witness has passed already. A part of it may need the rest, or a build. */
  private async isSound(way: Way): Promise<boolean> {
    const key = JSON.stringify(way);
    if (!way.files && (way.builds || !this.hasBuild)) return true;
    if (!this.sound.has(key)) {
      const checkout = await this.prepare(new Map(), way);
      const passes = async (): Promise<boolean> =>
        checkout !== undefined && (await this.witness.read(await this.runWitness(checkout, way))).passed;
      this.sound.set(key, (await passes()) || (await passes()));
    }
    return this.sound.get(key) === true;
  }

  /** Undefined when the faults do not build. */
  private async prepare(overlay: Map<string, Buffer>, { builds }: Way): Promise<Checkout | undefined> {
    const { witness, ground } = this;
    ground.clock.left();
    const isSetUp = builds && witness.needsSetup;
    const checkout = isSetUp ? await this.setUpWith(overlay) : ground.checkout;
    await checkout?.reset(new Map([...(isSetUp ? [] : overlay), ...witness.staging]));
    if (!checkout || !builds || witness.builds.length === 0) return checkout;
    const { env } = witness.job(false) ?? {};
    const built = await this.run(checkout, {
      command: witness.builds.join(' && '),
      label: 'mutant-build',
      purpose: 'test',
      env,
    });
    return built.exit === 0 ? checkout : undefined;
  }

  private async setUpWith(overlay: Map<string, Buffer>): Promise<Checkout | undefined> {
    const { store, checkouts, head } = this.ground.subject;
    try {
      return await checkouts.open('variant', await store.amend(head.commit, overlay, 'A mutant'));
    } catch (error) {
      if (error instanceof SetupFailed) return undefined;
      throw error;
    }
  }

  private runWitness(checkout: Checkout, { files }: Way): Promise<Capture> {
    // A flaky test that failed first would hide the others.
    const job = this.witness.job(!this.isFlaky, files);
    if (!job) throw new Error('The tests cannot be run on these files alone.');
    return this.run(checkout, job);
  }

  private async run(checkout: Checkout, job: Job): Promise<Capture> {
    const [left, hangs] = [this.ground.clock.left(), this.witness.seconds * HANGS.times + HANGS.seconds];
    const capture = await checkout.run({ ...job, seconds: Math.min(left, hangs) });
    if (capture.timedOut && left < hangs) throw new OutOfTime();
    return capture;
  }
}

async function isOverwritten({ folder }: Checkout, overlay: Map<string, Buffer>): Promise<boolean> {
  const plain = (bytes: Buffer | undefined): string | undefined => bytes?.toString('latin1').replaceAll('\r\n', '\n');
  for (const [path, bytes] of overlay)
    if (plain(await readFile(join(folder, path)).catch(() => undefined)) !== plain(bytes)) return true;
  return false;
}
