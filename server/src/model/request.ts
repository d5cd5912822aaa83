import { emailAddressesIn, withoutAddresses } from './addresses';
import { isGreeting, withoutSenders } from './email';
import { UserError } from '../system/errors';
import { parseFrontMatter } from './front-matter';
import { newerFlaw } from './newer';
import { entryOf } from './yaml';

export const MAX_REQUEST_LENGTH = 200_000;
export const REQUEST_EXTENSION = /\.(md|markdown|txt)$/i;
const MAX_ID_LENGTH = 100;
/** What `git check-ref-format` refuses in the last part of a name, and a leading hyphen. */
const INVALID_IN_BRANCH_NAME = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|^[-.]|^$|\.(lock)?$/u;
const MAX_TITLE_LENGTH = 100;

export interface Request {
  id: string;
  title: string;
  /** The Markdown under the front matter, its heading included. */
  body: string;
  /** It had headers or a signature. What is left may still be personal, so it is never quoted in public. */
  isEmail?: true;
}

/** No e-mail address, header or signature is left in it. */
export function parseRequest(id: string, source: string): Request {
  if (INVALID_IN_BRANCH_NAME.test(id) || id.length > MAX_ID_LENGTH || emailAddressesIn(id).length > 0)
    throw new UserError(
      `The request's id, "${id}", cannot be a branch name. Rename the file, using up to ${MAX_ID_LENGTH} letters, digits and hyphens.`,
    );
  if (source.length > MAX_REQUEST_LENGTH)
    throw new UserError(
      `The request "${id}" has ${source.length} characters, and the limit is ${MAX_REQUEST_LENGTH}. Cut it down to what is asked for.`,
    );
  if (source.includes('\0')) throw new UserError(`The request "${id}" is not UTF-8 text. Save it as UTF-8 Markdown.`);
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const front = parseFrontMatter(text);
  const newer = newerFlaw(front, `The request "${id}"`);
  if (newer) throw new UserError(newer.message);
  // What stands between two rules and is not YAML is the requester's own text, and is kept.
  const typed = (front.flaws.length > 0 ? text : text.slice(0, front.start) + text.slice(front.bodyStart)).trim();
  const { body, subject, isEmail } = withoutSenders(typed);
  const visible = body.replace(/<!--[^]*?(-->|$)/g, '');
  const lines = visible.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line));
  const first = lines.find((line) => !isGreeting(line)) ?? lines[0] ?? subject;
  if (first === undefined)
    throw new UserError(`The request "${id}" is empty. Write what the customer asks for, then run it again.`);
  const [given] = ['title', 'subject']
    .map((key) => entryOf(front.data, key))
    .filter((value): value is string => typeof value === 'string' && value.trim() !== '');
  // A heading above a pasted e-mail is the maintainer's own title for it.
  const title = given ?? (/^#+ /.test(first) ? first : (subject ?? first)).replace(/^[\s#>]+/, '');
  return {
    id,
    title: shortenTitle(
      withoutAddresses(title)
        .replace(/\s+/g, ' ')
        .replace(/ #+ ?$/, '')
        .trim(),
    ),
    body: withoutAddresses(body),
    ...(isEmail && { isEmail }),
  };
}

export function shortenTitle(title: string): string {
  const characters = [...title];
  return characters.length > MAX_TITLE_LENGTH ? `${characters.slice(0, MAX_TITLE_LENGTH - 1).join('')}…` : title;
}
