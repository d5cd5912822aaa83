import { execFileSync, spawnSync, type ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import type { ProcessId } from './events';

/** When the process started, which tells it from a later one with the same id. A zombie has none. */
function startOf(pid: number): string | undefined {
  // Asking Windows takes a second, so the present stands in: a later process starts after it.
  if (process.platform === 'win32') return String(Date.now());
  try {
    if (process.platform === 'darwin') {
      const env = { TZ: 'UTC', LC_ALL: 'C' };
      const row = execFileSync('/bin/ps', ['-o', 'stat=', '-o', 'lstart=', '-p', String(pid)], { env, stdio: 'pipe' });
      return /^[^Z\s]\S* +(.*\d)/.exec(row.toString().trim())?.[1];
    }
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
  // A Mac changes its name with the network.
  if (process.platform !== 'darwin' && host !== hostname()) return false;
  if (since !== undefined && process.platform !== 'win32') return startOf(pid) === since;
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Whether Windows has given the id to a later process. Slow; elsewhere `isAlive` has told already. */
export function isReplaced({ pid, since }: ProcessId): boolean {
  if (process.platform !== 'win32') return false;
  const shell = `${process.env.SystemRoot}/System32/WindowsPowerShell/v1.0/powershell.exe`;
  const question = `([DateTimeOffset](Get-Process -Id ${pid}).StartTime).ToUnixTimeMilliseconds()`;
  const { stdout } = spawnSync(shell, ['-NoProfile', '-NonInteractive', '-Command', question], { windowsHide: true });
  return Number(String(stdout)) > Number(since);
}

/** Windows has no signal that a process could answer by ending what it started, so there its whole tree is ended. */
export function endProcess(pid: number, signal: NodeJS.Signals = 'SIGTERM'): void {
  if (process.platform !== 'win32') process.kill(pid, signal);
  else
    spawnSync(`${process.env.SystemRoot}/System32/taskkill.exe`, ['/pid', String(pid), '/t', '/f'], {
      windowsHide: true,
    });
}

export function endChild({ pid, exitCode, signalCode }: ChildProcess, signal?: NodeJS.Signals): void {
  if (pid !== undefined && exitCode === null && signalCode === null) endProcess(pid, signal);
}
