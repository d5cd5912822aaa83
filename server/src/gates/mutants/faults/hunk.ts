import { languageOf } from '../../../languages';
import { hunksOf } from '../hunks';
import { applied, quote, type ChangedCode, type Edit, type Fault } from '../mutant';

/** Each is parsed, so more would cost the square of the diff. */
const MOST_HUNKS = 40;

function undoings({ source, old, nodes }: ChangedCode): Edit[] {
  const starts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return (old === undefined ? [] : hunksOf(old, source)).flatMap(({ line, length, removed }) => {
    const [start = source.length, end = source.length] = [starts[line - 1], starts[line - 1 + length]];
    const first = nodes.find((node) => node.start >= start && node.start < end);
    if (!first) return [];
    const which = length === 1 ? 'this line' : `lines ${line} to ${line + length - 1}`;
    const before = removed.trim().includes('\n') ? '' : ` (${quote(removed)})`;
    const how = removed.trim() === '' ? 'taken out' : `as before the change${before}`;
    return { line: first.line, start, end, text: removed, words: `with ${which} ${how}` };
  });
}

/** A hunk of the diff that is undone. */
export const hunk: Fault = {
  kind: 'unneeded',
  async edits(code) {
    const edits: Edit[] = [];
    for (const edit of undoings(code).slice(0, MOST_HUNKS)) {
      const { errors } = await languageOf(code.path, code.source).read(applied(code.source, [edit]));
      if (errors.length === 0) edits.push(edit);
    }
    return edits;
  },
};
