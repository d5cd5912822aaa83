// What is sent to a forge. `report/markdown.ts` keeps text in its place; this keeps it from acting.
import { shorten } from '../report/markdown';

/** GitHub takes 65,536 characters. */
const MAX_BODY = 60_000;
const MAX_TITLE = 200;
const JOINER = '\u2060';

const ACTS = new RegExp(
  [
    String.raw`@(?![\s@${JOINER}])`,
    String.raw`(?:(?<!&)#|&#(?!\d+;)|!|\bGH-|/(?:issues|pulls?)/)(?=\d)`,
    String.raw`\bhttp(?=s?://\S{1,300}/(?:issues|pulls?)/\d)`,
    String.raw`\[(?=(?:skip|no)[ -](?:ci|actions)]|(?:ci|actions)[ -]skip])`,
  ].join('|'),
  'gi',
);

/**
 * Puts a word joiner, which a reader cannot see, into mentions, references to issues and orders to skip CI.
 * Code is not spared: bots search the raw text, and a squash makes a commit message of it.
 */
export const defuse = (text: string): string => text.replace(ACTS, `$&${JOINER}`);

/** For a pull request or a commit. Gitea would take a title that starts with `WIP` for a draft's. */
export function titleOf(text: string): string {
  const line = shorten(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), MAX_TITLE);
  return shorten(defuse(line).replace(/^\[?W(?=IP)/i, `$&${JOINER}`), 250);
}

/** The report, less the title that the forge shows itself. */
export function bodyOf(report: string): string {
  const body = defuse(report.replace(/^# .*\n+/, ''));
  if (body.length <= MAX_BODY) return body;
  return `**This is cut short. The run's record has all of it.**\n\n${body.slice(0, body.lastIndexOf('\n', MAX_BODY))}`;
}

/** A comment's last line says what it was for, so that it is written once, whichever process or machine looks. */
export const marked = (text: string, purpose: string): string => `${text}\n\n<!-- lineclear ${purpose} -->`;

export const purposeOf = (body: string): string | undefined => /\n<!-- lineclear (.+) -->\s*$/.exec(body)?.[1];
