import { isCorrectionPath, MEMORY_FOLDER, parseCorrection, type Correction } from '../../model/correction';
import { readExactText, readText, type Tree } from '../../repo/tree';
import type { LintFinding } from '../findings';
import { readAll, type FileText } from './files';

/** Corrections whose gates will run are read exactly. To compare two versions, `readText` is enough. */
export async function correctionFilesIn(tree: Tree, read = readExactText): Promise<FileText[]> {
  return readAll(
    tree,
    (await tree.list()).filter((path) => path.startsWith(MEMORY_FOLDER) && isCorrectionPath(path)),
    read,
  );
}

/** The searches and commands of the base's corrections that no longer run, or run on less. A file may be renamed. */
export async function lostCorrectionGates(before: Tree, files: readonly FileText[]): Promise<LintFinding[]> {
  const now = files.map(parseCorrection);
  return (await correctionFilesIn(before, readText)).map(parseCorrection).flatMap((old) =>
    (['search', 'command'] as const).flatMap((key): LintFinding[] => {
      if (old[key] === undefined || now.some((kept) => kept[key] === old[key] && coversPathsOf(kept, old))) return [];
      const successor = now.find(
        (kept) => kept[key] === old[key] || (kept.path === old.path && kept[key] !== undefined),
      );
      const message = successor
        ? `The gate \`${old[key]}\` of ${old.path} has another ${successor[key] === old[key] ? '`paths`' : `\`${key}\``} than at the base. See that it still catches what it did.`
        : `The gate \`${old[key]}\` was in ${old.path} at the base, and is gone. Restore it.`;
      const severity = successor ? 'warning' : 'error';
      return [{ file: successor?.path ?? old.path, line: 1, column: 1, rule: 'lost-gate', severity, message }];
    }),
  );
}

function coversPathsOf({ paths }: Correction, old: Correction): boolean {
  return paths.length === 0 || (old.paths.length > 0 && old.paths.every((path) => paths.includes(path)));
}
