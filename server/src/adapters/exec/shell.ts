import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Transform } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { Capture, Job, Place, Shell } from '../../engine/ports';
import type { Config } from '../../model/config';

export interface ShellOptions {
  config: Config;
  /** Captures go to its `evidence` folder. */
  record: string;
  /** The run's own folder for temporary files and caches. */
  scratch: string;
  readable: string[];
  hidden: string[];
  secrets: { redact(text: string): string; stream(): Transform };
  signal?: AbortSignal;
}

export interface RunShell extends Shell {
  launch(job: Job & { input?: string; onOutput?(text: string): void }, place: Place): Promise<Capture>;
  close(): Promise<void>;
}

export function createShell({ config, record, secrets, signal }: ShellOptions): RunShell {
  const launch: RunShell['launch'] = async (job, place) => {
    signal?.throwIfAborted();
    mkdirSync(join(record, 'evidence'), { recursive: true });
    const number = readdirSync(join(record, 'evidence')).length / 2 + 1;
    const name = `evidence/${String(Math.ceil(number)).padStart(3, '0')}-${job.label}.log`;
    const outputFile = join(record, name);
    const stdoutFile = outputFile.replace(/log$/, 'stdout');
    const [both, stdout] = [createWriteStream(outputFile), createWriteStream(stdoutFile)];
    const [program = '', ...args] =
      typeof job.command === 'string' ? ['bash', '-o', 'pipefail', '-c', job.command] : job.command;
    const { PATH, HOME } = process.env;
    const env = { PATH, HOME, LINECLEAR_STAGE: job.purpose, ...job.env };
    const child = spawn(program, args, { cwd: place.folder, env, detached: true });
    const end = (): void => {
      try {
        if (child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // Already gone.
      }
    };
    let timedOut = false;
    let tail = '';
    const timer = setTimeout(() => ((timedOut = true), end()), config.budget.stage_seconds * 1000);
    signal?.addEventListener('abort', end);
    child.stdin.on('error', () => undefined).end(job.input);
    child.stdout.setEncoding('utf8').on('data', (text: string) => job.onOutput?.(text));
    const streams = [child.stdout, child.stderr].map((source) => source.pipe(secrets.stream()));
    for (const stream of streams) {
      stream.on('data', (chunk) => (tail = (tail + String(chunk)).slice(-4000))).pipe(both, { end: false });
    }
    streams[0]?.pipe(stdout);
    const [exit] = (await once(child, 'exit').catch(() => [127])) as [number | null];
    clearTimeout(timer);
    end();
    signal?.removeEventListener('abort', end);
    await Promise.all([...streams, stdout].map((stream) => finished(stream)));
    await finished(both.end());
    signal?.throwIfAborted();
    return { exit: exit ?? undefined, timedOut, outputFile, stdoutFile, name, tail };
  };
  return { run: launch, launch, close: () => Promise.resolve() };
}
