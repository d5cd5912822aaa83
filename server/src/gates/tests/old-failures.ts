import type { Subject } from '../../engine/gate';
import { isKnownAs } from './reports/known-failures';
import { without, type Report } from './reports/results';
import { bails, mayLeaveSteps } from './stops-early';

export const BAILS =
  'The runner is told to stop at its first failure, so no failing test can be set aside. Fix it, or take that setting out.';

export const knownAmong = ({ config }: Subject, failures: string[]): string[] =>
  failures.filter((name) => config.known_failures.some((entry) => isKnownAs(name, entry)));

export const inBoth = (some: readonly string[], others: readonly string[]): string[] =>
  without(some, without(some, others));

/**
 * Which of the tests that fail on both sides are set aside: those that the config lists, or all where there is none.
 * `why` says what keeps the others from being set aside.
 */
export async function excusedAmong(
  subject: Subject,
  old: string[],
  report: Report,
): Promise<{ excused: string[]; why?: 'bails' | 'steps-left' }> {
  if (old.length === 0) return { excused: [] };
  if (await bails(subject)) return { excused: [], why: 'bails' };
  if (!subject.hasNoConfig) return { excused: knownAmong(subject, old) };
  return (await mayLeaveSteps(subject, report)) ? { excused: [], why: 'steps-left' } : { excused: old };
}

/** The entries of the config that set these tests aside. */
export function knownFailuresText(names: readonly string[]): string {
  const entries = [...new Set(names)].slice(0, 100).map((name) => `\n  - ${JSON.stringify(name)}`);
  return `known_failures:${entries.join('')}`;
}
