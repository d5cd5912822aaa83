/** The files of a project, at a commit or on disk. Paths are relative to the project, with forward slashes. */
export interface Tree {
  /** Absent for files on disk. */
  readonly commit?: string;
  list(): Promise<readonly string[]>;
  /** Undefined when there is no such file. */
  read(path: string): Promise<Buffer | undefined>;
}

/** A byte order mark is dropped. */
export async function readText(tree: Tree, path: string): Promise<string | undefined> {
  const bytes = await tree.read(path);
  return bytes && new TextDecoder().decode(bytes);
}
