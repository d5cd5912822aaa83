import { writeFile } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { existsSync } from 'node:fs';
import { execa, type ExecaError, type ResultPromise } from 'execa';
import { isOwnSecret } from '../system/own-secrets';
import { realPath } from '../system/paths';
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

/** Each git that has not ended, with the folder that it works in. */
const running = new Map<ResultPromise<{ encoding: 'buffer' }>, string>();

/** Ends each git that still works in a folder, as one does whose filter hangs. */
export function endGitIn(folder: string): void {
  for (const [child, cwd] of running) {
    if (!(realPath(cwd) + sep).startsWith(realPath(folder) + sep)) continue;
    child.kill();
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }
}

function start(
  args: readonly string[],
  { cwd, input, env, signal, wildcards }: GitOptions,
  keepsOutput: boolean,
): ResultPromise<{ encoding: 'buffer' }> {
  // ELECTRON_RUN_AS_NODE is for our own process. It would break a hook, signer or credential helper made with Electron.
  const inherited = Object.fromEntries(
    Object.entries(withoutRepositoryVariables(process.env)).filter(
      ([name]) => !isOwnSecret(name) && name !== 'ELECTRON_RUN_AS_NODE',
    ),
  );
  const child = execa(gitProgram(), ['-c', 'core.fsmonitor=false', '-c', 'core.longpaths=true', ...args], {
    cwd,
    ...(input === undefined ? { stdin: 'ignore' } : { input }),
    cancelSignal: signal,
    extendEnv: false,
    env: {
      ...inherited,
      GIT_OPTIONAL_LOCKS: '0',
      GIT_LITERAL_PATHSPECS: wildcards ? '0' : '1',
      LANGUAGE: 'en',
      ...env,
    },
    encoding: 'buffer',
    stripFinalNewline: false,
    buffer: { stdout: keepsOutput },
    maxBuffer: 1_000_000_000,
  }) as ResultPromise<{ encoding: 'buffer' }>;
  running.set(child, cwd);
  const forget = (): void => void running.delete(child);
  child.then(forget, forget);
  return child;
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

const bytesOf = (output: unknown): Buffer => Buffer.from(output instanceof Uint8Array ? output : []);

/** A git command that failed. Its message says what could not be done, where, and why. */
export class GitError extends Error {
  readonly exitCode: number | undefined;
  readonly wasCancelled: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;

  constructor(args: readonly string[], cwd: string, failure: ExecaError) {
    const command = args.find((word, index) => !word.startsWith('-') && args[index - 1] !== '-c') ?? '';
    const stderr = bytesOf(failure.stderr).toString().replace(NOISE, '').trim();
    const said = stderr
      .replace(/^(fatal|error): /gm, '')
      .split('\n')
      .slice(-5)
      .join('\n');
    const silent = !existsSync(cwd) ? 'That folder does not exist.' : failure.code ? 'It could not be started.' : '';
    super(`Git could not ${TASKS[command] ?? `run \`${command}\``} in ${cwd}. ${said || silent}`.trim());
    this.exitCode = failure.exitCode;
    this.wasCancelled = failure.isCanceled;
    this.stdout = bytesOf(failure.stdout);
    this.stderr = stderr;
  }
}

/** Runs git and gives its standard output. Rejects with `GitError`. */
export async function gitBytes(args: readonly string[], options: GitOptions): Promise<Buffer> {
  const child = start(args, options, true);
  // A hook or a signer that outlives a cancelled git would hold these open.
  const stopReading = (): void => void [child.stdout.destroy(), child.stderr.destroy()];
  options.signal?.addEventListener('abort', stopReading);
  const { stdout } = await child
    .catch((error: ExecaError) => Promise.reject(new GitError(args, options.cwd, error)))
    .finally(() => options.signal?.removeEventListener('abort', stopReading));
  return Buffer.from(stdout.buffer, stdout.byteOffset, stdout.byteLength);
}

/** Git's output as it comes. Git waits for a slow reader, and is ended when the reader leaves. */
export async function* gitStream(args: readonly string[], options: GitOptions): AsyncGenerator<Buffer> {
  const child = start(args, options, false);
  const ended = child.catch(() => {});
  try {
    yield* child.stdout;
    await child.catch((error: ExecaError) => Promise.reject(new GitError(args, options.cwd, error)));
  } finally {
    child.kill();
    await ended;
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
