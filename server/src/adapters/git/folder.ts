import { existsSync, lstatSync, lutimesSync } from 'node:fs';
import { cp, lstat, mkdir, readdir, readFile, rename, realpath, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Overlay, Place } from '../../engine/ports';
import { CHECKS_FOLDER } from '../../model/layout';
import { changesBetween, readChanges, type Change, type GitEntry } from '../../repo/changes';
import { filtersOf } from '../../repo/filters';
import { git, gitBytes, gitList, tryGit, relativeToProject } from '../../repo/git';
import { throwAway } from '../trash';
import { filteredFiles } from './filters';
import type { Prefills } from './prefills';
import { remove } from '../../system/remove';
import { ISOLATED_GIT_ENV } from './settings';
import { isText, type GitStore } from './store';
import { fillSubmodules } from './submodules';

/** Such as `.lineclear/checks/shout/1.sh`. */
const NUMBERED_CHECK = /\/\d+\.\w+$/;

/** Kept beside the folder, so that a resumed run can tell what a person changed in it. */
interface CheckoutState {
  /** The tree that the folder was last made to hold, but for texts that were written over its files. */
  tree: string;
  /** What `setup` did to tracked files, and the untracked and ignored paths that it left. */
  setupChanges: Change[];
  setupFiles: string[];
}

/** What `setup` and `copy` did in a checkout. Paths are from its root. */
export interface SetupOutput {
  /** All that git does not track, and the submodules. */
  paths: string[];
  /** The tracked files that were changed or removed, each with the object that it held before. */
  changed: { path: string; object?: string }[];
}

/** Which files may have been written in a checkout. Git takes long to find that new tracked files are unchanged. */
export type Touched = 'none' | 'untracked' | 'any';

/**
 * A folder that holds a commit's files. The engine looks at it only through the store and an index
 * of its own: whatever is done to the `.git` inside it counts for nothing.
 */
export class CheckoutFolder {
  readonly place: Place;
  private ledger: CheckoutState | undefined;
  /** The last commit that was checked out, and its tree with what `setup` did to tracked files. */
  private setUpTree: { commit: string; tree: string } | undefined;

  constructor(
    private readonly store: GitStore,
    private readonly root: string,
    private readonly prefills?: Prefills,
  ) {
    this.place = { root, folder: join(root, store.repository.prefix.slice(0, -1)) };
  }

  /** Whether an earlier process left it whole. */
  async recall(): Promise<boolean> {
    const stored = await readFile(`${this.root}.json`, 'utf8').catch(() => undefined);
    this.ledger = stored === undefined ? undefined : (JSON.parse(stored) as CheckoutState);
    return this.ledger !== undefined;
  }

  /** Starts to write a commit's files, so that `create` has less to do. A filter is the user's program, and waits for `create`. */
  prefill(commit: string): void {
    if (this.store.repository.hasFilters || existsSync(this.root) || existsSync(`${this.root}.index`)) return;
    this.prefills?.start(this.root, commit, async (signal) => {
      await this.writeFiles(commit, signal);
      await this.backdate(signal);
    });
  }

  /**
   * Starts from nothing, or from what was prefilled. Whatever `makeRunnable` changes is
   * kept in the folder, and out of every commit.
   */
  async create(commit: string, branch: string, makeRunnable: () => Promise<Touched>): Promise<void> {
    this.setUpTree = undefined;
    const prefilled = await this.prefills?.take(this.root);
    if (prefilled === undefined || (await this.convertsOtherwise(prefilled, commit)))
      await Promise.all(['', '.json', '.index', '.index.lock'].map((suffix) => throwAway(this.root + suffix)));
    if (prefilled !== commit) await this.writeFiles(commit);
    await Promise.all([
      fillSubmodules(this.store.repository.root, commit, this.store.origin.root, this.root),
      this.renewClone(commit, branch),
    ]);
    this.ledger = { tree: commit, setupChanges: [], setupFiles: [] };
    const touched = await makeRunnable();
    if (touched === 'none') return;
    const tree = touched === 'any' ? await this.writeTree() : commit;
    const [changes, ...left] = await Promise.all([
      changesBetween(this.store.repository, commit, tree),
      this.untracked(),
      this.ignored(),
    ]);
    this.ledger = { tree, setupChanges: await this.realChanges(changes), setupFiles: left.flat() };
  }

  /** Makes the tracked files those of this commit, as `setup` would have left them, with the overlay on top. */
  async checkOut(commit: string, overlay: Overlay = new Map()): Promise<void> {
    const ledger = this.known();
    if (this.setUpTree?.commit !== commit) this.setUpTree = { commit, tree: await this.withSetupChanges(commit) };
    const { tree } = this.setUpTree;
    const readTree = (wanted: string): Promise<string> =>
      git(['read-tree', '--reset', '-u', (ledger.tree = wanted)], this.options);
    const hasText = [...overlay.values()].some(isText);
    if (hasText || overlay.size === 0) await readTree(tree);
    const [texts, rest] = [new Map<string, string | Buffer>(), new Map(overlay)];
    for (const [path, content] of overlay) {
      if (!isText(content) || !(await this.isPlainFile(path))) continue;
      texts.set(path, content);
      rest.delete(path);
    }
    if (rest.size > 0) await readTree(await this.store.treeWith(tree, rest));
    if (texts.size > 0) await this.overwrite(texts);
  }

  /** Call at once after `create`. */
  async setupOutput(): Promise<SetupOutput> {
    const paths = (await Promise.all([this.others(), this.submodules()])).flat().map((path) => path.replace(/\/$/, ''));
    const changed = this.known().setupChanges.map(({ path, before }) => ({
      path: this.fromRoot(path),
      object: before?.object,
    }));
    return { paths, changed };
  }

  /** While it is being created: has `copy` bring what `setup` did elsewhere. The commit's own files stay. */
  async takeSetupOutput({ paths, changed }: SetupOutput, copy: (paths: string[]) => void): Promise<void> {
    const { tree } = this.known();
    copy(paths);
    if (paths.length > 0 && (await this.tracksAny(paths)))
      await git(['read-tree', '--reset', '-u', tree], this.options);
    for (const { path, object } of changed)
      if ((await tryGit(['rev-parse', `${tree}:${path}`], this.options)) === object) copy([path]);
  }

  /** Whether a tracked file is one of these paths, lies in one, or stands where a folder above one would. */
  private async tracksAny(paths: string[]): Promise<boolean> {
    // A Mac's disk takes names that differ in case for the same.
    const folderOf = (path: string): string => `${path.toLowerCase()}/`;
    const own = new Set(paths.map(folderOf));
    const above = new Set([...own].flatMap(foldersAbove));
    const tracked = (await gitList(['ls-files', '-z'], this.options)).map(folderOf);
    return tracked.some((path) => above.has(path) || foldersAbove(path).some((folder) => own.has(folder)));
  }

  /** All that git does not track here, ignored or not. A folder that holds no tracked file is one entry, with a slash. */
  private others(): Promise<string[]> {
    return gitList(['ls-files', '-z', '--others', '--directory'], this.options);
  }

  /** The folders of submodules, which git does not look into. */
  private async submodules(): Promise<string[]> {
    const entries = await gitList(['ls-files', '-z', '--stage'], this.options);
    return entries.filter((entry) => entry.startsWith('160000 ')).map((entry) => entry.slice(entry.indexOf('\t') + 1));
  }

  /** Removes all that git does not track, but for these paths and what is in them. */
  async removeOthers(kept: string[]): Promise<void> {
    const [keep, above] = [new Set(kept), new Set(kept.flatMap(foldersAbove))];
    const visit = async (path: string): Promise<void> => {
      if (keep.has(path) || foldersAbove(path).some((folder) => keep.has(folder.slice(0, -1)))) return;
      const file = join(this.root, path);
      if (!above.has(`${path}/`) || !(await lstat(file)).isDirectory()) return remove(file);
      for (const name of await readdir(file)) await visit(`${path}/${name}`);
    };
    for (const path of await this.others()) await visit(path.replace(/\/$/, ''));
  }

  /** Removes the files that neither git nor `setup` put here. What was added to a folder that `setup` made stays. */
  async removeStrays(): Promise<void> {
    const left = new Set(this.known().setupFiles);
    if ((await this.others()).every((path) => left.has(path))) return;
    // Ignored files come second: a stray `.gitignore` may be among the first.
    for (const list of [() => this.untracked(), () => this.ignored()]) {
      await Promise.all(this.strays(await list()).map((path) => remove(join(this.root, path))));
    }
  }

  /** Gives commands and agents a repository of their own, with `HEAD` at this commit. */
  async renewClone(commit: string, branch: string): Promise<void> {
    await remove(join(this.root, '.git'));
    await this.store.initClone(this.root, branch, commit);
    const own = { cwd: this.root, env: ISOLATED_GIT_ENV };
    await git(['read-tree', commit], own);
    // This repository has no filters. Its git would call such files changed, and put a pointer or cipher text in their place.
    const { root, hasFilters } = this.store.repository;
    const input = hasFilters ? (await filteredFiles(root, commit)).map(({ path }) => `${path}\0`).join('') : '';
    if (input) await git(['update-index', '--skip-worktree', '-z', '--stdin'], { ...own, input });
  }

  /** The tracked files that differ from what the folder was made to hold. */
  async modified(): Promise<string[]> {
    const listed = await gitList(['diff', '-z', '--raw', '--no-abbrev', '--no-renames'], this.options);
    return (await this.realChanges(readChanges(this.store.repository, listed))).map(({ path }) => path);
  }

  /** The new files that git does not ignore. */
  async added(): Promise<string[]> {
    return this.strays(await this.untracked());
  }

  /** Everything since `checkOut` that git would commit. */
  async changes(): Promise<Change[]> {
    const added = this.strays((await Promise.all([this.untracked(), this.ignoredChecks()])).flat());
    // A nested repository is listed as a folder. It is recorded as a link to a commit, for the gates to refuse.
    const nested = added.filter((path) => path.endsWith('/'));
    const input = added.flatMap((path) => (path.endsWith('/') ? [] : `${path}\0`)).join('');
    if (input) await git(['update-index', '--add', '--replace', '-z', '--stdin'], { ...this.options, input });
    const tree = await this.writeTree();
    const changes = await this.realChanges(await changesBetween(this.store.repository, this.known().tree, tree));
    for (const change of changes) await this.keepLineEndings(change);
    await this.store.clearText.addWork(changes);
    const link = { mode: '160000', object: this.known().tree };
    return [...changes, ...nested.map((path) => ({ path: this.fromProject(path), after: link }))];
  }

  /** The same, with the index left as it was: a file that is gone now may come back, and one that is new may be ignored later. */
  async changesSoFar(): Promise<Change[]> {
    const index = `${this.root}.index`;
    await cp(index, `${index}.kept`, { preserveTimestamps: true });
    return this.changes().finally(() => rename(`${index}.kept`, index));
  }

  async remember(): Promise<void> {
    await writeFile(`${this.root}.json`, JSON.stringify(this.known()));
  }

  async forget(): Promise<void> {
    await remove(`${this.root}.json`);
  }

  private get options(): { cwd: string; env: Record<string, string> } {
    const env = { GIT_DIR: this.store.repository.root, GIT_WORK_TREE: this.root, GIT_INDEX_FILE: `${this.root}.index` };
    return { cwd: this.root, env: { ...ISOLATED_GIT_ENV, ...env } };
  }

  private async writeFiles(commit: string, signal?: AbortSignal): Promise<void> {
    await mkdir(this.place.folder, { recursive: true });
    await git(['-c', 'checkout.workers=0', 'read-tree', '--reset', '-u', commit], { ...this.options, signal });
  }

  /** Git reads a file again and again, for as long as its index is of the same second as the file. This has it read them once. */
  private async backdate(signal: AbortSignal): Promise<void> {
    const second = Math.floor(lstatSync(`${this.root}.index`).mtimeMs / 1000);
    for (const path of await gitList(['ls-files', '-z'], this.options)) {
      const file = join(this.root, path);
      const found = lstatSync(file, { throwIfNoEntry: false });
      if (found && found.mtimeMs >= second * 1000) lutimesSync(file, second - 1, second - 1);
    }
    await git(['update-index', '-q', '--refresh'], { ...this.options, signal });
  }

  /** Whether a file that both commits hold may be checked out differently. */
  private async convertsOtherwise(one: string, other: string): Promise<boolean> {
    const changes = one === other ? [] : await changesBetween(this.store.repository, one, other);
    return changes.some(({ path }) => posix.basename(path) === '.gitattributes');
  }

  private async withSetupChanges(commit: string): Promise<string> {
    const files = new Map<string, GitEntry | undefined>();
    for (const { path, before, after } of this.known().setupChanges) {
      const object = await tryGit(['rev-parse', `${commit}:${this.fromRoot(path)}`], this.options);
      if (object === before?.object) files.set(path, after);
    }
    return files.size === 0 ? commit : this.store.treeWith(commit, files);
  }

  /** Whether a file is there, with no link on the way to it, and shows no sign that git converts it. */
  private async isPlainFile(path: string): Promise<boolean> {
    const file = join(await realpath(this.root), this.fromRoot(path));
    if (this.store.repository.hasFilters || (await realpath(file).catch(() => undefined)) !== file) return false;
    const bytes = (await lstat(file)).isFile() ? await readFile(file) : undefined;
    return bytes !== undefined && !bytes.includes('\r') && !bytes.includes(0);
  }

  /** Takes one git, where a new tree takes five and one more for each text. */
  private async overwrite(texts: ReadonlyMap<string, string | Buffer>): Promise<void> {
    for (const [path, text] of texts) {
      const file = join(this.place.folder, path);
      const { mode } = await lstat(file);
      await remove(file);
      await writeFile(file, text, { mode, flag: 'wx' });
    }
    const input = [...texts.keys()].map((path) => `${this.fromRoot(path)}\0`).join('');
    await git(['update-index', '--add', '-z', '--stdin'], { ...this.options, input });
  }

  private known(): CheckoutState {
    if (!this.ledger) throw new Error(`${this.root} has not been checked out.`);
    return this.ledger;
  }

  private fromRoot(path: string): string {
    return posix.join(this.store.repository.prefix, path);
  }

  private fromProject(path: string): string {
    return relativeToProject(this.store.repository.prefix, path);
  }

  /**
   * Leaves out the files that are still as they were checked out. Git calls one changed when storing it gives another
   * blob: a file that is older than its `eol` or `filter` attribute, or one whose filter never gives the same twice.
   */
  private async realChanges(changes: Change[]): Promise<Change[]> {
    const real: Change[] = [];
    for (const change of changes) {
      const { path, before, after } = change;
      const isEdit = before?.mode.startsWith('100') && before.mode === after?.mode;
      if (!before || !isEdit || !(await this.holds(path, before))) real.push(change);
    }
    return real;
  }

  private async holds(path: string, { object }: GitEntry): Promise<boolean> {
    const convert = ['cat-file', '--filters', `--path=${this.fromRoot(path)}`, object];
    return (await gitBytes(convert, this.options)).equals(await readFile(join(this.place.folder, path)));
  }

  /** A file that was committed with CRLF before it had an `eol` attribute keeps them. Otherwise each line would differ. */
  private async keepLineEndings({ path, before, after }: Change): Promise<void> {
    if (!before?.mode.startsWith('100') || !after?.mode.startsWith('100')) return;
    const input = await readFile(join(this.place.folder, path));
    const hasCrlf = async ({ object }: GitEntry): Promise<boolean> =>
      (await gitBytes(['cat-file', 'blob', object], this.options)).includes('\r\n');
    if (!input.includes('\r\n') || !(await hasCrlf(before)) || (await hasCrlf(after))) return;
    if ((await filtersOf(this.store.repository.root, [this.fromRoot(path)])).size > 0) return;
    after.object = await git(['hash-object', '-w', '--stdin'], { ...this.options, input });
  }

  /** Checks are part of the work even where the project's `.gitignore` covers them, or their whole folder. */
  private async ignoredChecks(): Promise<string[]> {
    const folder = this.fromRoot(CHECKS_FOLDER);
    const list = (...how: string[]): Promise<string[]> =>
      gitList(['ls-files', '-z', '--others', ...how, '--', folder], this.options);
    const all = await list(`--exclude-from=${join(this.store.repository.root, 'info/exclude')}`);
    if (all.length === 0) return [];
    const seen = new Set(await list('--exclude-standard'));
    const ignored = all.filter((path) => !seen.has(path) && !path.endsWith('/'));
    // Beside a check that git does see, an ignored file is what the check has written, such as a log.
    const folders = ignored.filter((path) => NUMBERED_CHECK.test(path)).map((path) => `${posix.dirname(path)}/`);
    return ignored.filter((path) => folders.some((one) => path.startsWith(one)));
  }

  private async writeTree(): Promise<string> {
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
