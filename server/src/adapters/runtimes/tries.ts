import type { GateTrial, TrialResult } from '../../engine/ports';

/** One turn's tries of its gates. */
export interface Tries {
  takesAnswer: boolean;
  run: (answer: string) => Promise<TrialResult>;
  /** Waits for the try that is running, since the real gates use the same checkouts. Those that wait are dropped. */
  close(): Promise<void>;
}

/** They run one at a time. */
export function queueTries(trial: GateTrial, setAside: readonly string[]): Tries {
  let last = Promise.resolve({ isClear: false, report: '' });
  let isClosed = false;
  return {
    takesAnswer: trial.takesAnswer,
    run: (answer) => (last = last.then((before) => (isClosed ? before : trial.run(answer, setAside)))),
    async close() {
      isClosed = true;
      await last;
    },
  };
}
