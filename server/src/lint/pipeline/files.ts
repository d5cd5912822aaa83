import { isAgentPath } from '../../model/agent-file';
import { readText, type Tree } from '../../repo/tree';

export interface FileText {
  path: string;
  text: string;
}

/** The folder that holds an agent file's `.claude/` or the like: empty, or ending with a slash. */
export function pipelineFolderOf(path: string): string {
  return path.slice(0, Math.max(path.search(/(?<=^|\/)\.(claude|opencode|github|agents)\//i), 0));
}

/** The agent files at the top of a project. Those of folders inside it belong to other pipelines. */
export async function agentFilesIn(tree: Tree): Promise<FileText[]> {
  return readAll(
    tree,
    (await tree.list()).filter((path) => isAgentPath(path) && pipelineFolderOf(path) === ''),
  );
}

export async function readAll(tree: Tree, paths: readonly string[], read = readText): Promise<FileText[]> {
  const files = await Promise.all(paths.map(async (path) => ({ path, text: await read(tree, path) })));
  return files.filter((file): file is FileText => file.text !== undefined);
}
