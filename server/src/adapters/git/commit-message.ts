import type { CommitMessage } from '../../engine/ports';
import { isConventional, prefixOf, scopeOf } from '../../model/commit-convention';
import { mostCommon } from '../../repo/source';

/** The strictest of the usual limits on a subject. */
const SHORT_SUBJECT = 50;
const MOST_PREFIXES = 3;
const ADDS = /feat|add|new|sparkles|✨/i;

function commonest(values: string[]): string[] {
  const byCount = mostCommon(values).map(([value]) => value);
  return byCount.sort((one, other) => Number(ADDS.test(other)) - Number(ADDS.test(one))).slice(0, MOST_PREFIXES);
}

function shortened(subject: string): string {
  if (subject.length <= SHORT_SUBJECT) return subject;
  return subject
    .slice(0, SHORT_SUBJECT + 1)
    .replace(/\W*\s\S*$/, '')
    .slice(0, SHORT_SUBJECT);
}

/**
 * The messages to offer a `commit-msg` hook, the plainest first: with the prefixes of Conventional Commits and of the
 * repository's `history` of subjects, with a sign-off, and cut short. A prefix with a number names some other ticket.
 */
export function messagesToTry(wanted: CommitMessage, history: string[], committer: string): string[] {
  const subjects = [wanted.subject, wanted.lastResort ?? wanted.subject];
  return [...new Set(subjects.flatMap((subject) => formsOf({ ...wanted, subject }, history, committer)))];
}

function formsOf({ subject, body, scope }: CommitMessage, history: string[], committer: string): string[] {
  const used = history.flatMap((line) => prefixOf(line) || []).filter((prefix) => !/\d/.test(prefix));
  const scopes = commonest(used.flatMap((prefix) => scopeOf(prefix) ?? []));
  const own = commonest(used.filter((prefix) => !isConventional(prefix)));
  const given = isConventional(prefixOf(subject)) ? prefixOf(subject) : '';
  const type = /^fix/i.test(subject) ? 'fix' : 'feat';
  const prefixes = [`${type}: `, ...own, ...[...scopes, scope].map((name) => `${type}(${name}): `)];

  const title = subject.slice(given.length).replace(/[.!?…]+$/, '');
  const [lower, upper] = [
    title.charAt(0).toLowerCase() + title.slice(1),
    title.charAt(0).toUpperCase() + title.slice(1),
  ];
  const subjects = [subject, upper, ...prefixes.flatMap((prefix) => [prefix + lower, prefix + upper])];
  const texts = [...subjects.map((line) => `${line}\n\n${body}`.trimEnd()), ...subjects.map(shortened)];
  return texts.flatMap((text) => [text, `${text}\n\nSigned-off-by: ${committer}`]);
}
