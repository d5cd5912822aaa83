/** One budget for several runs at once. A run starts only when its whole share can be set aside. */
export class SharedBudget {
  readonly share: number;
  #spent = 0;
  #running = 0;
  #waiting: (() => void)[] = [];

  constructor(
    readonly total: number,
    perRun: number,
  ) {
    this.share = Math.min(total, perRun);
  }

  get isSpent(): boolean {
    return this.#spent + this.share > this.total;
  }

  /** Waits while other runs hold money that they may not need. False once there can never be enough. */
  async reserve(): Promise<boolean> {
    while (this.#spent + (this.#running + 1) * this.share > this.total) {
      if (this.#running === 0) return false;
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
    this.#running++;
    return true;
  }

  release(cost: number): void {
    this.#running--;
    this.#spent += cost;
    for (const wake of this.#waiting.splice(0)) wake();
  }
}
