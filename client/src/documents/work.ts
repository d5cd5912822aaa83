import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { Disposable, EventEmitter, FileSystemError, FileType, Uri, workspace, type FileChangeEvent } from 'vscode';
import { storeFolder } from '../../../server/src/record/home';
import type { ReadableRun } from '../../../server/src/record/runs';
import { headOf, type RunState } from '../../../server/src/record/state';

export const WORK_SCHEME = 'lineclear-work';

/** One commit of a run. All of it is in each file's URI, so an editor that a reload restores can read it at once. */
export interface RunCommit {
  /** The run's folder. */
  record: string;
  project: string;
  /** From the repository's root to the project. */
  prefix: string;
  commit: string;
}

/** The repository no longer holds a commit that a run names. */
export class CommitGone extends Error {
  constructor(commit: string) {
    super(
      `The repository no longer has this run's commit ${commit.slice(0, 7)}: its branch was deleted or rewritten, or the work was never committed.`,
    );
  }
}

/** Reads from the run's own git store, or from the user's repository once publishing has removed that store. */
async function git({ record, project, commit }: RunCommit, args: string[]): Promise<Buffer> {
  if (!workspace.isTrusted) throw new Error('Trust this workspace first: reading a change starts git.');
  if (!/^[\da-f]+$/.test(commit)) throw new Error(`The record names "${commit}", which is no commit.`);
  const store = storeFolder(record);
  const where = existsSync(store) ? ['--git-dir', store] : ['-C', project];
  const options = { encoding: 'buffer', stripFinalNewline: false, reject: false } as const;
  const result = await execa('git', [...where, ...args], options);
  if (!result.failed) return Buffer.from(result.stdout);
  if (result.exitCode === undefined)
    throw new Error("Git could not be started. Install it, or put it on the editor's PATH.");
  // Exit code 1 says that the object is missing. Any other failure is 128.
  if ((await execa('git', [...where, 'cat-file', '-e', commit], options)).exitCode === 1) throw new CommitGone(commit);
  throw new Error(`Git cannot read ${commit.slice(0, 12)} of this run: ${Buffer.from(result.stderr).toString()}`);
}

export async function versionsOf({ record, state }: ReadableRun): Promise<{ base: RunCommit; head: RunCommit }> {
  const { project, base } = state.started;
  const { stdout: prefix, failed } = await execa('git', ['-C', project, 'rev-parse', '--show-prefix'], {
    reject: false,
  });
  if (failed) throw new Error(`Git finds no repository at ${project}, or is not on the editor's PATH.`);
  const version = (commit: string): RunCommit => ({ record, project, prefix, commit });
  return { base: version(base.commit), head: version(headOf(state)) };
}

/** Whether a commit holds the work as it stands, with its spec and checks or without. */
export const isCurrentWork = (state: RunState, commit: string): boolean => [state.work, headOf(state)].includes(commit);

/** By path from the repository's root. */
export async function filesOf(version: RunCommit): Promise<string[]> {
  const listing = await git(version, ['ls-tree', '-r', '-z', '--name-only', '--full-tree', version.commit]);
  return listing.toString().split('\0').filter(Boolean);
}

export async function changesOf(base: RunCommit, head: RunCommit): Promise<{ status: string; path: string }[]> {
  await git(base, ['cat-file', '-e', base.commit]);
  const listing = await git(head, ['diff-tree', '-r', '-z', '--name-status', '--no-renames', base.commit, head.commit]);
  const changes = [...listing.toString().matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status = '', path = '']) => ({
    status,
    path,
  }));
  // What touches existing files is read first, then new code, then pages, the spec and the checks.
  const rank = ({ status, path }: (typeof changes)[number]): number =>
    path.startsWith(`${head.prefix}.lineclear/`) ? 3 : status !== 'A' ? 0 : path.endsWith('.md') ? 2 : 1;
  return changes.sort((one, other) => rank(one) - rank(other));
}

export const uriOf = (version: RunCommit, path: string): Uri =>
  Uri.from({ scheme: WORK_SCHEME, path: `/${path}`, query: JSON.stringify(version) });

export const versionAt = (uri: Uri): RunCommit => JSON.parse(uri.query) as RunCommit;

/** A file system, not text documents, so that an image in a change opens as one. */
export function registerWorkFileSystem(): Disposable {
  const refuse = (): never => {
    throw FileSystemError.NoPermissions();
  };
  const provider = {
    onDidChangeFile: new EventEmitter<FileChangeEvent[]>().event,
    watch: () => Disposable.from(),
    stat: () => ({ type: FileType.File, ctime: 0, mtime: 0, size: 0 }),
    readFile: (uri: Uri) => git(versionAt(uri), ['cat-file', 'blob', `${versionAt(uri).commit}:${uri.path.slice(1)}`]),
    readDirectory: () => [],
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  return workspace.registerFileSystemProvider(WORK_SCHEME, provider, { isReadonly: true, isCaseSensitive: true });
}
