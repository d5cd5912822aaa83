import { createContext, Script } from 'node:vm';

export class OutOfTime extends Error {
  /** `slowness` is the wall time that the work took for each unit of CPU time: 1 on an idle machine. */
  constructor(readonly slowness = 1) {
    super();
  }
}

/** The milliseconds that this process has spent running. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const slot: { action?: () => unknown } = createContext({});
const call = new Script('action()');

/** Runs synchronous work, and interrupts it even in the middle of a regular expression. */
export function runWithTimeLimit<T>(milliseconds: number, action: () => T): T {
  slot.action = action;
  const before = cpuTime();
  try {
    return call.runInContext(slot, { timeout: Math.max(1, Math.ceil(milliseconds)) }) as T;
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new OutOfTime(milliseconds / (cpuTime() - before));
  } finally {
    slot.action = undefined;
  }
}
