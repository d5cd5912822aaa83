import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { existsSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { isOwnSecret } from '../system/own-secrets';
import { isWithin, realPath } from '../system/paths';
import { gitProgram, withoutRepositoryVariables } from '../system/git-program';
import { withTempFolder } from '../system/temp-folder';

/** Git's name for no file, on Windows too, where it fails on the one that Node gives as `devNull`. */
export const NULL_FILE = '/dev/null';

export interface GitOptions {
  cwd: string;
  input?: string | Uint8Array;
  env?: Record<string, string>;
  signal?: AbortSignal;
  /** Has git read paths as patterns, as it does for the user. Otherwise each is literal. */
  wildcards?: boolean;
}

interface Started {
  child: ChildProcessByStdio<Writable | null, Readable, Readable>;
  /** Undefined when it succeeded. */
  failure: Promise<Failure | undefined>;
}

interface Failure {
  /** Undefined when a signal ended it, or it never started. */
  exitCode?: number;
  hasStarted: boolean;
  wasCancelled: boolean;
  stderr: string;
}

/** Each git that has not ended, with the folder that it works in. */
const running = new Map<Started['child'], string>();

/** A hook, a filter or a signer that outlives git would hold its pipes open. */
function end(child: Started['child']): void {
  child.kill();
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
}

process.once('exit', () => [...running.keys()].forEach(end));

/** Ends each git that still works in a folder, as one does whose filter hangs. */
export function endGitIn(folder: string): void {
  for (const [child, cwd] of running) if (isWithin(realPath(cwd), realPath(folder))) end(child);
}

/** With Node's own `spawn`: a run starts git hundreds of times, and execa doubles what each start costs. */
function start(args: readonly string[], { cwd, input, env, signal, wildcards }: GitOptions): Started {
  // ELECTRON_RUN_AS_NODE is for our own process. It would break a hook, signer or credential helper made with Electron.
  const inherited = Object.fromEntries(
    Object.entries(withoutRepositoryVariables(process.env)).filter(
      ([name]) => !isOwnSecret(name) && name !== 'ELECTRON_RUN_AS_NODE',
    ),
  );
  const child = spawn(gitProgram(), ['-c', 'core.fsmonitor=false', '-c', 'core.longpaths=true', ...args], {
    cwd,
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    windowsHide: true,
    env: {
      ...inherited,
      GIT_OPTIONAL_LOCKS: '0',
      GIT_LITERAL_PATHSPECS: wildcards ? '0' : '1',
      LANGUAGE: 'en',
      ...env,
    },
  }) as Started['child'];
  const stderr: Buffer[] = [];
  const cancel = (): void => end(child);
  const failure = new Promise<Failure | undefined>((resolve) => {
    child.on('error', () => undefined);
    child.once('close', (code) => {
      running.delete(child);
      signal?.removeEventListener('abort', cancel);
      const [hasStarted, wasCancelled] = [child.pid !== undefined, Boolean(signal?.aborted)];
      const exitCode = hasStarted && code !== null ? code : undefined;
      resolve(
        exitCode === 0 && !child.killed && !wasCancelled
          ? undefined
          : { exitCode, hasStarted, wasCancelled, stderr: Buffer.concat(stderr).toString() },
      );
    });
  });
  running.set(child, cwd);
  child.stdin?.on('error', () => undefined).end(input);
  child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
  if (signal?.aborted) cancel();
  else signal?.addEventListener('abort', cancel);
  return { child, failure };
}

/** What the user would call the work of each command, to complete "Git could not …". */
const TASKS: Record<string, string> = {
  'cat-file': 'read a file',
  'commit-tree': 'make a commit',
  'diff-tree': 'compare two commits',
  'hash-object': 'store a file',
  'ls-files': 'list the files',
  'ls-tree': 'list the files of a commit',
  'merge-tree': 'try a merge',
  'pack-objects': 'copy the commit',
  'read-tree': 'check out a commit',
  'unpack-objects': 'copy the commit',
  'update-index': 'store the changed files',
  'write-tree': 'store the changed files',
  add: 'store the changed files',
  init: 'make a repository',
};
/** Git's advice, and its lines about a filter's command, such as `error: external filter 'sh …' failed 1`. */
const NOISE = /^(hint:|error: external filter ).*\n?/gm;

/** A git command that failed. Its message says what could not be done, where, and why. */
export class GitError extends Error {
  readonly exitCode: number | undefined;
  readonly wasCancelled: boolean;
  readonly stderr: string;

  constructor(
    args: readonly string[],
    cwd: string,
    failure: Failure,
    readonly stdout: Buffer,
  ) {
    const command = args.find((word, index) => !word.startsWith('-') && args[index - 1] !== '-c') ?? '';
    const stderr = failure.stderr.replace(NOISE, '').trim();
    const said = stderr
      .replace(/^(fatal|error): /gm, '')
      .split('\n')
      .slice(-5)
      .join('\n');
    const silent = !existsSync(cwd)
      ? 'That folder does not exist.'
      : failure.hasStarted
        ? ''
        : 'It could not be started.';
    super(`Git could not ${TASKS[command] ?? `run \`${command}\``} in ${cwd}. ${said || silent}`.trim());
    this.exitCode = failure.exitCode;
    this.wasCancelled = failure.wasCancelled;
    this.stderr = stderr;
  }
}

/** Runs git and gives its standard output. Rejects with `GitError`. */
export async function gitBytes(args: readonly string[], options: GitOptions): Promise<Buffer> {
  const started = start(args, options);
  const chunks: Buffer[] = [];
  started.child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
  const failure = await started.failure;
  if (failure) throw new GitError(args, options.cwd, failure, Buffer.concat(chunks));
  return Buffer.concat(chunks);
}

/** Git's output as it comes. Git waits for a slow reader, and is ended when the reader leaves. */
export async function* gitStream(args: readonly string[], options: GitOptions): AsyncGenerator<Buffer> {
  const started = start(args, options);
  try {
    yield* started.child.stdout;
    const failure = await started.failure;
    if (failure) throw new GitError(args, options.cwd, failure, Buffer.of());
  } finally {
    end(started.child);
    await started.failure;
  }
}

export async function git(args: readonly string[], options: GitOptions): Promise<string> {
  return (await gitBytes(args, options)).toString().replace(/\n$/, '');
}

/** What git wrote to standard error, from the error of a call that failed. */
export function stderrOf(error: unknown): string {
  return error instanceof GitError ? error.stderr : '';
}

/** For questions that git answers with its exit code. */
export function tryGit(args: readonly string[], options: GitOptions): Promise<string | undefined> {
  return git(args, options).catch(() => undefined);
}

/** The entries of a command that was given `-z`. */
export async function gitList(args: readonly string[], options: GitOptions): Promise<string[]> {
  return (await gitBytes(args, options)).toString().split('\0').slice(0, -1);
}

/** Flags with which `git fetch` writes no tag and no FETCH_HEAD, and starts nothing else. */
export const FETCH_OBJECTS_ONLY = [
  '--no-tags',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
  '--no-auto-maintenance',
];

/** Flags with which `git push` sends the named ref alone, whatever the user's settings add. */
export const PUSH_REF_ONLY = ['-q', '--no-follow-tags', '--no-recurse-submodules', '--no-signed'];

/** Turns a path from the repository's root into one from the project, which is at `prefix`. */
export const relativeToProject = (prefix: string, path: string): string => posix.relative(`/${prefix}`, `/${path}`);

/** Runs `git diff --no-index` or `git merge-file` on texts, each saved in a temporary file named by its key. */
export function gitOnTexts(args: readonly string[], texts: Record<string, string>): Promise<string> {
  return withTempFolder(async (cwd) => {
    for (const [name, text] of Object.entries(texts)) await writeFile(join(cwd, name), text);
    // `diff` exits with 1 when the files differ.
    return gitBytes([...args, ...Object.keys(texts)], { cwd }).then(String, (error: GitError) =>
      error.exitCode === 1 ? String(error.stdout) : Promise.reject(error),
    );
  });
}
