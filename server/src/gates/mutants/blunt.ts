// A test that notices a fault within a blunt one notices the blunt one too, so that need not be tried.
import type { ChangedCode, Edit } from './mutant';

export const blunt = (edit: Edit): Edit & { isBlunt: true } => ({ ...edit, isBlunt: true });

/** Leaves out each blunt edit that has another within it. */
export function withoutBlunt<Some extends Edit>(edits: Some[]): Some[] {
  const sorted = edits.toSorted((one, other) => one.start - other.start || other.end - one.end);
  const covered = new Set(
    sorted.filter((edit, at) => 'isBlunt' in edit && (sorted[at + 1]?.end ?? Infinity) <= edit.end),
  );
  return edits.filter((edit) => !covered.has(edit));
}

/** Leaves out each edit that gives the same code as an earlier one, as where the undone hunk only moved a boundary. */
export function withoutRepeats<Some extends Edit>(edits: Some[], { source }: ChangedCode): Some[] {
  const seen = new Set<string>();
  return edits.filter(({ line, start, end, text }) => {
    const from = source.lastIndexOf('\n', start - 1) + 1;
    const rest = source.slice(end, source.indexOf('\n', end - 1) + 1 || undefined);
    const result = `${line} ${from} ${(source.slice(from, start) + text + rest).replace(/\s+/g, ' ').trim()}`;
    return !seen.has(result) && seen.add(result);
  });
}
