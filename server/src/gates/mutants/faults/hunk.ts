import { languageOf } from '../../../languages';
import { blunt } from '../blunt';
import { differenceOf } from '../difference';
import { applied, isShort, quote, type ChangedCode, type Edit, type Fault, type Hunk } from '../mutant';
import { leavesNameUndeclared, lineCount, onlyDeclares, onlyRenames, onlyRestyles, rewrites } from '../tidying';

/** Each is parsed, so more would cost the square of the diff. */
const MOST_HUNKS = 40;

/** Of a long line, or of several, it gives the part that differs. */
function wordsFor({ lines, removed, before }: Hunk, now: string): string {
  const which = lines.length === 1 ? 'this line' : `lines ${lines[0]} to ${lines.at(-1)}`;
  if (before.hunk.length === 0) return `with ${which} taken out`;
  const isPlain = lines.length === 1 && isShort(removed);
  const difference = isPlain ? undefined : differenceOf(now, removed);
  if (difference) return `with ${difference[0]} as before the change (${difference[1]})`;
  return `with ${which} as before the change${isShort(removed) ? ` (${quote(removed)})` : ''}`;
}

/** It is reported on the first line that has something new. */
function undoing({ source }: ChangedCode, hunk: Hunk, withCode: Set<number>): Edit {
  const { lines, start, end, removed, after } = hunk;
  const line = [...after.own.map((token) => token.line), ...lines].find((one) => withCode.has(one)) ?? 0;
  return { line, start, end, text: removed, words: wordsFor(hunk, source.slice(start, end)) };
}

/**
 * A hunk of the diff that is undone, unless it only tidies. Beside other hunks, one that is written anew or cut down mostly
 * makes room for them, and should pass as it was. Finer faults then tell whether tests hold its lines.
 */
export const hunk: Fault = {
  kind: 'unneeded',
  async edits(code) {
    const { path, source, nodes, hunks } = code;
    const withCode = new Set(nodes.map(({ line }) => line));
    const isAlone = hunks.filter((one) => !onlyRestyles(one)).length === 1;
    const edits = hunks
      .filter(({ lines }) => lines.some((line) => withCode.has(line)))
      .slice(0, MOST_HUNKS)
      .filter((one) => !onlyRenames(one) && !onlyDeclares(one) && !leavesNameUndeclared(one))
      .filter((one) => isAlone || !rewrites(one))
      .map((one) => {
        const edit = undoing(code, one, withCode);
        const addsLines = lineCount(one.after.own) > 2;
        return one.before.hunk.length === 0 || (addsLines && !isAlone) ? blunt(edit) : edit;
      });
    const readable: Edit[] = [];
    for (const edit of edits)
      if ((await languageOf(path, source).read(applied(source, [edit]))).errors.length === 0) readable.push(edit);
    return readable;
  },
};
