/** Checkouts whose files are written while the engine waits for something else. No command has run in one. */
export class Prefills {
  private readonly started = new Map<string, Promise<string | undefined>>();
  private readonly taken = new Set<string>();

  constructor(private readonly signal: AbortSignal) {}

  start(root: string, commit: string, write: (signal: AbortSignal) => Promise<void>): void {
    if (this.signal.aborted || this.started.has(root) || this.taken.has(root)) return;
    const filled = write(this.signal).then(
      () => commit,
      () => undefined,
    );
    this.started.set(root, filled);
  }

  /** The commit that a folder holds, once. Undefined if it has none, or only a part. */
  async take(root: string): Promise<string | undefined> {
    const filled = this.taken.has(root) ? undefined : this.started.get(root);
    this.taken.add(root);
    return filled;
  }

  /** After the signal: when none writes any more. */
  async ended(): Promise<void> {
    await Promise.all(this.started.values());
  }
}
