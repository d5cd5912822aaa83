import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import type { ProcessId } from './events';

/** On Linux, when the process started, which tells it from a later one with the same id. A zombie has none. */
function startOf(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch {
    return undefined;
  }
}

export function identify(pid = process.pid): ProcessId {
  return { pid, host: hostname(), since: startOf(pid) };
}

/** A process of another machine counts as gone: a record that was moved has left its engine behind. */
export function isAlive({ pid, host, since }: ProcessId): boolean {
  if (since !== undefined) return host === hostname() && startOf(pid) === since;
  // The host is not compared here, since a Mac changes its name with the network.
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
