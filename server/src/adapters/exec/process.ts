import { execFileSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, realpathSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { execa, type Options } from 'execa';
import { UserError } from '../../system/errors';
import { findBash, resolveProgram } from '../../system/programs';
import type { Environment } from './boundary';

export interface StartedProcess {
  pid: number | undefined;
  /** Only for a program that `talks`. */
  stdin?: Writable;
  stdout: Readable;
  stderr: Readable;
  /** As soon as the program itself has ended, whatever it left running. `error` says why it never started. */
  ended: Promise<{ exit: number | undefined; error?: string }>;
}

/** A private folder whose path is short enough for a Unix socket's, which may have about 100 bytes. */
export function makePrivateFolder(): string {
  return mkdtempSync(join(realpathSync.native(process.platform === 'win32' ? tmpdir() : '/tmp'), 'lineclear-'));
}

/** The shell and arguments that run a config's command. Any failing part fails it, as `a` does in `a | tee log` and in `a; b`. */
export function shellCommand(line: string): string[] {
  const bash = findBash();
  if (!bash && process.platform === 'win32')
    throw new UserError(
      'Commands run in the bash that comes with Git for Windows, and this git has none. Install that.',
    );
  return bash ? [bash, '--norc', '-e', '-o', 'pipefail', '-c', line] : ['/bin/sh', '-e', '-c', line];
}

/** Node's pipes are sockets, and on Linux a program cannot open those as /dev/stdout or /dev/stderr. */
function namedPipes(box: string): { reader: Socket; writer: number }[] {
  if (process.platform !== 'linux') return [];
  const paths = [join(box, 'stdout'), join(box, 'stderr')];
  execFileSync('mkfifo', paths, { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
  return paths.map((path) => {
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { writer: openSync(path, 'w'), reader: new Socket({ fd, writable: false }) };
  });
}

/** Starts a program in a process group of its own. Unless it `talks`, standard input is a file, so that nothing blocks if the program never reads it. */
export function startProcess(
  [program = '', ...args]: readonly string[],
  { cwd, env, box, input = '', talks }: { cwd: string; env: Environment; box: string; input?: string; talks?: boolean },
): StartedProcess {
  writeFileSync(join(box, 'stdin'), input);
  const stdin = openSync(join(box, 'stdin'), 'r');
  const [out, err] = namedPipes(box);
  const child = execa(resolveProgram(program, env.PATH), args, {
    cwd,
    env,
    extendEnv: false,
    stdio: [talks ? 'pipe' : stdin, out?.writer ?? 'pipe', err?.writer ?? 'pipe'] as Options['stdio'],
    detached: process.platform !== 'win32',
    buffer: false,
    reject: false,
  });
  for (const fd of [stdin, out?.writer, err?.writer]) if (fd !== undefined) closeSync(fd);
  const ended = new Promise<Awaited<StartedProcess['ended']>>((resolve) => {
    child.once('exit', (exit) => resolve({ exit: exit ?? undefined }));
    if (child.pid !== undefined) return;
    void child.then(({ code }) => resolve({ exit: 127, error: `\`${program}\` could not be started (${code}).` }));
  });
  const [stdout, stderr] = [out?.reader ?? child.stdout, err?.reader ?? child.stderr] as [Readable, Readable];
  return { pid: child.pid, stdin: child.stdin?.on('error', () => undefined), stdout, stderr, ended };
}
