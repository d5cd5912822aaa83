import { withoutAddresses } from '../../model/addresses';
import type { ListedRequest } from '../../model/board';
import { MAX_REQUEST_LENGTH, shortenTitle } from '../../model/request';
import { withoutSenders } from '../../model/email';

/** A request on a hosted board. */
export interface BoardPost {
  id: number;
  title: string;
  body: string;
  votes: number;
  url: string;
  open: boolean;
  thread?: { requester: boolean; maintainer: boolean; text: string }[];
}

/** A post or a comment may be a pasted e-mail, or a reply by e-mail. */
function withoutMailHeaders(text: string): ReturnType<typeof withoutSenders> {
  const lines = text.trim().replace(/\r\n?/g, '\n');
  return lines.length > MAX_REQUEST_LENGTH ? { body: lines } : withoutSenders(lines);
}

/** A post as a request. Each comment's author is given by role, never by name. */
export function requestFrom({ id, title, body, votes, url, open, thread = [] }: BoardPost): ListedRequest {
  const post = withoutMailHeaders(body);
  const replies = thread.map((comment) => ({ ...comment, ...withoutMailHeaders(comment.text) }));
  const comments = replies.map(({ requester, maintainer, body: text }) => {
    const who = requester ? 'the requester' : maintainer ? 'a maintainer' : 'another person';
    // Quoted, so that a heading inside a comment cannot look like a maintainer's comment.
    return `## A comment by ${who}\n\n${text.replace(/^/gm, '> ')}`;
  });
  // The same for such a heading in the request's own text.
  const own = post.body.replace(/^(?=[ \t]*#+[ \t]*A comment by)/gim, '> ');
  const text = [own, ...comments].join('\n\n');
  const problem = !open
    ? `The request ${id} is closed, or not published. Open it again at ${url}.`
    : text.length > MAX_REQUEST_LENGTH
      ? `The request ${id} and its thread have ${text.length} characters, and the limit is ${MAX_REQUEST_LENGTH}. File what is asked for anew.`
      : undefined;
  return {
    id: String(id),
    title:
      shortenTitle(
        withoutAddresses(title)
          .replace(/[\s\0]+/g, ' ')
          .trim(),
      ) || `Request ${id}`,
    body: problem ? '' : withoutAddresses(text).replaceAll('\0', ''),
    ...([post, ...replies].some(({ isEmail }) => isEmail) && { isEmail: true }),
    votes,
    url,
    problem,
  };
}

/** `12` or `#12`. */
export function numberIn(given: string): string | undefined {
  return /^#?0*([1-9]\d{0,14})$/.exec(given.trim())?.[1];
}
