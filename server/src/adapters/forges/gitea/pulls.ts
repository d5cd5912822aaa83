import { setTimeout as sleep } from 'node:timers/promises';
import type { Comment, Pull } from '../../../engine/hosted/port';
import type { Api } from '../../hosting/api';
import { ignoreStatuses } from '../../hosting/errors';
import { describeVersion, TESTED } from '../../versions';
import * as common from '../common';
import type { PullsClient } from '../service';
import { checksOf } from './checks';

interface RawLineComment extends common.RawComment {
  path: string;
  /** The line on the new side, or 0; `original_position` is the same for the old side. */
  position: number;
  original_position: number;
  resolver: object | null;
}

/** A thread is all that was said on one line. A reply is a review with one comment there. */
async function lineCommentsOf(api: Api, { number }: Pull, review: common.RawReview): Promise<Comment[]> {
  const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}/comments';
  const lines = await api.call<RawLineComment[]>(route, { pull_number: number, review_id: review.id });
  const threadOf = (raw: RawLineComment): string => `${raw.path}:${raw.position}:${raw.original_position}`;
  // Resolving marks only the first comment. Replies from a browser join that comment's review, so they are in this list.
  const resolved = new Set(lines.filter(({ resolver }) => resolver).map(threadOf));
  return lines.map((raw) => ({
    ...common.commentOf('line', raw),
    verdict: common.reviewVerdictOf(review),
    file: raw.path,
    line: raw.position || undefined,
    thread: threadOf(raw),
    resolved: resolved.has(threadOf(raw)),
    reply: (body) =>
      api.call('POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews', {
        pull_number: number,
        event: 'COMMENT',
        comments: [{ path: raw.path, new_position: raw.position, old_position: raw.original_position, body }],
      }),
  }));
}

/** Gitea dismisses a request for changes when its author makes another. The first still counts, so this undoes that. */
function withEarlierObjections(reviews: common.RawReview[]): common.RawReview[] {
  const objecting = new Set<string | undefined>();
  return reviews
    .toReversed()
    .map((review) => {
      const author = review.user?.login;
      if (review.state === 'APPROVED') objecting.delete(author);
      if (review.state !== 'REQUEST_CHANGES') return review;
      if (!review.dismissed) objecting.add(author);
      return { ...review, dismissed: !objecting.has(author) };
    })
    .reverse();
}

export function giteaPulls(api: Api): PullsClient {
  let hasDrafts = true;

  /** A draft is a title with one of the site's prefixes, which the API does not tell. So each usual one is tried. */
  async function makeDraft(pull: Pick<Pull, 'number' | 'title'>): Promise<common.RawPull> {
    for (const prefix of hasDrafts ? common.DRAFT_PREFIXES : []) {
      const raw = await common.setTitle(api, pull, `${prefix} ${pull.title}`);
      if (raw.draft !== false) return raw;
    }
    hasDrafts = false;
    return common.setTitle(api, pull, `${common.DRAFT_PREFIXES[0]} ${pull.title}`);
  }

  const isAmong = async (group: 'assignees' | 'reviewers', name: string): Promise<boolean> => {
    const users = await api.call<{ login: string }[]>(`GET /repos/{owner}/{repo}/${group}`);
    return users.some(({ login }) => login.toLowerCase() === name.toLowerCase());
  };
  return {
    ...common.commonCalls(api),
    find: async (branch) =>
      common.pullFrom(branch, await api.list('GET /repos/{owner}/{repo}/pulls', { state: 'open' })),
    async openDraft({ branch, base, title, body }) {
      for (let tried = 1; ; tried++) {
        const draft = { head: branch, base, title: `${common.DRAFT_PREFIXES[0]} ${title}`, body };
        const opening = api.call<common.RawPull>('POST /repos/{owner}/{repo}/pulls', draft);
        // A branch that was just pushed may not be in Gitea's database yet.
        const raw = await (tried < 5 ? opening.catch(ignoreStatuses(404)) : opening);
        if (raw) return common.pullOf(raw.draft === false ? await makeDraft({ number: raw.number, title }) : raw);
        await sleep(1000 * tried);
      }
    },
    async setDraft(pull, draft) {
      await (draft ? makeDraft(pull) : common.setTitle(api, pull, pull.title));
    },
    disclosures: () => (hasDrafts ? [] : [common.NO_DRAFTS]),
    checks: (commit, base) => checksOf(api, commit, base),
    async comments(pull) {
      const reviews = withEarlierObjections(await common.reviewsOf(api, pull));
      const lines: Comment[] = [];
      for (const review of reviews.filter((raw) => common.isSent(raw) && raw.comments_count))
        lines.push(...(await lineCommentsOf(api, pull, review)));
      return common.conversationOf(api, pull, reviews, lines);
    },
    async version() {
      const found = await api.call<{ version: string }>('GET /version').catch(ignoreStatuses(403, 404));
      // Forgejo gives its own version, and then the Gitea that it answers as.
      return `Gitea ${describeVersion(found?.version.replace(/.*\+gitea-/, '') ?? 'of an unknown version', TESTED.Gitea)}`;
    },
    // Only an administrator may ask for another's permission. Anyone may list the assignable users, who are those that can write.
    mayWrite: (login) => isAmong('assignees', login),
    async mayReview(username) {
      if (await isAmong('reviewers', username)) return true;
      if ((await api.call<{ private: boolean }>('GET /repos/{owner}/{repo}')).private) return false;
      // In a public repository anyone can be asked. A token without `read:user` cannot tell who exists.
      const user = api.call<object>('GET /users/{username}', { username }).then(
        () => true,
        (error: unknown) => ignoreStatuses(403)(error) ?? true,
      );
      return (await user.catch(ignoreStatuses(404))) ?? false;
    },
  };
}
