import { setTimeout } from 'node:timers/promises';

/** Git reads a file again and again, for as long as its index is of the same second as the file. */
const SETTLING_MS = 1000;

interface Steps {
  write(signal: AbortSignal): Promise<unknown>;
  refresh(signal: AbortSignal): Promise<unknown>;
}

/** Checkouts whose files are written while the engine waits for something else. No command has run in one. */
export class Prefills {
  private readonly started = new Map<string, { commit: Promise<string | undefined>; wanted: AbortController }>();
  private readonly taken = new Set<string>();

  constructor(private readonly signal: AbortSignal) {}

  start(root: string, commit: string, steps: Steps): void {
    if (this.signal.aborted || this.started.has(root) || this.taken.has(root)) return;
    const wanted = new AbortController();
    const filled = this.fill(steps, wanted.signal).then(
      () => commit,
      () => undefined,
    );
    this.started.set(root, { commit: filled, wanted });
  }

  /** The commit that a folder holds, once. Undefined if it has none, or only a part. */
  async take(root: string): Promise<string | undefined> {
    const prefill = this.taken.has(root) ? undefined : this.started.get(root);
    this.taken.add(root);
    prefill?.wanted.abort();
    return prefill?.commit;
  }

  /** After the signal: when none writes any more. */
  async ended(): Promise<void> {
    await Promise.all([...this.started.keys()].map((root) => this.take(root)));
  }

  private async fill(steps: Steps, wanted: AbortSignal): Promise<void> {
    await steps.write(this.signal);
    if (await setTimeout(SETTLING_MS, true, { signal: wanted }).catch(() => false)) await steps.refresh(this.signal);
  }
}
