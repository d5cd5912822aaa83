import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import type { Config } from '../../model/config';
import { CONFIG_FILE, draftPath, isScreenshotOf } from '../../model/layout';
import { blobReader } from '../../repo/blobs';
import { gitList, relativeToProject } from '../../repo/git';
import { decodeSource } from '../../system/read-text';
import { sha256 } from '../../system/text';
import { pathsIn, statOptional } from '../exec/home';
import type { GitStore } from '../git/store';
import { installInputs, type ReadFiles } from './installers';

/** They choose the version of a tool, or how a file is checked out. */
const ALWAYS_READ = /(^|\/)(\.gitattributes|\.gitmodules|\.nvmrc|\.tool-versions|\.\w+-version|\.?mise\.toml)$/;
const OWN_FILES = /^\.lineclear\/(requests|specs|checks|drafts|memory)\//;

export interface KeyOptions {
  store: GitStore;
  config: Config;
  /** The user's project, where `copy` files come from. */
  project: string;
}

export const keyOf = (...parts: unknown[]): string => sha256(JSON.stringify(parts)).slice(0, 32);

/** Changes when one of the user's `copy` files does. A folder that several links lead to is read once. */
export function copiedFilesKey({ config, project }: KeyOptions): string {
  const [hash, seen] = [createHash('sha256'), new Set<string>()];
  function add(path: string): void {
    const found = statOptional(path);
    if (!found?.isDirectory()) return void hash.update(`${path}\0${found?.size} ${found?.ctimeMs}\0`);
    const id = `${found.dev} ${found.ino}`;
    if (seen.has(id)) return;
    seen.add(id);
    for (const inner of pathsIn(path).sort()) add(inner);
  }
  for (const entry of config.copy) add(join(project, entry));
  return hash.digest('hex');
}

function isOwnFile(config: Config, path: string): boolean {
  return (
    OWN_FILES.test(path) ||
    path === CONFIG_FILE ||
    draftPath(config, basename(path, '.md')) === path ||
    isScreenshotOf(draftPath(config, basename(dirname(path))) ?? '', path)
  );
}

/** The same for two commits if they differ in nothing that `setup` may read. */
export async function sourceKey({ store, config }: KeyOptions, commit: string): Promise<string> {
  const { root, prefix } = store.repository;
  const rows = await gitList(['ls-tree', '-r', '-z', '--full-tree', commit], { cwd: root });
  const pathOf = (row: string): string => row.slice(row.indexOf('\t') + 1);
  const readBlob = blobReader(root);
  const read: ReadFiles = async (paths) => {
    const found = rows.filter((row) => paths.test(pathOf(row)) && !row.startsWith('160000'));
    const texts = found.map(async (row) => [
      pathOf(row),
      decodeSource((await readBlob(row.split(/\s/)[2] ?? '')) ?? Buffer.of()),
    ]);
    return new Map((await Promise.all(texts)) as [string, string][]);
  };
  const inputs = await installInputs(config.setup ?? '', read);
  const copied = config.copy.map((path) => posix.join(prefix, path, '/'));
  const submodules = rows.filter((row) => row.startsWith('160000'));
  // What a link leads to is not among the inputs, so a manifest that is one may be any file.
  const isInput = (path: string): boolean =>
    ALWAYS_READ.test(path) ||
    copied.some((folder) => `${path}/`.startsWith(folder)) ||
    Boolean(inputs?.some((pattern) => pattern.test(path)));
  const readsAll = !inputs || rows.some((row) => row.startsWith('120000') && isInput(pathOf(row)));
  const source = rows.filter((row) =>
    readsAll ? !isOwnFile(config, relativeToProject(prefix, pathOf(row))) : isInput(pathOf(row)),
  );
  const filled = submodules.map((row) => [row, existsSync(join(store.origin.root, pathOf(row), '.git'))]);
  return keyOf(prefix, sha256(source.join('\0')), filled);
}
