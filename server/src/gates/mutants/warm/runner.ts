import type { Checkout, Job, Overlay } from '../../../engine/ports';
import type { Tree } from '../../../repo/tree';
import type { Go } from '../trust';
import type { Answer, Request } from './protocol';
import { Session } from './session';

/** How the project's runner is kept loaded. */
export interface WarmCall {
  job(checkout: Checkout): Job;
  /** Whether each test file gets a fresh world, so that one go leaves nothing in memory for the next. */
  isolates: boolean;
}

/** The driver has ended or ran no test, so this go says nothing. */
export class NoAnswer extends Error {}

function goOf({ failures }: Answer): Go {
  const files = failures.flatMap(({ file }) => file ?? []);
  return {
    passed: failures.length === 0,
    failures: failures.map(({ file, name }) => [file ?? [], name].flat().join(' › ')),
    failedFiles: files.length > 0 && files.length === failures.length ? [...new Set(files)] : undefined,
    hung: false,
    complaint: failures.map(({ message }) => message).join('\n'),
  };
}

/** The project's runner, kept loaded in a checkout. Nothing else may use that checkout until `stop`. */
export class WarmRunner {
  private session?: Session;
  /** The files that differ from the head's. Undefined when the checkout must be reset first. */
  private onDisk?: ReadonlyMap<string, Buffer>;
  /** What lies over the checkout in every go. */
  prebuilt?: Overlay;

  constructor(
    private readonly call: WarmCall,
    private readonly checkout: Checkout,
    private readonly head: Tree,
  ) {}

  async start(): Promise<Session> {
    if (!this.onDisk) await this.checkout.reset(this.prebuilt);
    this.onDisk ??= new Map();
    // Each go has its own time limit.
    return (this.session ??= new Session(this.checkout, { ...this.call.job(this.checkout), seconds: Infinity }));
  }

  /** Runs tests on the head with `overlay`. After `seconds` the driver is ended, and the next go starts another. */
  async go(overlay: ReadonlyMap<string, Buffer>, how: Omit<Request, 'write'>, seconds: number): Promise<Go> {
    const session = await this.start();
    const answer = await session.ask({ ...how, write: await this.writesFor(overlay) }, seconds);
    if (typeof answer === 'object' && answer.passes + answer.failures.length > 0) {
      const go = goOf(answer);
      return this.call.isolates ? go : { ...go, failedFiles: undefined };
    }
    await this.restart();
    if (answer !== 'late') throw new NoAnswer();
    return { passed: false, failures: [], hung: true, complaint: '' };
  }

  /** What earlier goes left on disk stays, where failures may still have to be checked against it. */
  restart(): Promise<void> {
    return this.call.isolates ? this.close() : this.stop();
  }

  stop(): Promise<void> {
    this.onDisk = undefined;
    return this.close();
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
