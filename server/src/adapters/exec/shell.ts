import { statfsSync, writeFileSync } from 'node:fs';
import { join, delimiter, dirname } from 'node:path';
import type { Transform } from 'node:stream';
import type { Environment } from './boundary';
import { openRecorder, stopWaitingFor, type Recorder } from './capture';
import type { Launch, SandboxContext } from './launch';
import type { CheckoutFolders } from './own-folders';
import { loadPolicy, type PolicyOptions, type SandboxPolicy } from './policy';
import { makePrivateFolder, shellCommand, startProcess, type StartedProcess } from './process';
import { startReaper, type Reaper } from './reaper';
import { likelyRefusals, proxyRefusals, refusedReads, refusedSignIn } from './refusals';
import { openSandbox, sandboxObstacle, type Sandbox } from './sandbox';
import { KEEP_WHEELS } from './wheels';
import type { Capture, Place, Shell } from '../../engine/ports';
import { SetupOutage } from '../../engine/setup-outage';
import { UserError } from '../../system/errors';
import { timerDelay } from '../../system/deadline';

export interface ShellOptions extends PolicyOptions {
  /** Captures go to its `evidence` folder. */
  record: string;
  secrets: { redact(text: string): string; stream(): Transform };
  signal?: AbortSignal;
  /** Told of each of the project's commands as it starts. */
  onCommand?: (line: string) => void;
}

export interface RunShell extends Shell {
  /** Like `run`, for an agent. */
  launch(launch: Launch, place: Place): Promise<Capture>;
  /** Why no command can start: the config wants a sandbox, and there is none. */
  obstacle(): Promise<string | undefined>;
  /** A checkout's folders, from now on with the cache of the base's `setup` or with that of other code. */
  foldersOf(place: Place, isBase: boolean): Promise<CheckoutFolders>;
  /** Changes with the programs, variables and settings that the config's commands get. */
  machineKey(): Promise<string>;
  /** Ends whatever still runs. */
  close(): Promise<void>;
}

/** A mount fails when what it covers, such as another program's socket, has gone since it was listed. */
const SANDBOX_STARTS = 3;
const NEARLY_FULL_BYTES = 100_000_000;

/** Runs a run's commands and agents: in the sandbox, with a time limit, and with their output recorded. */
export function createShell(options: ShellOptions): RunShell {
  const { config, record, secrets, signal } = options;
  const running = new Set<Reaper>();
  let policy: Promise<SandboxPolicy> | undefined;
  const loaded = (): Promise<SandboxPolicy> => (policy ??= loadPolicy(options));
  let machine: Promise<string> | undefined;
  let tried: Promise<string | undefined> | undefined;
  const obstacle: RunShell['obstacle'] = () =>
    (tried ??= config.sandbox ? sandboxObstacle() : Promise.resolve(undefined));

  async function launch(job: Launch, place: Place, starts = 1): ReturnType<RunShell['launch']> {
    const missing = await obstacle();
    if (missing) throw new UserError(missing);
    const { grant: grantFor } = await loaded();
    signal?.throwIfAborted();
    const grant = grantFor(job, place);
    const { temp, env: allowed } = grant;
    const box = makePrivateFolder();
    const reaper = startReaper(box);
    running.add(reaper);
    let sandbox: Sandbox | undefined;
    let recorder: Recorder | undefined;
    try {
      recorder = openRecorder(record, job.label);
      if (config.sandbox) sandbox = await openSandbox(grant.boundary, box);
      signal?.throwIfAborted();
      const proxyEnv = sandbox?.network.env ?? {};
      const file = (name: string, content: string): string => {
        writeFileSync(join(box, name), content, { mode: 0o700 });
        return join(sandbox?.box ?? box, name);
      };
      const { command, env: own } = job.prepare({ file, env: allowed, proxyEnv });
      const env = { ...allowed, LINECLEAR_STAGE: job.purpose, ...asNode(command), ...own, ...proxyEnv, ...reaper.mark };
      if (sandbox) Object.assign(env, phpLockVariable(file, env));
      const cwd = place.folder;
      const boundary = grant.admit(command, env);
      const wrapped = sandbox?.wrap({ command, cwd, env, temp, boundary }) ?? command;
      const child = startProcess(wrapped, { cwd, env, box, input: job.input, talks: Boolean(job.talk) });
      if (child.pid) reaper.watch(child.pid, child.ended);
      const neverStarted = child.ended.then(({ exit }) => Boolean(exit && child.pid && sandbox?.neverStarted()));
      const outcome = await recordUntilExit(child, job, reaper, recorder, options);
      signal?.throwIfAborted();

      const printed = recorder.tail();
      const failed = outcome.exit !== 0;
      if (failed) rejectFullDisk(printed, [place.root, options.scratch, record]);
      if (await neverStarted) {
        if (starts < SANDBOX_STARTS) return await launch(job, place, starts + 1);
        throw new SetupOutage(`The sandbox did not start (${recorder.name}): ${printed.trim()}`);
      }
      if (job.install) grant.keep(!failed);
      const refusals = [
        ...proxyRefusals(sandbox?.network.refused ?? []),
        ...(sandbox && failed ? likelyRefusals(printed, boundary, job.purpose === 'agent') : []),
        ...(sandbox && failed ? refusedReads(printed, boundary, grant.meantBy) : []),
        ...(failed && job.purpose === 'setup' ? refusedSignIn(printed, job.install === 'download') : []),
      ].map((line) => secrets.redact(line));
      const tail = refusals.length > 0 ? [printed.trimEnd(), ...refusals].join('\n') : printed;
      const { name, outputFile, stdoutFile } = recorder;
      return { ...outcome, name, outputFile, stdoutFile, tail, refusals };
    } finally {
      sandbox?.network.close();
      await reaper.reap();
      running.delete(reaper);
      grant.release();
      recorder?.close();
    }
  }

  return {
    launch,
    obstacle,
    needsDownload: async () => (await loaded()).needsDownload(),
    foldersOf: async ({ root }, isBase) => (await loaded()).folders.assign(root, isBase),
    machineKey: () => (machine ??= loaded().then((found) => found.machineKey())),
    async run({ command, env, label, purpose, install, isBase, keepsTemp, seconds, talk }, place) {
      options.onCommand?.(typeof command === 'string' ? `${label}: ${secrets.redact(command)}` : label);
      const job = { label, purpose, install, isBase, keepsTemp, seconds };
      const words = (): readonly string[] => (typeof command === 'string' ? shellCommand(command) : command);
      const capture = await launch({ ...job, talk, prepare: () => ({ command: words(), env }) }, place);
      if (install === 'download' && capture.exit === 0 && (await loaded()).needsWheels) {
        await launch({ ...job, label: 'keep-wheels', prepare: () => ({ command: shellCommand(KEEP_WHEELS) }) }, place);
      }
      return capture;
    },
    async close() {
      await Promise.all([...running].map((reaper) => reaper.reap()));
      await policy?.then(
        ({ close }) => close(),
        () => undefined,
      );
    },
  };
}

/** Records the output until the command has ended, or was ended, and nothing of it is left. */
async function recordUntilExit(
  child: StartedProcess,
  launch: Launch,
  reaper: Reaper,
  recorder: Recorder,
  { config, secrets, signal }: ShellOptions,
): Promise<Outcome> {
  let timedOut = false;
  const end = (): void => void reaper.reap();
  const limit = timerDelay(launch.seconds ?? config.budget.stage_seconds);
  const timer = setTimeout(() => ((timedOut = true), end()), limit);
  signal?.addEventListener('abort', end);
  const written = Promise.allSettled(
    (['stdout', 'stderr'] as const).map(async (name) => {
      const recording = recorder.record(child[name], secrets.stream(), name === 'stdout');
      if (launch.onOutput) child[name].on('data', (chunk: Buffer) => launch.onOutput?.(chunk, name, end));
      await recording.catch((error: unknown) => {
        end();
        throw error;
      });
    }),
  );
  if (child.stdin) launch.talk?.({ input: child.stdin, output: child.stdout, end });
  const { exit, error } = await child.ended;
  clearTimeout(timer);
  signal?.removeEventListener('abort', end);
  await reaper.reap();
  [child.stdout, child.stderr].forEach(stopWaitingFor);
  for (const result of await written) if (result.status === 'rejected') throw result.reason;
  if (error) recorder.note(error);
  return { exit: timedOut ? undefined : exit, timedOut };
}

type Outcome = Pick<Capture, 'exit' | 'timedOut'>;

/** Inside the editor our own program is Electron, which would open a window. */
function asNode([program]: readonly string[]): Environment {
  return process.versions.electron && program === process.execPath ? { ELECTRON_RUN_AS_NODE: '1' } : {};
}

/** A command that failed for want of space has proved nothing about the work. */
function rejectFullDisk(printed: string, folders: string[]): void {
  if (!/no space left on device|ENOSPC/i.test(printed)) return;
  const full = folders.find((folder) => {
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize < NEARLY_FULL_BYTES;
  });
  if (full) throw Object.assign(new Error(`The disk that holds ${full} is full.`), { code: 'ENOSPC' });
}

/**
 * Has each PHP that a command starts keep OPcache's lock in TMPDIR. By itself OPcache uses /tmp, which the sandbox of
 * macOS does not open, and PHP then dies at start. An empty entry in the list stands for PHP's own folder of settings.
 */
export function phpLockVariable(file: SandboxContext['file'], { PHP_INI_SCAN_DIR = '' }: Environment): Environment {
  const settings = file('opcache.ini', 'opcache.lockfile_path="${TMPDIR}"\n');
  return { PHP_INI_SCAN_DIR: [PHP_INI_SCAN_DIR, dirname(settings)].join(delimiter) };
}
