// Text for a forge. `report/markdown.ts` escapes Markdown; this disables mentions, references and commands.
import { shorten } from '../report/markdown';

/** The strictest forge takes 65,536 characters. */
const MAX_BODY = 60_000;
const MAX_TITLE = 200;
const JOINER = '\u2060';

/** Each pattern ends where a joiner stops the forge from acting on the text. */
const TRIGGERS = {
  /** `@ada` */
  mention: String.raw`@(?![\s@${JOINER}])`,
  /** `#12`, `!12`, `GH-12`, `/issues/12`, but not the entity `&#12;` */
  issueNumber: String.raw`(?:(?<!&)#|&#(?!\d+;)|!|\bGH-|/(?:issues|pulls?)/)(?=\d)`,
  /** `https://example.com/acme/shop/issues/12` */
  issueUrl: String.raw`\bhttp(?=s?://\S{1,300}/(?:issues|pulls?)/\d)`,
  /** `[skip ci]`, `[actions skip]` */
  skipCi: String.raw`\[(?=(?:skip|no)[ -](?:ci|actions)]|(?:ci|actions)[ -]skip])`,
};
const TRIGGER = new RegExp(Object.values(TRIGGERS).join('|'), 'gi');
/** The first letter of a draft's prefix: the `W` of `[WIP]`, or the `D` of `Draft:`. */
const DRAFT_PREFIX_START = /^\[?(W(?=IP)|D(?=raft[:\]]))/i;

/**
 * Puts a word joiner, which a reader cannot see, into mentions, references to issues and orders to skip CI.
 * Code is not spared: bots search the raw text, and a squash makes a commit message of it.
 */
export const disableForgeTriggers = (text: string): string => text.replace(TRIGGER, `$&${JOINER}`);

/** For a pull request or a commit. A request's title that starts with `WIP` must not make a draft. */
export function titleOf(text: string): string {
  const line = shorten(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), MAX_TITLE);
  return shorten(disableForgeTriggers(line).replace(DRAFT_PREFIX_START, `$&${JOINER}`), 250);
}

/** The report, less the title that the forge shows itself. */
export function bodyOf(report: string): string {
  const body = disableForgeTriggers(report.replace(/^# .*\n+/, ''));
  if (body.length <= MAX_BODY) return body;
  return `**This is cut short. The run's record has all of it.**\n\n${body.slice(0, body.lastIndexOf('\n', MAX_BODY))}`;
}

/** A comment's last line says what it was for, so that it is written once, whichever process or machine looks. */
export const withPurposeMark = (text: string, purpose: string): string => `${text}\n\n<!-- lineclear ${purpose} -->`;

export const purposeOf = (body: string): string | undefined => /\n<!-- lineclear (.+) -->\s*$/.exec(body)?.[1];
