import { join } from 'node:path';
import { filesUnder } from '../../lint/discover';
import { messageOf, UserError } from '../../system/errors';
import type { Tree } from '../../repo/tree';
import { readBytes } from '../../system/read-text';

/** Some folders of the project, whether or not git ignores them. What cannot be read is an error, and never left out. */
export function filesOnDisk(project: string, folders: readonly string[]): Tree {
  const filesIn = (folder: string): string[] => {
    try {
      return filesUnder(project, folder);
    } catch (error) {
      throw new UserError(`${folder} cannot be read: ${messageOf(error)}`);
    }
  };
  return {
    list: () => Promise.resolve(folders.flatMap(filesIn).sort()),
    read: (path) => Promise.resolve(readBytes(join(project, path), path)),
  };
}
