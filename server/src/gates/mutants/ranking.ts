// Which of a line's faults say most about the change.
import type { ChangedCode, Edit, Span } from './mutant';

/** A survivor of this fault is often of no interest. It is tried last, and only in code that the change wrote. */
export const minor = (edit: Edit): Edit => ({ ...edit, isMinor: true });

/** The same for any layout, and with a space around each word. */
const spaced = (code: string): string => ` ${code.match(/\w+|\S/g)?.join(' ') ?? ''} `;

/** Tells whether the code that an edit is about stood in its hunk before the change. */
function ageIn({ source, hunks }: ChangedCode): (edit: Edit) => boolean {
  const byLine = new Map<number, Span & { removed: string }>();
  for (const hunk of hunks.filter(({ removed }) => removed !== '')) {
    const known = { start: hunk.start, end: hunk.end, removed: spaced(hunk.removed) };
    for (const line of hunk.lines) byLine.set(line, known);
  }
  return (edit) => {
    const [hunk, { start, end }] = [byLine.get(edit.line), edit.about ?? edit];
    if (!hunk) return false;
    const part = source.slice(Math.max(start, hunk.start), Math.min(end, hunk.end));
    return part === '' || hunk.removed.includes(spaced(part));
  };
}

/** Faults in what the change wrote, then in what it left on the same lines, then the minor ones. */
export function ranked<Some extends Edit>(edits: Some[], code: ChangedCode): Some[] {
  const old = new Set(edits.filter(ageIn(code)));
  const fresh = edits.filter((edit) => !old.has(edit));
  return [...[...fresh, ...old].filter(({ isMinor }) => !isMinor), ...fresh.filter(({ isMinor }) => isMinor)];
}
