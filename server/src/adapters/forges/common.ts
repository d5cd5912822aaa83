// What GitHub's and Gitea's APIs have in common.
import type { Comment, Pull, Pulls } from '../../engine/hosted/port';
import type { Api } from '../hosting/api';

export interface Service extends Pulls {
  /** Whether this person could be asked for a review. */
  mayReview(login: string): Promise<boolean>;
  /** For `doctor`: its version, beside the one that was tested. */
  version(): Promise<string>;
}

export interface RawPull {
  number: number;
  node_id?: string;
  html_url: string;
  title: string;
  state: string;
  draft?: boolean;
  merged_at: string | null;
  user: { login: string } | null;
  base: { ref: string; repo: { id: number } };
  head: { ref: string; sha: string; repo: { id: number } | null };
}

export interface RawComment {
  id: number;
  /** Null once the account is deleted. */
  user: { login: string } | null;
  body: string | null;
  created_at?: string;
}

export interface RawReview extends RawComment {
  state: string;
  commit_id: string | null;
  submitted_at?: string;
  dismissed?: boolean;
  comments_count?: number;
}

export interface RawStatus {
  context: string;
  description: string | null;
  target_url: string | null;
}

export function pullOf(raw: RawPull): Pull {
  return {
    number: raw.number,
    node: raw.node_id,
    url: raw.html_url,
    author: raw.user?.login ?? '',
    title: raw.title,
    state: raw.state === 'open' ? 'open' : raw.merged_at ? 'merged' : 'closed',
    draft: raw.draft ?? false,
    base: raw.base.ref,
    head: raw.head.sha,
  };
}

/** Anyone can open a pull request from a fork's branch of the same name. */
export function pullFrom(branch: string, open: RawPull[]): Pull | undefined {
  const found = open.find(({ head, base }) => head.ref === branch && head.repo?.id === base.repo.id);
  return found && pullOf(found);
}

/** Ids repeat between the kinds, so each gets its kind's first letter. */
export function commentOf(kind: Comment['kind'], { id, user, body, created_at = '' }: RawComment): Comment {
  return { id: `${kind[0]}${id}`, kind, author: user?.login ?? '', body: body ?? '', at: created_at };
}

const VERDICTS: Record<string, Comment['verdict']> = {
  APPROVED: 'approve',
  CHANGES_REQUESTED: 'changes',
  REQUEST_CHANGES: 'changes',
};

export const verdictOf = (review: RawReview | undefined): Comment['verdict'] =>
  review?.dismissed ? undefined : VERDICTS[review?.state ?? ''];

/** Gitea lists a request for a review as a review by the one who was asked. */
export const isSent = ({ state }: RawReview): boolean => !['PENDING', 'REQUEST_REVIEW'].includes(state);

export const reviewsOf = (api: Api, { number }: Pull): Promise<RawReview[]> =>
  api.list('GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews', { pull_number: number });

export async function conversationOf(api: Api, pull: Pull, reviews: RawReview[], lines: Comment[]): Promise<Comment[]> {
  const route = 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments';
  const comments = await api.list<RawComment>(route, { issue_number: pull.number });
  const standing = reviews.filter((review) => isSent(review) && !review.dismissed && review.state !== 'DISMISSED');
  // While this account has a review unsent, GitHub refuses a reply on a thread, and Gitea publishes that review with it.
  const mayReply = !reviews.some(({ state }) => state === 'PENDING');
  return [
    ...comments.map((raw) => commentOf('comment', raw)),
    ...(mayReply ? lines : lines.map((line) => ({ ...line, reply: undefined }))),
    ...standing.map((raw) => ({
      ...commentOf('review', { ...raw, created_at: raw.submitted_at }),
      verdict: verdictOf(raw),
      commit: raw.commit_id ?? undefined,
    })),
  ].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

export const summaryOf = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join('\n');

export function commonCalls(api: Api): Pick<Pulls, 'read' | 'describe' | 'comment' | 'requestReview'> {
  return {
    read: async (number) =>
      pullOf(await api.call('GET /repos/{owner}/{repo}/pulls/{pull_number}', { pull_number: number })),
    describe: ({ number }, body) =>
      api.call('PATCH /repos/{owner}/{repo}/pulls/{pull_number}', { pull_number: number, body }),
    comment: ({ number }, body) =>
      api.call('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', { issue_number: number, body }),
    requestReview({ number }, reviewer) {
      const [login, team] = reviewer.split('/');
      const whom = team === undefined ? { reviewers: [login] } : { team_reviewers: [team] };
      const route = 'POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers';
      return api.call(route, { pull_number: number, ...whom });
    },
  };
}
