import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupFailed, type Capture, type Checkout, type Job } from '../../engine/ports';
import { OutOfTime } from './clock';
import { applied, type Mutant } from './mutant';
import { measureWhole, type Measure } from './measure';
import type { Ground } from './witness';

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
  private readonly passed = new WeakMap<Mutant, Set<string>>();
  private isDeepened = false;

  constructor(
    private readonly ground: Ground,
    public measure: Measure,
  ) {}

  private get builds(): string[] {
    return [this.ground.subject.config.build ?? [], this.measure.witness.builds].flat();
  }

  get hasBuild(): boolean {
    return this.measure.needsSetup || this.builds.length > 0;
  }

  /** How long it takes whole. */
  get seconds(): number {
    return Math.max(this.measure.seconds, this.measure.witness.onHead?.seconds ?? 0);
  }

  /** Finds out which test files run each line, where only the likeliest were measured. Says whether it learnt that. */
  async deepen(): Promise<boolean> {
    // With a build, that would cost more than it saves.
    if (!this.measure.files || this.isDeepened || this.hasBuild) return false;
    this.isDeepened = true;
    const whole = await measureWhole(this.ground, this.measure.witness);
    this.measure = whole ?? this.measure;
    return whole !== undefined;
  }

  /** Of several faults together, only `unnoticed` is sure. */
  async ask(mutants: readonly [Mutant, ...Mutant[]], way: Way): Promise<Outcome> {
    const [key, [first]] = [JSON.stringify(way), mutants];
    const isAlone = mutants.length === 1;
    if (this.sound.get(key) === false) return 'unusable';
    if (isAlone && this.passed.get(first)?.has(key)) return 'unnoticed';
    const overlay = overlayOf(mutants);
    const checkout = await this.prepare(overlay, way);
    if (!checkout) return 'invalid';
    if (way.builds && (await isOverwritten(checkout, overlay))) return 'overwritten';
    const outcome = await this.repeat(checkout, mutants, way);
    if (isAlone && outcome === 'unnoticed')
      this.passed.set(first, (this.passed.get(first) ?? new Set<string>()).add(key));
    if (outcome === 'unnoticed') this.sound.set(key, true);
    return outcome !== 'noticed' || !isAlone || (await this.isSound(way)) ? outcome : 'unusable';
  }

  /** One go that passes shows that the fault goes unnoticed. A failure counts only from a test that is not flaky. */
  private async repeat(checkout: Checkout, mutants: readonly Mutant[], way: Way): Promise<Outcome> {
    const seen: string[] = [];
    for (let goes = 1; ; goes++) {
      const capture = await this.runWitness(checkout, way);
      if (capture.timedOut) return 'noticed';
      const { passed, failures } = await this.measure.witness.read(capture);
      if (!passed && mutants.some(({ code }) => code.mutation.compileError.test(capture.tail))) return 'invalid';
      if (passed && goes > 1) this.noteFlaky(seen);
      const steady = failures.filter((name) => !this.flaky.has(name));
      if (passed || (failures.length > 0 && steady.length === 0)) return 'unnoticed';
      const isTrusted = !this.isFlaky && steady.some((name) => this.trusted.has(name));
      if (isTrusted || mutants.length > 1 || goes >= (this.isFlaky ? GOES.flaky : GOES.usual)) {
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

  /** A part of the tests may need the rest, or a build. What was measured has passed already. */
  private async isSound(way: Way): Promise<boolean> {
    const key = JSON.stringify(way);
    const { files, witness } = this.measure;
    if (String(way.files) === String(files) && (files ?? way.builds ?? !this.hasBuild)) return true;
    if (!this.sound.has(key)) {
      const checkout = await this.prepare(new Map(), way);
      const passes = async (): Promise<boolean> =>
        checkout !== undefined && (await witness.read(await this.runWitness(checkout, way))).passed;
      this.sound.set(key, (await passes()) || (await passes()));
    }
    return this.sound.get(key) === true;
  }

  /** Undefined when the faults do not build. */
  private async prepare(overlay: Map<string, Buffer>, { builds }: Way): Promise<Checkout | undefined> {
    const { measure, ground } = this;
    const { witness } = measure;
    ground.clock.left();
    const isSetUp = builds && measure.needsSetup;
    const checkout = isSetUp ? await this.setUpWith(overlay) : ground.checkout;
    const prebuilt = (!builds && measure.prebuilt) || [];
    await checkout?.reset(new Map([...prebuilt, ...(isSetUp ? [] : overlay), ...witness.staging]));
    if (!checkout || !builds || this.builds.length === 0) return checkout;
    const { env } = witness.job(checkout);
    const built = await this.run(checkout, {
      command: this.builds.join(' && '),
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
    return this.run(checkout, this.measure.witness.job(checkout, { bails: !this.isFlaky, files }), files);
  }

  private async run(checkout: Checkout, job: Job, files?: readonly string[]): Promise<Capture> {
    const usual = files && String(files) === String(this.measure.files) ? this.measure.seconds : this.seconds;
    const [left, hangs] = [this.ground.clock.left(), usual * HANGS.times + HANGS.seconds];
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
