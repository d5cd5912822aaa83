import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { endProcess } from '../../record/process';
import type { Environment } from './boundary';

/**
 * The reaper is a watchdog process. It waits for its standard input to close, which happens on `kill -9` of the engine too. It then ends the command's
 * process group and, since agents start their tools in groups of their own, all that inherited the command's mark.
 */
const SCRIPT = String.raw`
trap '' HUP INT TERM
read -r group
read -r _
[ -z "$group" ] || kill -s KILL -- "-$group"
marked() {
  if [ -d /proc/self ]; then grep -lsF "LINECLEAR_JOB=$1" /proc/[0-9]*/environ
  else ps -axEww -o pid= -o command= | grep "LINECLEAR_JO[B]=$1" | awk '{ print "/proc/" $1 "/environ" }'; fi
}
for _ in 1 2 3 4 5 6 7 8 9 10; do
  found=$(marked "$1")
  [ -n "$found" ] || break
  for path in $found; do path=${'$'}{path#/proc/}; kill -s KILL "${'$'}{path%/environ}"; done
done
rm -rf "$2"`;

export interface Reaper {
  /** Goes into the command's environment. */
  mark: Environment;
  watch(pid: number, ended?: Promise<unknown>): void;
  /** Ends the command and all that it started, and removes its private folder. Safe to repeat. */
  reap(): Promise<void>;
}

/** With `keepsAlive` false, this process may end without a call of `reap`, which then happens by itself. */
export function startReaper(box: string, keepsAlive = true): Reaper {
  const id = randomUUID();
  const mark = { LINECLEAR_JOB: id };
  if (process.platform === 'win32') return { mark, ...windowsReaper(box) };
  const child = spawn('/bin/sh', ['-c', SCRIPT, 'lineclear-reaper', id, box], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
  });
  const done = once(child, 'exit').catch(() => undefined);
  child.stdin.on('error', () => undefined);
  if (!keepsAlive) child.unref();
  return {
    mark,
    watch: (pid) => void child.stdin.write(`${pid}\n`),
    async reap() {
      child.ref();
      child.stdin.end();
      await done;
    },
  };
}

function windowsReaper(box: string): Omit<Reaper, 'mark'> {
  let watched: number | undefined;
  let done: Promise<void> | undefined;
  const end = async (): Promise<void> => {
    if (watched) endProcess(watched);
    // What the command left running may hold a file open.
    await rm(box, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
  };
  return {
    watch(pid, ended) {
      watched = pid;
      // Windows gives the id to another process at once.
      void ended?.then(() => (watched = undefined));
    },
    reap: () => (done ??= end()),
  };
}
