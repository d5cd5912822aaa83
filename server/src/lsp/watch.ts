import { statSync, watch, type FSWatcher } from 'node:fs';
import { dirname, join } from 'node:path';

/** Linux gives all of a user's programs one allowance of watches. */
const MAX_FOLDERS = 4000;

/** The folders that hold these files, and those above them up to the root, the shallowest first. */
export function foldersOf(files: readonly string[]): string[] {
  const folders = new Set(['.']);
  for (const file of files) {
    for (let folder = dirname(file); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }
  return [...folders].sort((one, other) => one.length - other.length);
}

/**
 * Reports changes in chosen folders under a root. The server does this for itself, since many clients watch nothing,
 * and none watches a reference or a git folder that lies outside its workspace.
 */
export class FolderWatch {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly folders = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly changed: (path: string) => void,
  ) {}

  /** Folders are relative to the root. */
  cover(folders: readonly string[]): void {
    for (const folder of folders) {
      this.folders.add(join(folder));
      // On Linux a recursive watch walks everything, dependencies too. Elsewhere it is one cheap handle.
      if (process.platform === 'linux') this.open(join(folder), false);
    }
    if (process.platform !== 'linux') this.open('.', true);
  }

  close(): void {
    for (const watcher of this.watchers.values()) watcher.close();
    this.watchers.clear();
  }

  private open(folder: string, recursive: boolean): void {
    if (this.watchers.has(folder) || this.watchers.size >= MAX_FOLDERS) return;
    try {
      const watcher = watch(join(this.root, folder), { recursive, persistent: false }, (event, name) => {
        const path = join(folder, name ?? '');
        if (event === 'rename' && !recursive) this.follow(path);
        if (!recursive || this.folders.has(dirname(path))) this.changed(path);
      });
      this.watchers.set(
        folder,
        watcher.on('error', () => this.drop(folder)),
      );
    } catch {
      // The folder is gone, or the allowance is spent. A save in the editor still refreshes the project.
    }
  }

  /** A folder that was made or replaced needs a new watch, even while it is empty. */
  private follow(path: string): void {
    this.drop(path);
    try {
      if (this.folders.has(dirname(path)) && statSync(join(this.root, path)).isDirectory()) this.open(path, false);
    } catch {
      // It was removed.
    }
  }

  private drop(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }
}
