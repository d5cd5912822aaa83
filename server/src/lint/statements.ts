import type { CheckedStatement } from './rule';

/** One line on what became of a page's statements about the code. It never reads as an all-clear on nothing. */
export function describeStatements(statements: readonly CheckedStatement[]): string {
  if (statements.length === 0) return 'Nothing was checked: no statement about the code was found.';
  const count = (verdict: CheckedStatement['verdict']): number =>
    statements.filter((one) => one.verdict === verdict).length;

  const counts = `Statements: ${count('confirmed')} confirmed, ${count('refuted')} refuted, ${count('not-checkable')} not checkable.`;
  return count('not-checkable') === statements.length ? `Nothing was checked. ${counts}` : counts;
}
