import type { Checkout, Job, Overlay } from '../../../engine/ports';
import type { Tree } from '../../../repo/tree';
import { isKnownAs } from '../../tests/reports/known-failures';
import type { Go } from '../trust';
import type { Answer, Failure, Request } from './protocol';
import { Session } from './session';
import { singlesOf } from './single-tests';

/** How the project's runner is kept loaded. */
export interface WarmCall {
  job(checkout: Checkout): Job;
  /** Whether probes can tell its test files apart, and no module of the project is loaded before a go. */
  isolates: boolean;
  knownFailures: readonly string[];
}

/** The driver has ended or ran no test, so this go says nothing. */
export class NoAnswer extends Error {}

const nameOf = ({ file, name }: Failure): string => name || (file ?? '');

function goOf(answer: Answer, known: readonly string[]): Go {
  const failures = answer.failures.filter(
    (one) => !one.name || !known.some((entry) => isKnownAs(`${one.file ?? ''} › ${one.name}`, entry)),
  );
  const files = failures.flatMap(({ file }) => file ?? []);
  return {
    passed: failures.length === 0,
    failures: failures.map(nameOf),
    failedFiles: files.length > 0 && files.length === failures.length ? [...new Set(files)] : undefined,
    isAsserted: failures.every(({ name }) => name !== ''),
    singles: singlesOf(failures),
    hung: false,
    complaint: failures.map(({ message }) => message).join('\n'),
  };
}

/** The project's runner, kept loaded in a checkout. Nothing else may use that checkout until `stop`. */
export class WarmRunner {
  private session?: Session;
  /** The first start gets the cache that the suite left. A later one must not get what a fault left. */
  private hasStarted = false;
  /** The files that differ from the head's. Undefined when the checkout must be reset first. */
  private onDisk?: ReadonlyMap<string, Buffer>;
  /** What lies over the checkout in every go. */
  prebuilt?: Overlay;
  /** Whether the last go left nothing in memory for the next. */
  isFresh = false;

  constructor(
    private readonly call: WarmCall,
    private readonly checkout: Checkout,
    private readonly head: Tree,
  ) {}

  async start(): Promise<Session> {
    if (!this.onDisk) await this.checkout.reset(this.prebuilt);
    this.onDisk ??= new Map();
    this.session ??= this.newSession();
    await this.session.running;
    return this.session;
  }

  /** Runs tests on the head with `overlay`. After `seconds` the driver is ended, and the next go starts another. */
  async go(overlay: ReadonlyMap<string, Buffer>, how: Omit<Request, 'write'>, seconds: number): Promise<Go> {
    const session = await this.start();
    // A known failure would stop the runner before the others.
    const bails = how.bails && this.call.knownFailures.length === 0;
    const answer = await session.ask({ ...how, bails, write: await this.writesFor(overlay) }, seconds);
    if (typeof answer === 'object' && answer.passes + answer.failures.length > 0) {
      this.isFresh = Boolean(answer.isFresh);
      return goOf(answer, this.call.knownFailures);
    }
    await this.restart();
    if (answer !== 'late') throw new NoAnswer();
    return { passed: false, failures: [], hung: true, complaint: '' };
  }

  /** A runner whose goes are fresh keeps the checkout as it is, since its earlier failures are yet to be checked there. */
  restart(): Promise<void> {
    return this.isFresh ? this.close() : this.stop();
  }

  stop(): Promise<void> {
    this.onDisk = undefined;
    return this.close();
  }

  private newSession(): Session {
    const keepsTemp = !this.hasStarted;
    this.hasStarted = true;
    // Each go has its own time limit.
    return new Session(this.checkout, { ...this.call.job(this.checkout), seconds: Infinity, keepsTemp });
  }

  private async close(): Promise<void> {
    const { session } = this;
    this.session = undefined;
    await session?.close();
  }

  private async writesFor(overlay: ReadonlyMap<string, Buffer>): Promise<Record<string, string>> {
    const before = this.onDisk ?? new Map<string, Buffer>();
    const writes: [string, string][] = [];
    for (const path of new Set([...before.keys(), ...overlay.keys()])) {
      if (before.get(path) === overlay.get(path)) continue;
      const bytes = overlay.get(path) ?? (await this.head.read(path));
      if (bytes) writes.push([path, bytes.toString('base64')]);
    }
    this.onDisk = overlay;
    return Object.fromEntries(writes);
  }
}
