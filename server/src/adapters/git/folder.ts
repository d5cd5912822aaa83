import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Overlay, Place } from '../../engine/ports';
import { changesBetween, type Change, type Entry } from '../../repo/changes';
import { git, gitList, tryGit } from '../../repo/git';
import { ISOLATED, type GitStore } from './store';
import { fillSubmodules } from './submodules';

/** Kept beside the folder, so that a resumed run can tell what a person changed in it. */
interface Ledger {
  /** The tree that the folder was last made to hold. */
  tree: string;
  /** What `setup` did to tracked files, and the untracked and ignored paths that it left. */
  setupChanges: Change[];
  setupFiles: string[];
}

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/**
 * A folder that holds a commit's files. The engine looks at it only through the store and an index
 * of its own: whatever is done to the `.git` inside it counts for nothing.
 */
export class Folder {
  readonly place: Place;
  private ledger: Ledger | undefined;

  constructor(
    private readonly store: GitStore,
    private readonly root: string,
  ) {
    this.place = { root, folder: join(root, store.repository.prefix.slice(0, -1)) };
  }

  /** Whether an earlier process left it whole. */
  async recall(): Promise<boolean> {
    const stored = await readFile(`${this.root}.json`, 'utf8').catch(() => undefined);
    this.ledger = stored === undefined ? undefined : (JSON.parse(stored) as Ledger);
    return this.ledger !== undefined;
  }

  /** Starts from nothing. Whatever `makeRunnable` changes is kept in the folder, and out of every commit. */
  async create(commit: string, branch: string, makeRunnable: () => Promise<boolean>): Promise<void> {
    await Promise.all(['', '.json', '.index', '.index.lock'].map((suffix) => remove(this.root + suffix)));
    await mkdir(this.place.folder, { recursive: true });
    await git(['-c', 'checkout.workers=0', 'read-tree', '--reset', '-u', commit], this.options);
    await fillSubmodules(this.store.repository.root, commit, this.store.origin.root, this.root);
    await this.renewClone(commit, branch);
    this.ledger = { tree: commit, setupChanges: [], setupFiles: [] };
    if (!(await makeRunnable())) return;
    const tree = await this.snapshot();
    const setupChanges = await changesBetween(this.store.repository, commit, tree);
    this.ledger = { tree, setupChanges, setupFiles: [...(await this.untracked()), ...(await this.ignored())] };
  }

  /** Makes the folder hold this commit as `setup` would have left it, with the overlay on top. */
  async hold(commit: string, overlay: Overlay = new Map()): Promise<void> {
    const ledger = this.known();
    const files = new Map<string, Buffer | string | Entry | undefined>();
    for (const { path, before, after } of ledger.setupChanges) {
      const object = await tryGit(['rev-parse', `${commit}:${this.fromRoot(path)}`], this.options);
      if (object === before?.object) files.set(path, after);
    }
    for (const [path, content] of overlay) files.set(path, content);
    ledger.tree = files.size === 0 ? commit : await this.store.treeWith(commit, files);
    await git(['read-tree', '--reset', '-u', ledger.tree], this.options);
    const others = await gitList(['ls-files', '-z', '--others', '--directory'], this.options);
    const left = new Set(ledger.setupFiles);
    if (others.every((path) => left.has(path))) return;
    // Ignored files come second: a stray `.gitignore` may be among the first.
    for (const list of [() => this.untracked(), () => this.ignored()]) {
      await Promise.all(this.strays(await list()).map((path) => remove(join(this.root, path))));
    }
  }

  /** Gives commands and agents a repository of their own, with `HEAD` at this commit. */
  async renewClone(commit: string, branch: string): Promise<void> {
    await remove(join(this.root, '.git'));
    await this.store.initClone(this.root, branch);
    const own = { cwd: this.root, env: ISOLATED };

    await Promise.all([git(['update-ref', 'HEAD', commit], own), git(['read-tree', commit], own)]);
  }

  /** The tracked files that differ from what the folder was made to hold. */
  async modified(): Promise<string[]> {
    return (await gitList(['diff', '-z', '--name-only', '--no-renames'], this.options)).map((path) =>
      this.fromProject(path),
    );
  }

  /** Everything since `hold` that git would commit. */
  async changes(): Promise<Change[]> {
    const added = this.strays(await this.untracked());
    // A nested repository is listed as a folder. It is recorded as a link to a commit, for the gates to refuse.
    const nested = added.filter((path) => path.endsWith('/'));
    const input = added.flatMap((path) => (path.endsWith('/') ? [] : `${path}\0`)).join('');
    if (input) await git(['update-index', '--add', '--replace', '-z', '--stdin'], { ...this.options, input });
    const changes = await changesBetween(this.store.repository, this.known().tree, await this.snapshot());
    const link = { mode: '160000', object: this.known().tree };
    return [...changes, ...nested.map((path) => ({ path: this.fromProject(path), after: link }))];
  }

  async remember(): Promise<void> {
    await writeFile(`${this.root}.json`, JSON.stringify(this.known()));
  }

  async forget(): Promise<void> {
    await remove(`${this.root}.json`);
  }

  private get options(): { cwd: string; env: Record<string, string> } {
    const env = { GIT_DIR: this.store.repository.root, GIT_WORK_TREE: this.root, GIT_INDEX_FILE: `${this.root}.index` };
    return { cwd: this.root, env: { ...ISOLATED, ...env } };
  }

  private known(): Ledger {
    if (!this.ledger) throw new Error(`${this.root} has not been checked out.`);
    return this.ledger;
  }

  private fromRoot(path: string): string {
    return posix.join(this.store.repository.prefix, path);
  }

  private fromProject(path: string): string {
    return posix.relative(`/${this.store.repository.prefix}`, `/${path}`);
  }

  private async snapshot(): Promise<string> {
    await git(['add', '--update'], this.options);
    return git(['write-tree'], this.options);
  }

  private untracked(): Promise<string[]> {
    return gitList(['ls-files', '-z', '--others', '--exclude-standard'], this.options);
  }

  private ignored(): Promise<string[]> {
    return gitList(['ls-files', '-z', '--others', '--exclude-standard', '--ignored', '--directory'], this.options);
  }

  /** Those of the paths that `setup` did not leave. Git lists a folder or its files by what else is in it. */
  private strays(paths: string[]): string[] {
    const left = new Set(this.known().setupFiles);
    const holders = new Set([...left].flatMap(foldersAbove));
    return paths.filter((path) => !left.has(path) && !holders.has(path));
  }
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}
