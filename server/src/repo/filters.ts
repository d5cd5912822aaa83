import { gitBytes, gitList } from './git';

/** The filter of each path that has one, such as `lfs` or `git-crypt`. Paths are from the repository's root. */
export async function filtersOf(root: string, paths: readonly string[]): Promise<Map<string, string>> {
  const input = paths.map((path) => `${path}\0`).join('');
  const fields = await gitList(['check-attr', '-z', '--stdin', 'filter'], { cwd: root, input });
  const filters = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 3) {
    const [path = '', , name = ''] = fields.slice(at, at + 3);
    if (!['unspecified', 'unset', 'set'].includes(name)) filters.set(path, name);
  }
  return filters;
}

/** A blob as a checkout holds it at this path: an LFS file's content, or an encrypted file's clear text. */
export function readSmudged(root: string, path: string, object: string): Promise<Buffer> {
  return gitBytes(['-c', 'core.autocrlf=false', 'cat-file', '--filters', `--path=${path}`, object], { cwd: root });
}

/** Git LFS stores this in place of a file: a `version` line, then `oid sha256:4d7a…` and the size. */
const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\n/;

/** The name of the LFS object that a blob stands for, if it stands for one. */
export const lfsObjectOf = (blob: Buffer): string | undefined =>
  LFS_POINTER.exec(blob.toString('latin1', 0, 1024))?.[1];
