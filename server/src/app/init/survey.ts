import { posix } from 'node:path';
import { readText, type Tree } from '../../repo/tree';

/** One folder of a project, as detection reads it. */
export interface ProjectFiles {
  files: readonly string[];
  /** The first file directly in the folder whose name matches. */
  find(name: RegExp): string | undefined;
  /** Empty when there is no such file. */
  text(path: string | undefined): Promise<string>;
}

export interface Commands {
  setup?: string;
  static: string[];
  tests?: string;
}

/** `folder` is empty, or ends with a slash. */
export async function listProjectFiles(tree: Tree, folder = ''): Promise<ProjectFiles> {
  const files = (await tree.list()).filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length));
  return {
    files,
    find: (name) => files.find((path) => !path.includes('/') && name.test(path)),
    text: async (path) => (path === undefined ? '' : ((await readText(tree, posix.join(folder, path))) ?? '')),
  };
}
