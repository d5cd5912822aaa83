import { posix } from 'node:path';
import { isIndex, comparableName, comparableWords } from './naming';
import { isSource, mostCommon } from '../../repo/source';
import type { ProjectFiles } from './survey';

const MAX_FILES = 3000;

/** A line that puts something in a list or loads it. A plain import does not count, since every file has those. */
const LISTING = [
  /^(require|include)(_once)?\b/,
  /^(['"]?[\w-]+['"]? *(=>|:) *)?(new )?['"]?[\w\\./$-]+['"]?(::class|\([^()]*\))?,?$/,
  /^[[(] *['"][\w-]+['"], *[\w$\\]+.*[\])],?$/,
  /^[^=]*(register|add|use|push|append|include)\w*\(.*\)[;,]?$/i,
  /^(\S+(\[[^\]]*\]) *= *|\(? *new )/,
  /^((export|const|let|var|module\.exports)\b|[A-Z_]+ *=).*[[{].*,/,
];

/** Files that list most of the files in some folder, the longest list first. */
export async function registriesByStructure(project: ProjectFiles): Promise<string[]> {
  const source = project.files.filter(isSource).sort((a, b) => a.split('/').length - b.split('/').length);
  const parentFolderOf = (path: string): string => posix.dirname(isIndex(path) ? posix.dirname(path) : path);
  const sizes = new Map(mostCommon(source.map(parentFolderOf)));
  const byName = new Map<string, string[]>();
  for (const path of source) {
    // `exporters/class-exporter-csv.php` may be listed as `csv`.
    const short = comparableName(path).replace(comparableName(parentFolderOf(path)).replace(/s$/, ''), '');
    for (const name of new Set([comparableName(path), short]))
      if (name) byName.set(name, [...(byName.get(name) ?? []), path].slice(0, 20));
  }

  const found: { path: string; count: number; named: string[] }[] = [];
  for (const path of source.slice(0, MAX_FILES)) {
    const lines = (await project.text(path)).split('\n').map((line) => line.trim());
    const listing = lines.filter(
      (line) =>
        line.length < 300 &&
        (LISTING.some((form) => form.test(line)) || (isIndex(path) && /^(import|export|from) |\brequire\(/.test(line))),
    );
    const named = [...new Set(listing.flatMap(comparableWords).flatMap((name) => byName.get(name) ?? []))].filter(
      (other) => other !== path && posix.extname(other) === posix.extname(path),
    );
    const best = mostCommon(named.map(parentFolderOf)).find(([family, count]) => {
      const own = parentFolderOf(path) === family || (isIndex(path) && posix.dirname(path) === family);
      const others = (sizes.get(family) ?? 0) - (parentFolderOf(path) === family ? 1 : 0);
      // Siblings name each other for many reasons, so only a folder's own index may get by with one or two.
      if (isIndex(path) && posix.dirname(path) === family) return count >= others / 2 && (count > 1 || sizes.size <= 3);
      return count >= (own ? 3 : Math.min(2, others)) && count >= others * 0.6 && (count > 1 || sizes.size <= 3);
    });
    if (best) found.push({ path, count: best[1], named });
  }
  // A feature that loads a few parts of its own is not where the next feature goes.
  const listed = new Set(found.flatMap(({ named }) => named));
  const longest = Math.max(...found.map(({ count }) => count));
  return found
    .filter(({ path, count }) => isIndex(path) || count >= Math.min(longest, 5) || !listed.has(path))
    .sort((a, b) => b.count - a.count)
    .map(({ path }) => path);
}
