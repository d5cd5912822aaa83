import { execa, type ResultPromise } from 'execa';
import { isRunStore } from '../record/home';
import { gitProgram } from '../system/programs';

/** Git's name for no file, on Windows too, where it fails on the one that Node gives as `devNull`. */
export const NOWHERE = '/dev/null';

export interface GitOptions {
  cwd: string;
  input?: string | Uint8Array;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

/** A hook or a parent git exports these, and they would point every command at another repository. */
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|COMMON_DIR|PREFIX|NAMESPACE)$/;

function start(
  args: readonly string[],
  { cwd, input, env, signal }: GitOptions,
  keepsOutput: boolean,
): ResultPromise<{ encoding: 'buffer' }> {
  // ELECTRON_RUN_AS_NODE is for our own process. It would break a hook, signer or credential helper made with Electron.
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name) && name !== 'ELECTRON_RUN_AS_NODE'),
  );
  // With `safe.bareRepository`, git uses a bare repository only when it is named.
  const named = isRunStore(cwd) ? ['--git-dir', cwd] : [];
  return execa(gitProgram(), ['-c', 'core.fsmonitor=false', '-c', 'core.longpaths=true', ...named, ...args], {
    cwd,
    ...(input === undefined ? { stdin: 'ignore' } : { input }),
    cancelSignal: signal,
    extendEnv: false,
    env: { ...inherited, GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1', LANGUAGE: 'en', ...env },
    encoding: 'buffer',
    stripFinalNewline: false,
    buffer: { stdout: keepsOutput },
    maxBuffer: 1_000_000_000,
  }) as ResultPromise<{ encoding: 'buffer' }>;
}

/** Runs git and gives its standard output. Rejects with execa's error when git fails. */
export async function gitBytes(args: readonly string[], options: GitOptions): Promise<Buffer> {
  const { stdout } = await start(args, options, true);
  return Buffer.from(stdout.buffer, stdout.byteOffset, stdout.byteLength);
}

/** Git's output as it comes. Git waits for a slow reader, and is ended when the reader leaves. */
export async function* gitStream(args: readonly string[], options: GitOptions): AsyncGenerator<Buffer> {
  const child = start(args, options, false);
  const ended = child.catch(() => {});
  try {
    yield* child.stdout;
    await child;
  } finally {
    child.kill();
    await ended;
  }
}

export async function git(args: readonly string[], options: GitOptions): Promise<string> {
  return (await gitBytes(args, options)).toString().replace(/\n$/, '');
}

/** What git wrote to standard error, from the error of a call that failed. */
export function complaintOf(error: unknown): string {
  return Buffer.from((error as { stderr?: Uint8Array }).stderr ?? [])
    .toString()
    .trim();
}

/** For questions that git answers with its exit code. */
export function tryGit(args: readonly string[], options: GitOptions): Promise<string | undefined> {
  return git(args, options).catch(() => undefined);
}

/** The entries of a command that was given `-z`. */
export async function gitList(args: readonly string[], options: GitOptions): Promise<string[]> {
  return (await gitBytes(args, options)).toString().split('\0').slice(0, -1);
}
