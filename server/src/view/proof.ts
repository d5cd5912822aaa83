import type { Proof } from '../record/verdict';

/** What keeps a change from being simply clear: "2 changed lines are unproved". */
export function caveatOf({ unproved: { length }, isUntested }: Proof): string | undefined {
  if (length > 0) return `${length === 1 ? '1 changed line is' : `${length} changed lines are`} unproved`;
  return isUntested ? 'no test or check is seen to hold the changed code' : undefined;
}
