import { realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from '../model/config';
import { CONFIG_FILE, LOCAL_CONFIG_FILE } from '../model/layout';
import { UserError } from '../system/errors';
import { lineIndex } from '../model/position';
import { diskTree } from '../repo/disk-tree';
import { tryGit } from '../repo/git';
import type { Tree } from '../repo/tree';
import { commandName } from '../system/command-names';
import { readTextFile } from '../system/read-text';
import { userPath } from '../system/paths';

/** The project's config with this machine's values over it. `source` is the text of the shared file. */
export async function loadConfig(projectFolder: string): Promise<{ config: Config; source: string }> {
  const read = (path: string): string | undefined => readTextFile(join(projectFolder, path), path);
  const [source, local = ''] = [read(CONFIG_FILE), read(LOCAL_CONFIG_FILE)];
  if (source === undefined)
    throw new UserError(`There is no ${CONFIG_FILE} in ${projectFolder}. Run ${commandName('init')} to write one.`);
  const { parseConfig } = await import('../model/config');
  const { config, flaws } = parseConfig(source, local);
  if (config) return { config, source };
  const lineAt = { [CONFIG_FILE]: lineIndex(source), [LOCAL_CONFIG_FILE]: lineIndex(local) };
  throw new UserError(
    flaws.map(({ file, span, message }) => `${file}:${lineAt[file](span.start).line}: ${message}`).join('\n'),
  );
}

/** A reference whose folder is not on this machine is left out, so that nothing is confirmed against it. */
export async function openReferences(config: Config, projectFolder: string): Promise<Map<string, Tree>> {
  const references = new Map<string, Tree>();
  for (const [name, path] of Object.entries(config.references)) {
    const folder = await realpath(userPath(projectFolder, path)).catch(() => undefined);
    if (folder === undefined || !(await stat(folder)).isDirectory()) continue;
    // Only its own repository says what to ignore: one around it, such as ours around `vendor/`, ignores all of it.
    references.set(name, diskTree(folder, (await tryGit(['rev-parse', '--show-prefix'], { cwd: folder })) === ''));
  }
  return references;
}
