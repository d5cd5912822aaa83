import { languageOf } from '../../../languages';
import { blunt } from '../blunt';
import { applied, quote, type ChangedCode, type Edit, type Fault, type Hunk } from '../mutant';
import { leavesNameUndeclared, onlyRenames } from '../tidying';

/** Each is parsed, so more would cost the square of the diff. */
const MOST_HUNKS = 40;
/** The characters that are quoted before the first that differs. */
const LEAD = 25;

/** What a line was before. Of a long one, it is the part that differs. */
function hint(old: string, now: string): string {
  if (old.includes('\n')) return '';
  if (!quote(old).includes('…')) return ` (${quote(old)})`;
  const differs = Array.from({ length: old.length }).findIndex((_, at) => old[at] !== now[at]);
  const from = (differs < 0 ? old.length : differs) - LEAD;
  return ` (${quote(from > 0 ? `…${old.slice(from)}` : old)})`;
}

/** It is reported on the first line that has something new. */
function undoing({ source }: ChangedCode, { lines, removed, before, after }: Hunk, withCode: Set<number>): Edit {
  const [first = 0, last = 0] = [lines[0], lines.at(-1)];
  const starts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const [start = source.length, end = source.length] = [starts[first - 1], starts[last]];
  const known = new Set(before.hunk.map(({ text }) => text));
  const fresh = after.hunk.filter(({ text }) => !known.has(text)).map(({ line }) => line);
  const line = [...fresh, ...lines].find((one) => withCode.has(one)) ?? first;
  const which = first === last ? 'this line' : `lines ${first} to ${last}`;
  const how =
    removed.trim() === ''
      ? 'taken out'
      : `as before the change${hint(removed.trim(), source.slice(start, end).trim())}`;
  const edit = { line, start, end, text: removed, words: `with ${which} ${how}` };
  return before.hunk.length === 0 ? blunt(edit) : edit;
}

/** A hunk of the diff that is undone, unless it only tidies. */
export const hunk: Fault = {
  kind: 'unneeded',
  async edits(code) {
    const { path, source, nodes, hunks } = code;
    const withCode = new Set(nodes.map(({ line }) => line));
    const edits = hunks
      .filter(({ lines }) => lines.some((line) => withCode.has(line)))
      .slice(0, MOST_HUNKS)
      .filter((one) => !onlyRenames(one) && !leavesNameUndeclared(one))
      .map((one) => undoing(code, one, withCode));
    const readable: Edit[] = [];
    for (const edit of edits)
      if ((await languageOf(path, source).read(applied(source, [edit]))).errors.length === 0) readable.push(edit);
    return readable;
  },
};
