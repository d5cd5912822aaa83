import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupFailed, type Capture, type Checkout, type Job } from '../../engine/ports';
import { hangsAfter, OutOfTime } from './clock';
import { overlayOf, type Mutant } from './mutant';
import { measureWhole, type Measure } from './measure';
import { runUntil } from './run-until';
import { Trust, type Go, type Scope } from './trust';
import { keyOf, Passes, type Way } from './way';
import type { Ground } from './witness';

/** `invalid` does not compile. `overwritten` is in a file that a build writes. `unusable` fails with no fault too. */
export type Outcome = 'noticed' | 'unnoticed' | 'invalid' | 'overwritten' | 'unusable';

/** Tests that take no longer than this are not worth telling apart. */
const QUICK_SECONDS = 3;

/** Asks one witness about faults. */
export class Trial {
  /** The test files that noticed a fault after the likeliest had not. */
  readonly noticers = new Set<string>();
  private readonly trust = new Trust();
  /** Whether each way passes with no fault. */
  private readonly sound = new Map<string, boolean>();
  private readonly passed = new Passes();
  private readonly passedWarm = new Passes();
  /** Set once the whole suite has failed with the engine's flags, as it does where a test reads the runner's arguments. */
  private isPlain = false;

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

  get whole(): Way {
    return this.hasBuild ? { builds: true } : {};
  }

  /** How long it takes whole. */
  private async seconds(): Promise<number> {
    return Math.max(this.measure.seconds, (await this.measure.witness.onHead?.())?.seconds ?? 0);
  }

  /** Whether to ask the warm runner about all tests before the real command is asked about any. */
  get deepensFirst(): boolean {
    return Boolean(this.ground.warm?.isQuickWhole && this.measure.witness.isOneCommand) && !this.hasBuild;
  }

  /** Finds out which test files run each line, where only the likeliest were measured and the rest are slow. */
  async deepen(): Promise<void> {
    const { files, witness } = this.measure;
    // With a build, that would cost more than it saves.
    if (!files || this.hasBuild || !witness.tellsFiles || this.ground.warm?.brokenByProbes.size) return;
    if (!this.deepensFirst && (await this.seconds()) <= QUICK_SECONDS) return;
    this.measure = (await measureWhole(this.ground, witness)) ?? this.measure;
  }

  /** Whether the real command has passed this way, with this fault alone. */
  hasPassed(mutant: Mutant, way: Way): boolean {
    return this.passed.has(mutant, way);
  }

  /** Asks with nothing built, and in the warm runner where there is one. */
  async askQuickly(mutant: Mutant, files: Scope): Promise<Outcome> {
    const { warm } = this.ground;
    const { witness } = this.measure;
    if (this.passedWarm.has(mutant, { files })) return 'unnoticed';
    const isWarm = witness.warmCall && (files ?? witness.isOneCommand) && this.sound.get(keyOf({ files })) !== false;
    const outcome = isWarm ? await warm?.ask(mutant, files, await this.limitOf(files, true)) : undefined;
    if (outcome === 'unnoticed') this.passedWarm.add(mutant, { files });
    return outcome ?? this.ask([mutant], { files });
  }

  /** Asks the real command. Of several faults together, only `unnoticed` is sure. */
  async ask(mutants: readonly [Mutant, ...Mutant[]], way: Way): Promise<Outcome> {
    const [first] = mutants;
    const isAlone = mutants.length === 1;
    if (this.sound.get(keyOf(way)) === false) return 'unusable';
    if (isAlone && this.hasPassed(first, way)) return 'unnoticed';
    const overlay = overlayOf(mutants);
    const checkout = await this.prepare(overlay, way);
    if (!checkout) return 'invalid';
    if (way.builds && (await isOverwritten(checkout, overlay))) return 'overwritten';
    const { outcome, scope } = await this.trust.judge(mutants, way.files, (files) => this.go(checkout, files));
    if (outcome === 'unnoticed') this.sound.set(keyOf(way), true);
    if (outcome === 'unnoticed' && isAlone) this.passed.add(first, way);
    if (outcome !== 'noticed') return outcome;
    if (isAlone && this.passedWarm.has(first, { files: scope })) this.ground.warm?.noteOdd();
    if (String(scope) !== String(way.files)) for (const file of scope ?? []) this.noticers.add(file);
    const isSound = !isAlone || this.isKnownSound(way) || (await this.isSound({ ...way, files: scope }));
    if (isSound || (await this.isSound(way))) return outcome;
    if (way.files || this.isPlain) return 'unusable';
    this.isPlain = true;
    this.sound.delete(keyOf(way));
    return this.ask(mutants, way);
  }

  /** What the real command measured has passed already. */
  private isKnownSound(way: Way): boolean {
    const { files, isWarm } = this.measure;
    const isMeasured = !isWarm && keyOf(way) === keyOf(files ? { files } : this.whole);
    return isMeasured || this.sound.get(keyOf(way)) === true;
  }

  /** A part of the tests may need the rest, or a build. */
  private async isSound(way: Way): Promise<boolean> {
    if (!this.isKnownSound(way) && !this.sound.has(keyOf(way))) {
      const checkout = await this.prepare(new Map(), way);
      const passes = async (): Promise<boolean> =>
        checkout !== undefined && (await this.go(checkout, way.files)).passed;
      this.sound.set(keyOf(way), (await passes()) || (await passes()));
    }
    return this.isKnownSound(way);
  }

  /** Undefined when the faults do not build. */
  private async prepare(overlay: Map<string, Buffer>, { builds }: Way): Promise<Checkout | undefined> {
    const { measure, ground } = this;
    const { witness } = measure;
    ground.clock.left();
    await ground.warm?.stop();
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

  private async go(checkout: Checkout, files: Scope): Promise<Go> {
    const { witness } = this.measure;
    const capture = await this.run(
      checkout,
      witness.job(checkout, { bails: this.trust.bails, files, isPlain: this.isPlain }),
      files,
    );
    const ending = capture.timedOut ? { passed: false, failures: [] } : await witness.read(capture);
    return { ...ending, hung: capture.timedOut, complaint: capture.tail };
  }

  private async limitOf(files: Scope, isWarm = false): Promise<number> {
    const { measure } = this;
    const isMeasured = !measure.files || files?.every((file) => measure.files?.includes(file));
    // The real command may take far longer than the warm runner did.
    const isTimed = isWarm || (measure.files !== undefined && !measure.isWarm);
    return hangsAfter(isMeasured && isTimed ? measure.seconds : await this.seconds());
  }

  private async run(checkout: Checkout, job: Job, files?: Scope): Promise<Capture> {
    const { clock, suiteEnds } = this.ground;
    // The whole suite need not wait to learn from the head's go how long it may take.
    const late = !files && suiteEnds?.then(() => this.limitOf(files));
    if (late) late.catch(() => undefined);
    const [hangs, left] = [late ? Infinity : await this.limitOf(files), clock.left()];
    const limited = { ...job, seconds: Math.min(left, hangs) };
    const capture = await (late ? runUntil(checkout, limited, late) : checkout.run(limited));
    if (capture.timedOut && left < (late ? await late : hangs)) throw new OutOfTime();
    return capture;
  }
}

async function isOverwritten({ folder }: Checkout, overlay: Map<string, Buffer>): Promise<boolean> {
  const plain = (bytes: Buffer | undefined): string | undefined => bytes?.toString('latin1').replaceAll('\r\n', '\n');
  for (const [path, bytes] of overlay)
    if (plain(await readFile(join(folder, path)).catch(() => undefined)) !== plain(bytes)) return true;
  return false;
}
