import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Subject } from '../../../engine/gate';
import type { Checkout, Overlay } from '../../../engine/ports';
import type { Lines } from '../../reach/changed-lines';
import { probesFor, readLog, startLog } from '../../reach/probes';
import { reachOf, type Reach } from '../../reach/reach';
import { OutOfTime, timed, type Clock } from '../clock';
import { overlayOf, type Mutant } from '../mutant';
import { Trust, type Go, type Judged, type Scope } from '../trust';
import { NoAnswer, WarmRunner, type WarmCall } from './runner';
import { chosenBy, fileOf, isSingle } from './single-tests';

/** Tests that were taken to notice faults now fail with none. */
export class Spoilt extends Error {}

/** The source that a go is given. */
interface Version {
  overlay: ReadonlyMap<string, Buffer>;
  hasFault: boolean;
  /** Set where every failure is wanted. */
  isWhole?: boolean;
  isProbed?: boolean;
}

const HEAD: Version = { overlay: new Map(), hasFault: false };
/** A try is odd if the runner gave no answer, or one that did not hold. Each good one cancels one. At this many, the real command takes over. */
const MOST_ODD = 3;
/** Test files that take longer than this are worth taking apart. */
const SLOW_SECONDS = 0.25;
const MOST_SINGLES = 5;
const MOST_NOTICERS = 30;
const IS_HARMLESS = /(^|\/)(\.lineclear-|__pycache__\/)/;
const ALL = '';
const keysOf = (scope: Scope): readonly string[] => scope ?? [ALL];

/**
 * Tries faults in a runner that stays loaded. A failure counts only if the same tests then pass there without the fault.
 * Whatever gives undefined is for the real command to answer.
 */
export class Warm {
  private readonly runner: WarmRunner;
  private readonly trust = new Trust();
  /** Test files that have passed here. */
  private readonly sound = new Set<string>();
  /** Test files that have noticed a fault, and have not passed since. */
  private readonly doubted = new Set<string>();
  /** Single tests that have noticed a fault, or fail on the base. */
  private readonly noticers = new Set<string>();
  /** Test files that fail with probes in, such as a test of a bundle's size. */
  readonly brokenByProbes = new Set<string>();
  private isSlow = false;
  /** Until a test fails without the others. */
  private narrows = true;
  private hangs = 0;
  private odd = 0;
  private wasOdd = false;

  constructor(
    private readonly ground: { subject: Subject; checkout: Checkout; lines: Lines; clock: Clock },
    private readonly call: WarmCall,
  ) {
    this.runner = new WarmRunner(call, ground.checkout, ground.subject.head);
  }

  get isUsable(): boolean {
    return this.odd < MOST_ODD;
  }

  /** Whether it runs the whole suite far sooner than the real command, which starts a worker for each file. */
  get isQuickWhole(): boolean {
    return this.isUsable && this.call.isolates && !this.runner.isFresh && this.brokenByProbes.size === 0;
  }

  /** Lets the runner load while the engine does something else. */
  async start(): Promise<void> {
    await this.runner.start();
  }

  /** One go to its end with these files in place of the head's. Undefined unless the tests then pass on the head. */
  async runOn(overlay: Version['overlay'], scope: Scope, hangs: number): Promise<Go | undefined> {
    if (!this.isUsable) return undefined;
    this.hangs = Math.max(this.hangs, hangs);
    const go = await answered(this.goInTime({ overlay, hasFault: true, isWhole: true }, scope, hangs));
    const singles = this.takesApart ? go?.singles : undefined;
    if (go && ((singles && (await this.passes(singles))) || (await this.passes(scope)))) {
      for (const test of singles?.slice(0, MOST_NOTICERS) ?? []) this.noticers.add(test);
      return go;
    }
    this.noteOdd();
    await this.runner.stop();
    return undefined;
  }

  /** Which changed lines these tests run, but for files that are `brokenByProbes`. Undefined unless they pass. */
  async measure(scope: Scope, hangs: number, prebuilt?: Overlay): Promise<Reach | undefined> {
    const { subject, lines, checkout } = this.ground;
    if (!this.isUsable || (!scope && this.brokenByProbes.size > 0)) return undefined;
    this.hangs = Math.max(this.hangs, hangs);
    if (prebuilt !== this.runner.prebuilt) await this.stop();
    this.runner.prebuilt = prebuilt;
    const [probes] = await Promise.all([probesFor(subject, lines, checkout), this.runner.start()]);
    const probed = async (some: Scope): Promise<Go | undefined> => {
      await rm(join(checkout.folder, probes.log), { force: true, recursive: true });
      await startLog(probes, checkout);
      return answered(this.goInTime({ ...HEAD, overlay: probes.overlay, isProbed: true, isWhole: true }, some, hangs));
    };
    let go = await probed(scope);
    // With no probes, the driver may find another way to run them.
    if (go && !go.passed && !go.hung && (await this.passes(scope))) {
      go = await probed(scope);
      for (const file of go?.failedFiles ?? []) this.brokenByProbes.add(file);
      const rest = scope?.filter((file) => !this.brokenByProbes.has(file)) ?? [];
      if (go?.failedFiles && rest.length > 0) go = await probed(rest);
    }
    if (!go?.passed) {
      this.wasOdd ||= this.brokenByProbes.size === 0;
      return undefined;
    }
    // A file that tests leave, such as a snapshot that is not committed, would be there for the next go.
    if ((await checkout.added()).some((path) => !IS_HARMLESS.test(path))) return this.abandon().then(() => undefined);
    const hits = await readLog(probes, checkout);
    return hits && reachOf(probes, hits, checkout.folder);
  }

  /** A go that takes `hangs` seconds has noticed the fault. */
  async ask(mutant: Mutant, scope: Scope, hangs: number): Promise<Judged['outcome'] | undefined> {
    if (!this.isUsable) return undefined;
    this.hangs = Math.max(this.hangs, hangs);
    const likeliest = [...this.noticers].filter((test) => this.takesApart && (scope?.includes(fileOf(test)) ?? true));
    let judged = likeliest.length > 0 ? await this.judge(mutant, likeliest.slice(-MOST_NOTICERS), hangs) : undefined;
    if (judged?.outcome !== 'noticed') judged = await this.judge(mutant, scope, hangs);
    if (judged && judged.outcome !== 'noticed') return judged.outcome;
    const singles = judged?.scope?.filter(isSingle) ?? [];
    if (judged && (await this.counts(judged.scope))) {
      for (const test of singles) this.noticers.add(test);
      this.odd = Math.max(this.odd - 1, 0);
      return 'noticed';
    }
    if (judged && this.narrows && String(judged.scope) !== String(scope)) {
      this.narrows = false;
      return this.ask(mutant, scope, hangs);
    }
    this.noteOdd();
    await this.runner.restart();
    return undefined;
  }

  private get takesApart(): boolean {
    return this.narrows && this.isSlow;
  }

  private judge(mutant: Mutant, scope: Scope, hangs: number): Promise<Judged | undefined> {
    const version = { overlay: overlayOf([mutant]), hasFault: true };
    const run = async (some: Scope): Promise<Go> => {
      const go = await this.goInTime(version, some, hangs);
      const fewer = (this.takesApart && go.singles?.slice(0, MOST_SINGLES)) || go.failedFiles;
      return { ...go, failedFiles: this.narrows ? fewer : undefined };
    };
    return answered(this.trust.judge([mutant], scope, run));
  }

  noteOdd(): void {
    this.odd++;
    this.wasOdd = true;
  }

  /** Frees the checkout. Throws `Spoilt`, and is then not usable. */
  async stop(): Promise<void> {
    const scope = this.doubted.has(ALL) ? undefined : [...this.doubted];
    const isSound = this.doubted.size === 0 || (await this.passes(scope));
    if (isSound) return this.runner.stop();
    await this.abandon();
    throw new Spoilt();
  }

  abandon(): Promise<void> {
    this.odd = MOST_ODD;
    this.doubted.clear();
    return this.runner.stop();
  }

  /** Whether a failure of these tests counts. They must pass with no fault: at once, or by `stop` if its goes are fresh. */
  private async counts(scope: Scope): Promise<boolean> {
    const isKnown = keysOf(scope).every((key) => this.sound.has(key) || (this.sound.has(ALL) && !isSingle(key)));
    if (!this.runner.isFresh || !isKnown) return this.passes(scope);
    for (const file of keysOf(scope)) this.doubted.add(file);
    return true;
  }

  /** The time limit does not cut this off: what was noticed before it must still be checked. */
  private async passes(scope: Scope): Promise<boolean> {
    const go = await answered(this.go(HEAD, scope, this.hangs));
    return go !== undefined && this.trust.passes(go);
  }

  private async goInTime(version: Version, scope: Scope, hangs: number): Promise<Go> {
    const left = this.ground.clock.left();
    const go = await this.go(version, scope, Math.min(left, hangs));
    if (go.hung && left < hangs) throw new OutOfTime();
    return go;
  }

  private async go({ overlay, hasFault, isWhole, isProbed }: Version, scope: Scope, hangs: number): Promise<Go> {
    const how = {
      ...chosenBy(scope),
      bails: this.trust.bails && !isWhole,
      hasFault,
      isProbed,
      wantsFresh: this.wasOdd,
    };
    const [go, seconds] = await timed(() => this.runner.go(overlay, how, hangs));
    if (!this.trust.passes(go)) return go;
    if (!how.titles) this.isSlow = seconds > SLOW_SECONDS;
    if (!scope) this.doubted.clear();
    for (const file of keysOf(scope)) {
      this.sound.add(file);
      this.doubted.delete(file);
    }
    return go;
  }
}

function answered<Value>(asked: Promise<Value>): Promise<Value | undefined> {
  return asked.catch((error: unknown) => {
    if (error instanceof NoAnswer) return undefined;
    throw error;
  });
}
