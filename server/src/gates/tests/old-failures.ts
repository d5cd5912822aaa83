import type { Subject } from '../../engine/gate';
import { readText } from '../../repo/tree';
import { isKnownAs } from './reports/known-failures';
import { without, type Report } from './reports/results';
import { commandsRunBy } from './scripts';

const NAMES_TESTS = /test|jest|mocha|phpunit|\b(?:spec|ava|tape?|jasmine|pest)\b/;
const PREPARES = /^(?:npx )?(?:tsc|babel|rm|rimraf|mkdir|cp|cd)\b|\bbuild\b/;

export const knownAmong = ({ config }: Subject, failures: string[]): string[] =>
  failures.filter((name) => config.known_failures.some((entry) => isKnownAs(name, entry)));

export const inBoth = (some: readonly string[], others: readonly string[]): string[] =>
  without(some, without(some, others));

/** Whether a failing suite may have kept one behind `&&` from running. */
async function mayHaveStopped({ config, head }: Subject, { runs }: Report): Promise<boolean> {
  const steps = await commandsRunBy(config.tests, (path) => readText(head, path));
  const all = steps.length > 0 ? steps : config.tests.split('&&').map((step) => step.trim());
  return runs.length < all.filter((step) => NAMES_TESTS.test(step) && !PREPARES.test(step)).length;
}

/** Which of the tests that fail on both sides are set aside: those that the config lists, or all where there is none. */
export async function excusedAmong(subject: Subject, old: string[], report: Report): Promise<string[]> {
  return subject.hasNoConfig && !(await mayHaveStopped(subject, report)) ? old : knownAmong(subject, old);
}

/** The entries of the config that set these tests aside. */
export function knownFailuresText(names: readonly string[]): string {
  const entries = [...new Set(names)].slice(0, 100).map((name) => `\n  - ${JSON.stringify(name)}`);
  return `known_failures:${entries.join('')}`;
}
