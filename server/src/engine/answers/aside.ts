import type { RunRole } from '../../workflows/names';
import { opensFrontMatter, opensPage, splitAnswer } from './document';
import { objectsIn } from './review';

/** A line that only announces what follows: "Here is the spec:". */
const ANNOUNCEMENT = /^(?:here(?: is|'s|’s)|below is) (?:the|my) [\w ]{1,25}[:.]$/gim;
/** From a review's first brace to its last, with the fence around them. */
const REVIEW_OBJECT = /(?:(?:```|~~~)\w*\s*)?\{\s*"[^]*\}(?:\s*(?:```|~~~))?/;

/** What an agent said beside the spec, page or verdict that it was asked for. Of the roles that write files, all of it. */
export function asideOf(role: RunRole, answer: string): string {
  const text = answer.replace(/\r\n?/g, '\n').trim();
  if (role === 'implement' || role === 'verify') return text;
  const aside =
    role === 'review' ? besideReview(text) : splitAnswer(text, role === 'scope' ? opensFrontMatter : opensPage).aside;
  return aside.replace(ANNOUNCEMENT, '').trim();
}

/** The prose around the review, and keys of the reviewer's own such as `summary`. */
function besideReview(text: string): string {
  const review = objectsIn(text).find((object) => 'verdict' in object);
  const extras = Object.entries(review ?? {})
    .filter(([key]) => key !== 'verdict' && key !== 'findings')
    .map(([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
  return [text.replace(REVIEW_OBJECT, '').trim(), ...extras].join('\n');
}
