import { languageOf } from '../../../languages';
import { ancestorsOf, Unreadable, type SyntaxNode } from '../../../languages/syntax';
import { blunt } from '../blunt';
import { hunksOf, type Hunk } from '../hunks';
import { applied, quote, type ChangedCode, type Edit, type Fault } from '../mutant';
import { leavesNameUndeclared, onlyTidies, tokensOf, type Side } from '../tidying';

/** Each is parsed, so more would cost the square of the diff. */
const MOST_HUNKS = 40;

function undoing({ source, nodes }: ChangedCode, { line, length, removed }: Hunk): Edit | undefined {
  const starts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const [start = source.length, end = source.length] = [starts[line - 1], starts[line - 1 + length]];
  const first = nodes.find((node) => node.start >= start && node.start < end);
  const which = length === 1 ? 'this line' : `lines ${line} to ${line + length - 1}`;
  const before = removed.trim().includes('\n') ? '' : ` (${quote(removed)})`;
  const how = removed.trim() === '' ? 'taken out' : `as before the change${before}`;
  return first && { line: first.line, start, end, text: removed, words: `with ${which} ${how}` };
}

const sideOf = (file: SyntaxNode[], first: number, length: number): Side => ({
  file,
  hunk: file.filter(({ line, lastLine }) => length > 0 && lastLine >= first && line < first + length),
});

async function oldTokensOf({ path, mutation }: ChangedCode, old: string): Promise<SyntaxNode[]> {
  try {
    return tokensOf((await languageOf(path, old).read(old)).root, mutation);
  } catch (error) {
    if (error instanceof Unreadable) return [];
    throw error;
  }
}

/** A hunk of the diff that is undone, unless it only tidies. */
export const hunk: Fault = {
  kind: 'unneeded',
  async edits(code) {
    const { path, source, old, nodes, mutation } = code;
    const root = nodes[0] && ancestorsOf(nodes[0]).at(-1);
    if (old === undefined || !root) return [];
    const { read } = languageOf(path, source);
    const [oldTokens, tokens] = [await oldTokensOf(code, old), tokensOf(root, mutation)];
    const lines = new Set(nodes.map(({ line }) => line));
    const hasCode = ({ line, length }: Hunk): boolean => Array.from({ length }).some((_, at) => lines.has(line + at));
    const edits: Edit[] = [];
    for (const one of hunksOf(old, source).filter(hasCode).slice(0, MOST_HUNKS)) {
      const sides = [sideOf(oldTokens, one.oldLine, one.oldLength), sideOf(tokens, one.line, one.length)] as const;
      const edit = onlyTidies(...sides) || leavesNameUndeclared(...sides) ? undefined : undoing(code, one);
      if (edit && (await read(applied(source, [edit]))).errors.length === 0)
        edits.push(sides[0].hunk.length === 0 ? blunt(edit) : edit);
    }
    return edits;
  },
};
