import { createContext, Script } from 'node:vm';

export class OutOfTime extends Error {}

/** The milliseconds that this process has spent running. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const slot: { action?: () => unknown } = createContext({});
const call = new Script('action()');

/** Runs synchronous work, and interrupts it even in the middle of a regular expression. */
export function within<T>(milliseconds: number, action: () => T): T {
  slot.action = action;
  try {
    return call.runInContext(slot, { timeout: Math.max(1, Math.ceil(milliseconds)) }) as T;
  } catch (error) {
    throw (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new OutOfTime() : error;
  } finally {
    slot.action = undefined;
  }
}
