import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { openProject, type Project } from '../lint/project';
import { SPECS_FOLDER } from '../model/layout';
import { git, tryGit } from '../repo/git';
import type { Tree } from '../repo/tree';
import { foldersOf, FolderWatch } from './watch';

/** Changes that come together, as from a checkout, cost one reload. */
const SETTLE_MS = 80;

export function referenceFolder({ config, location }: Project, name: string): string {
  return resolve(location.project, config?.references[name]?.replace(/^~(?=$|[/\\])/, homedir) ?? '');
}

/** A project as it is on disk. Its trees, and so every search made on them, are kept until something changes. */
export class LiveProject {
  private project?: Promise<Project>;
  private readonly watches = new Map<string, FolderWatch>();
  private touched = new Set<string>();
  private timer?: NodeJS.Timeout;

  constructor(
    readonly root: string,
    private readonly trusted: boolean,
    private readonly changed: () => void,
  ) {}

  get(): Promise<Project> {
    return (this.project ??= this.load());
  }

  /** Notes that a file, given by its real path, has changed. */
  touch(file: string): void {
    // No search reads a spec, and git's own locks come and go all day.
    if (dirname(file) === join(this.root, SPECS_FOLDER) || /[\\/]\.git[\\/].*\.lock$/.test(file)) return;
    this.touched.add(file);
    this.timer ??= setTimeout(() => void this.settle(), SETTLE_MS);
  }

  close(): void {
    clearTimeout(this.timer);
    for (const watch of this.watches.values()) watch.close();
  }

  private async settle(): Promise<void> {
    const files = [...this.touched];
    this.touched = new Set();
    this.timer = undefined;
    if (await this.allIgnored(files)) return;
    this.project = undefined;
    this.changed();
  }

  /** A log that grows in the project must not have every search repeated. The local config is ignored, yet counts. */
  private async allIgnored(files: string[]): Promise<boolean> {
    const ordinary = (file: string): boolean =>
      file.startsWith(this.root + sep) && !/[\\/]\.(git|lineclear)([\\/]|$)/.test(file.slice(this.root.length));
    const inReference = (file: string): boolean =>
      [...this.watches.keys()].some((root) => root !== this.root && file.startsWith(root + sep));
    if (!this.trusted || !files.every(ordinary) || files.some(inReference)) return false;
    const asking = { cwd: this.root, input: files.join('\0'), wildcards: true };
    const ignored = await tryGit(['check-ignore', '-z', '--stdin'], asking);
    return ignored?.split('\0').length === files.length + 1;
  }

  private cover(root: string, folders: string[]): void {
    const watch = this.watches.get(root) ?? new FolderWatch(root, (path) => this.touch(join(root, path)));
    this.watches.set(root, watch);
    watch.cover(folders);
  }

  private async load(): Promise<Project> {
    this.cover(this.root, ['.', '.lineclear']);
    const project = await openProject(this.root, { trusted: this.trusted });
    // The rules report a tree that cannot be listed.
    const coverTree = async (root: string, tree: Tree): Promise<void> =>
      this.cover(root, foldersOf(await tree.list().catch(() => [])));
    if (project.code) await coverTree(this.root, project.code);
    for (const [name, tree] of project.references) {
      await coverTree(referenceFolder(project, name), tree);
    }
    if (project.location.repository) await this.coverGit();
    return project;
  }

  /** Where git notes a change of branch, a commit, or a base that moved. */
  private async coverGit(): Promise<void> {
    const ask = async (...args: string[]): Promise<string[]> => (await git(args, { cwd: this.root })).split('\n');
    const [own = '', common = ''] = await ask('rev-parse', '--git-dir', '--git-common-dir');
    const branches = await ask('for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes');
    this.cover(resolve(this.root, own), ['.']);
    this.cover(resolve(this.root, common), foldersOf([...branches, 'reftable/tables.list']));
  }
}
