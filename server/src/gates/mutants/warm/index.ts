import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Subject } from '../../../engine/gate';
import type { Checkout, Overlay } from '../../../engine/ports';
import type { Lines } from '../../reach/changed-lines';
import { probesFor, readLog, startLog } from '../../reach/probes';
import { reachOf, type Reach } from '../../reach/reach';
import { OutOfTime, type Clock } from '../clock';
import { overlayOf, type Mutant } from '../mutant';
import { Trust, type Go, type Judged, type Scope } from '../trust';
import { NoAnswer, WarmRunner, type WarmCall } from './runner';

/** Tests that were taken to notice faults now fail with none. */
export class Spoilt extends Error {}

/** The source that a go is given. */
interface Version {
  overlay: ReadonlyMap<string, Buffer>;
  hasFault: boolean;
  /** Set where every failure is wanted. */
  isWhole?: boolean;
}

const HEAD: Version = { overlay: new Map(), hasFault: false };
/** A try is odd if the runner gave no answer, or one that did not hold. Each good one cancels one. At this many, the real command takes over. */
const MOST_ODD = 3;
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
    return this.isUsable && this.call.isolates && !this.runner.isFresh;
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
    if (go && (await this.passes(scope))) return go;
    this.noteOdd();
    await this.runner.stop();
    return undefined;
  }

  /** Which changed lines these tests run. Undefined unless they pass. */
  async measure(scope: Scope, hangs: number, prebuilt?: Overlay): Promise<Reach | undefined> {
    const { subject, lines, checkout } = this.ground;
    if (this.odd >= MOST_ODD) return undefined;
    if (prebuilt !== this.runner.prebuilt) await this.stop();
    this.runner.prebuilt = prebuilt;
    const [probes] = await Promise.all([probesFor(subject, lines, checkout), this.runner.start()]);
    await rm(join(checkout.folder, probes.log), { force: true, recursive: true });
    await startLog(probes, checkout);
    const go = await answered(this.goInTime({ ...HEAD, overlay: probes.overlay }, scope, hangs));
    if (go?.passed === false) this.wasOdd = true;
    // A file that tests leave, such as a snapshot that is not committed, would be there for the next go.
    if (go?.passed && (await checkout.added()).some((path) => !IS_HARMLESS.test(path))) await this.abandon();
    const hits = go?.passed && this.isUsable && (await readLog(probes, checkout));
    return hits ? reachOf(probes, hits, checkout.folder) : undefined;
  }

  /** A go that takes `hangs` seconds has noticed the fault. */
  async ask(mutant: Mutant, scope: Scope, hangs: number): Promise<Judged['outcome'] | undefined> {
    if (!this.isUsable) return undefined;
    this.hangs = Math.max(this.hangs, hangs);
    const version = { overlay: overlayOf([mutant]), hasFault: true };
    const judged = await answered(this.trust.judge([mutant], scope, (some) => this.goInTime(version, some, hangs)));
    if (judged && judged.outcome !== 'noticed') return judged.outcome;
    if (judged && (await this.counts(judged.scope))) {
      this.odd = Math.max(this.odd - 1, 0);
      return 'noticed';
    }
    this.noteOdd();
    await this.runner.restart();
    return undefined;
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
    const isKnown = this.sound.has(ALL) || keysOf(scope).every((file) => this.sound.has(file));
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

  private async go({ overlay, hasFault, isWhole }: Version, scope: Scope, hangs: number): Promise<Go> {
    const how = { files: scope, bails: this.trust.bails && !isWhole, hasFault, wantsFresh: this.wasOdd };
    const go = await this.runner.go(overlay, how, hangs);
    if (!this.trust.passes(go)) return go;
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
