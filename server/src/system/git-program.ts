import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** A hook or a parent git exports these, and they would point every command at another repository. */
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|COMMON_DIR|PREFIX|NAMESPACE)$/;

export const withoutRepositoryVariables = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)));

/** The absolute folders of a PATH. */
export const foldersOf = (path = ''): string[] => path.replaceAll('"', '').split(delimiter).filter(isAbsolute);

/** Never a `git.exe` in the working folder. Git is started too often to try each of Windows' extensions. */
export function gitProgram(): string {
  if (process.platform !== 'win32') return 'git';
  return (
    foldersOf(process.env.PATH)
      .map((folder) => join(folder, 'git.exe'))
      .find(existsSync) ?? 'git'
  );
}
