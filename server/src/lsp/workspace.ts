import { realpath } from 'node:fs/promises';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import { URI } from 'vscode-uri';
import { projectFolderOf } from '../lint/discover';
import { isWithin } from '../system/paths';
import { LiveProject } from './live-project';
import type { Settings } from './settings';

export const slashed = (path: string): string => path.replaceAll(sep, '/');

/** A file need not be saved yet, nor its folder made. */
async function real(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    path === dirname(path) ? path : join(await real(dirname(path)), basename(path)),
  );
}

/** The editor's folders, and the projects that their files belong to. */
export class Workspace {
  /** As the client spells them. */
  folders: string[] = [];
  private readonly projects = new Map<string, LiveProject>();

  constructor(
    public settings: Settings,
    private readonly listener: Record<'opened' | 'changed', (project: LiveProject) => void>,
  ) {}

  /** The project of a file, and the file's path in it. */
  async place(file: string): Promise<{ project: LiveProject; path: string }> {
    const folder = await real(dirname(file));
    const opened = await real(this.folderOf(file) ?? folder);
    const root = projectFolderOf(folder, opened) ?? opened;
    return { project: this.projectAt(root), path: slashed(relative(root, join(folder, basename(file)))) };
  }

  /** A folder with neither a repository nor a config may be someone's whole home: it is read only on demand. */
  async openFolders(): Promise<void> {
    const roots = await Promise.all(this.folders.map(async (folder) => projectFolderOf(await real(folder)) ?? []));
    for (const root of roots.flat()) this.projectAt(root);
  }

  /** The URI of a real path, through the client's own spelling of its folder, which may be a link. */
  async uriOf(file: string): Promise<string> {
    for (const folder of this.folders) {
      const target = await real(folder);
      if (isWithin(file, target)) return URI.file(join(folder, relative(target, file))).toString();
    }
    return URI.file(file).toString();
  }

  inPlanFolder(file: string): boolean {
    return this.folders.some((folder) => {
      const { planFolders } = this.settings;
      const own = Object.entries(planFolders).find(([uri]) => URI.parse(uri).fsPath === folder)?.[1] as
        string[] | undefined;
      const globs = (Array.isArray(planFolders) ? planFolders : (own ?? [])).map((name) =>
        posix.join(name.replaceAll('\\', '/'), '**'),
      );
      return isWithin(file, folder) && picomatch(globs, { dot: true })(slashed(relative(folder, file)));
    });
  }

  async touch(file: string): Promise<void> {
    const path = await real(file);
    for (const project of this.projects.values()) if (isWithin(path, project.root)) project.touch(path);
  }

  forgetProjects(): void {
    for (const project of this.projects.values()) project.close();
    this.projects.clear();
  }

  private folderOf(file: string): string | undefined {
    return this.folders.filter((folder) => isWithin(file, folder)).sort((one, other) => other.length - one.length)[0];
  }

  private projectAt(root: string): LiveProject {
    const known = this.projects.get(root);
    if (known) return known;
    const project = new LiveProject(root, this.settings.trusted, () => this.listener.changed(project));
    this.projects.set(root, project);
    this.listener.opened(project);
    return project;
  }
}
