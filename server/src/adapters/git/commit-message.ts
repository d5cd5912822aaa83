import type { CommitMessage } from '../../engine/ports';
import { mostCommon } from '../../repo/source';

/** The strictest of the usual limits on a subject. */
const SHORT_SUBJECT = 50;
const MOST_PREFIXES = 3;
/** What a subject starts with: `feat(ui): `, `[core] `, `Add: `, `:sparkles: ` or an emoji. */
const PREFIX = /^(?:[\w./-]+(?:\([^)]+\))?!?:|\[[^\]]+\]:?|:\w+:|\p{Extended_Pictographic}\S*) /u;
/** The prefix of a Conventional Commit, with its scope: `fix(ui): `. */
const CONVENTIONAL = /^(?:feat|fix|chore|docs|style|refactor|perf|test|build|ci|revert)(?:\(([^)]+)\))?!?: $/;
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
export function messagesToTry({ subject, body, scope }: CommitMessage, history: string[], committer: string): string[] {
  const used = history.flatMap((line) => PREFIX.exec(line)?.[0] ?? []).filter((prefix) => !/\d/.test(prefix));
  const scopes = commonest(used.flatMap((prefix) => CONVENTIONAL.exec(prefix)?.[1] ?? []));
  const own = commonest(used.filter((prefix) => !CONVENTIONAL.test(prefix)));
  const prefixes = ['feat: ', ...own, ...[...scopes, scope].map((name) => `feat(${name}): `)];

  const title = subject.replace(/[.!?…]+$/, '');
  const [lower, upper] = [
    title.charAt(0).toLowerCase() + title.slice(1),
    title.charAt(0).toUpperCase() + title.slice(1),
  ];
  const subjects = [subject, upper, ...prefixes.flatMap((prefix) => [prefix + lower, prefix + upper])];
  const texts = [...subjects.map((line) => `${line}\n\n${body}`), ...subjects.map(shortened)];
  return [...new Set(texts.flatMap((text) => [text, `${text}\n\nSigned-off-by: ${committer}`]))];
}
