import { posix } from 'node:path';
import { readText, type Tree } from '../../repo/tree';
import type { Context } from '../rule';
import type { Citation } from './find';

export interface CitedFile {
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

const indexes = new WeakMap<readonly string[], Map<string, string[]>>();

/** The tree's files that have this path's name, in any letter case. */
async function namesakes(tree: Tree, path: string): Promise<string[]> {
  const nameOf = (file: string): string => posix.basename(file).toLowerCase();
  const files = await tree.list();
  let index = indexes.get(files);
  if (!index) {
    indexes.set(files, (index = new Map<string, string[]>()));
    for (const file of files) {
      const known = index.get(nameOf(file));
      if (known) known.push(file);
      else index.set(nameOf(file), [file]);
    }
  }
  return index.get(nameOf(path)) ?? [];
}

/** Only a file that the tree lists is ever read, so a citation cannot reach outside it. */
export async function resolveCitation(citation: Citation, context: Context): Promise<Resolution> {
  if (!context.code) return { ok: false, cause: 'no-code', why: 'Citations are opened only in a trusted workspace.' };
  const typed = posix.normalize(citation.path.replaceAll('\\_', '_').replaceAll('\\', '/'));
  const name = /^@([^/]+)\//.exec(typed)?.[1];
  const outside = name === undefined ? undefined : context.references.get(name);
  const [tree, reference, prefix] = outside ? [outside, name, `@${name}/`] : [context.code, undefined, ''];
  const wanted = typed.slice(prefix.length).replace(/^\//, '');
  const named = await namesakes(tree, wanted);
  const matches = named.includes(wanted) ? [wanted] : named.filter((file) => file.endsWith(`/${wanted}`));
  const candidates = (matches.length > 1 ? matches : named).slice(0, 5).map((file) => prefix + file);
  if (matches.length > 1) {
    const why = `${citation.path} could be ${matches.length} files, such as ${candidates.join(' and ')}. Cite more of the path.`;
    return { ok: false, cause: 'ambiguous', why, candidates };
  }
  const [path] = matches;
  const text = path === undefined ? undefined : await readText(tree, path);
  if (path === undefined || text === undefined) {
    const where = tree.commit ? ` at ${tree.commit.slice(0, 7)}` : '';
    const others = candidates.filter((file) => file !== prefix + path);
    let advice = 'Cite a file that git tracks, by its path in the project.';
    if (name !== undefined && !outside) advice = `Add "${name}" to the config's references, with a folder that exists.`;
    else if (others.length > 0) advice = `Did you mean ${others.join(' or ')}?`;
    return {
      ok: false,
      cause: 'no-file',
      why: `There is no file ${citation.path}${where}. ${advice}`,
      candidates: others,
    };
  }
  const file = { path, reference, lines: text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/) };
  const { from, to } = citation;
  if (from >= 1 && from <= to && to <= file.lines.length)
    return { ok: true, ...file, text: file.lines.slice(from - 1, to).join('\n') };
  const why =
    from > to
      ? `The range ${from}-${to} runs backwards. Put its first line first.`
      : `${prefix}${path} has no line ${from < 1 ? from : to}: it has ${file.lines.length}. Open the file, and cite the right line.`;
  return { ok: false, cause: 'no-line', why, file };
}
