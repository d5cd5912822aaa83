// What the services' APIs have in common.
import type { Comment, Pull, Pulls } from '../../engine/hosted/port';
import type { Api } from '../hosting/api';

/** Gitea's two default prefixes of a draft's title, and two that sites often set instead. */
export const DRAFT_PREFIXES = ['WIP:', '[WIP]', 'Draft:', '[Draft]'] as const;

export const NO_DRAFTS = `The forge made no draft of this pull request, so only \`${DRAFT_PREFIXES[0]}\` in its title marked it until it was ready.`;

export interface RawPull {
  number: number;
  node_id?: string;
  html_url: string;
  title: string;
  body?: string | null;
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
  updated_at?: string;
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
  const title = raw.title.trim();
  const prefix = DRAFT_PREFIXES.find((each) => title.toUpperCase().startsWith(each.toUpperCase()));
  const draftBy = { flag: raw.draft ?? false, title: prefix !== undefined };
  return {
    number: raw.number,
    node: raw.node_id,
    url: raw.html_url,
    author: raw.user?.login ?? '',
    title: title.slice(prefix?.length).trim(),
    body: raw.body ?? '',
    state: raw.state === 'open' ? 'open' : raw.merged_at ? 'merged' : 'closed',
    draft: draftBy.flag || draftBy.title,
    draftBy,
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
export function commentOf(kind: Comment['kind'], raw: RawComment): Comment {
  const { id, user, body, created_at: at = '', updated_at: editedAt } = raw;
  return { id: `${kind[0]}${id}`, kind, author: user?.login ?? '', body: body ?? '', at, editedAt };
}

const VERDICTS: Record<string, Comment['verdict']> = {
  APPROVED: 'approve',
  CHANGES_REQUESTED: 'changes',
  REQUEST_CHANGES: 'changes',
};

export const reviewVerdictOf = (review: RawReview | undefined): Comment['verdict'] =>
  review?.dismissed ? undefined : VERDICTS[review?.state ?? ''];

/** `REQUEST_REVIEW` is no review, but a request for one. */
export const isSent = ({ state }: RawReview): boolean => !['PENDING', 'REQUEST_REVIEW'].includes(state);

export const reviewsOf = (api: Api, { number }: Pull): Promise<RawReview[]> =>
  api.list('GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews', { pull_number: number });

export async function conversationOf(api: Api, pull: Pull, reviews: RawReview[], lines: Comment[]): Promise<Comment[]> {
  const route = 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments';
  const comments = await api.list<RawComment>(route, { issue_number: pull.number });
  const standing = reviews.filter((review) => isSent(review) && !review.dismissed && review.state !== 'DISMISSED');
  // While this account has a review unsent, a reply on a thread is refused, or publishes that review with it.
  const mayReply = !reviews.some(({ state }) => state === 'PENDING');
  return [
    ...comments.map((raw) => commentOf('comment', raw)),
    ...(mayReply ? lines : lines.map((line) => ({ ...line, reply: undefined }))),
    ...standing.map((raw) => ({
      ...commentOf('review', { ...raw, created_at: raw.submitted_at }),
      verdict: reviewVerdictOf(raw),
      commit: raw.commit_id ?? undefined,
    })),
  ].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

export const summaryOf = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join('\n');

export const setTitle = (api: Api, { number }: Pick<Pull, 'number'>, title: string): Promise<RawPull> =>
  api.call('PATCH /repos/{owner}/{repo}/pulls/{pull_number}', { pull_number: number, title });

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
