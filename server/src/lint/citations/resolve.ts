import { posix } from 'node:path';
import type { Tree } from '../../repo/tree';
import { filesAt, filesLike } from '../references/files';
import { linesOf } from '../references/occurrences';
import type { Context } from '../rule';
import type { Citation } from './find';

export interface CitedFile {
  tree: Tree;
  /** Relative to the project, or to the reference. */
  path: string;
  /** The reference's name, without the `@`. */
  reference?: string;
  /** The whole file. */
  lines: readonly string[];
}

export type Resolution =
  | ({ ok: true; /** The cited lines. */ text: string } & CitedFile)
  | {
      ok: false;
      cause: 'no-code' | 'no-file' | 'ambiguous' | 'no-line';
      /** What is wrong, and what to do. */
      why: string;
      /** For `no-line`. */
      file?: CitedFile;
      /** The paths that may have been meant, as they would be cited. */
      candidates?: string[];
    };

/** Only a file that the tree lists is ever read, so a citation cannot reach outside it. */
export async function resolveCitation(citation: Citation, context: Context): Promise<Resolution> {
  if (!context.code) return { ok: false, cause: 'no-code', why: 'Citations are opened only in a trusted workspace.' };
  const typed = posix.normalize(citation.path.replaceAll('\\_', '_').replaceAll('\\', '/'));
  const name = /^@([^/]+)\//.exec(typed)?.[1];
  const outside = name === undefined ? undefined : context.references.get(name);
  const [tree, reference, prefix] = outside ? [outside, name, `@${name}/`] : [context.code, undefined, ''];
  const wanted = typed.slice(prefix.length).replace(/^\//, '');
  const matches = await filesAt(tree, outside ? wanted : typed);
  const candidates = (matches.length > 0 ? matches : await filesLike(tree, wanted)).map((file) => prefix + file);
  if (matches.length > 1) {
    const why = `${citation.path} could be ${matches.length} files, such as ${candidates.slice(0, 5).join(' and ')}. Cite more of the path.`;
    return { ok: false, cause: 'ambiguous', why, candidates };
  }
  const [path] = matches;
  const lines = path === undefined ? [] : await linesOf(tree, path);
  if (path === undefined || (lines.length === 0 && !(await tree.read(path)))) {
    const where = tree.commit ? ` at ${tree.commit.slice(0, 7)}` : '';
    const others = candidates.filter((file) => file !== prefix + path);
    let advice = 'Cite a file that git tracks, by its path in the project.';
    if (name !== undefined && !outside) advice = `Add "${name}" to the config's references, with a folder that exists.`;
    else if (others.length > 0) advice = `Did you mean ${others.slice(0, 2).join(' or ')}?`;
    return {
      ok: false,
      cause: 'no-file',
      why: `There is no file ${citation.path}${where}. ${advice}`,
      candidates: others,
    };
  }
  const file = { tree, path, reference, lines };
  const { from, to } = citation;
  if (from >= 1 && from <= to && to <= file.lines.length)
    return { ok: true, ...file, text: file.lines.slice(from - 1, to).join('\n') };
  const why =
    from > to
      ? `The range ${from}-${to} runs backwards. Put its first line first.`
      : `${prefix}${path} has no line ${from < 1 ? from : to}: it has ${file.lines.length}. Open the file, and cite the right line.`;
  return { ok: false, cause: 'no-line', why, file };
}
