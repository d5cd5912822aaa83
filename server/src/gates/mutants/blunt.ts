// A test that notices a fault within a blunt one notices the blunt one too, so that need not be tried.
import type { Edit } from './mutant';

export const blunt = (edit: Edit): Edit & { isBlunt: true } => ({ ...edit, isBlunt: true });

/** Leaves out each blunt edit that has another within it. */
export function withoutBlunt<Some extends Edit>(edits: Some[]): Some[] {
  const sorted = edits.toSorted((one, other) => one.start - other.start || other.end - one.end);
  const covered = new Set(
    sorted.filter((edit, at) => 'isBlunt' in edit && (sorted[at + 1]?.end ?? Infinity) <= edit.end),
  );
  return edits.filter((edit) => !covered.has(edit));
}
