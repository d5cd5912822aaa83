/** The gate's time limit has come. */
export class OutOfTime extends Error {}

const now = (): number => performance.now() / 1000;

/** The seconds that the gate has left. */
export class Clock {
  private end: number;
  /** The seconds for which it has stood still. */
  paused = 0;

  constructor(readonly limit: number) {
    this.end = now() + limit;
  }

  expire(): void {
    this.end = -Infinity;
  }

  async pausedFor<Value>(work: Promise<Value>): Promise<Value> {
    const [value, seconds] = await timed(() => work);
    this.end += seconds;
    this.paused += seconds;
    return value;
  }

  /** Throws `OutOfTime` when there are none. */
  left(): number {
    const seconds = this.end - now();
    if (seconds <= 0) throw new OutOfTime();
    return seconds;
  }
}

export async function timed<Value>(work: () => Promise<Value>): Promise<[Value, seconds: number]> {
  const start = now();
  return [await work(), now() - start];
}

/** After how many seconds a go hangs, if it usually takes these. */
export const hangsAfter = (usual: number): number => usual * 3 + 3;
