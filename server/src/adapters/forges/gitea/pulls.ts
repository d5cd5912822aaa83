import { setTimeout as sleep } from 'node:timers/promises';
import picomatch from 'picomatch';
import type { Check, Comment, Pull } from '../../../engine/hosted/port';
import type { Api } from '../../hosting/api';
import { unless } from '../../hosting/errors';
import { besideTested, TESTED } from '../../versions';
import * as common from '../common';

/** Gitea has no draft but a title's prefix. These are its default ones. */
const DRAFT = /^\s*(WIP:|\[WIP])\s*/i;

interface RawLine extends common.RawComment {
  path: string;
  /** The line on the new side, or 0; `original_position` is the same for the old side. */
  position: number;
  original_position: number;
  resolver: object | null;
}

function stateOf({ status, description }: common.RawStatus & { status: string }): Check['state'] {
  // Gitea Actions has no state for a cancelled job, and before 1.25 reported a skipped one as a success.
  if (status === 'skipped' || description === 'Has been skipped') return 'skipped';
  if (description === 'Has been cancelled') return 'halted';
  return status === 'success' ? 'passed' : status === 'pending' ? 'pending' : 'failed';
}

/** The log of the Actions job that a status points to. Gitea lists runs only to the repository's owner. */
async function logOf(api: Api, commit: string, target: string | null): Promise<string | undefined> {
  const [, number, index] = /\/actions\/runs\/(\d+)\/jobs\/(\d+)$/.exec(target ?? '') ?? [];
  if (number === undefined) return undefined;
  type Item = { id: number; html_url: string };
  const runs = await api.list<Item>('GET /repos/{owner}/{repo}/actions/runs', { head_sha: commit }, 'workflow_runs');
  const run = runs.find(({ html_url }) => html_url.endsWith(`/runs/${number}`));
  if (!run) return undefined;
  const jobs = await api.list<Item>('GET /repos/{owner}/{repo}/actions/runs/{run}/jobs', { run: run.id }, 'jobs');
  const job = jobs.find(({ html_url }) => html_url.endsWith(`/jobs/${index}`));
  return job && api.text('GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs', { job_id: job.id });
}

async function checksOf(api: Api, commit: string, base: string): Promise<Check[]> {
  type Status = common.RawStatus & { id: number; status: string };
  // The combined status counts only the page that it shows, so its end cannot be told. This list's can.
  // Its usual order is by the second, in which a database may break ties anew for each page. This one is oldest first.
  const query = { ref: commit, sort: 'highestindex' };
  const all = await api.list<Status>('GET /repos/{owner}/{repo}/commits/{ref}/statuses', query);
  const latest = new Map(all.sort((one, other) => one.id - other.id).map((status) => [status.context, status]));
  const rules = await api.call<{ enable_status_check: boolean; status_check_contexts: string[] | null }>(
    'GET /repos/{owner}/{repo}/branches/{branch}',
    { branch: base },
  );
  const isReported = (pattern: string): boolean =>
    latest.has(pattern) ||
    [...latest.keys()].some((name) => picomatch.isMatch(name, pattern.replace(/[()]/g, '\\$&'), { bash: true }));
  const absent = (rules.enable_status_check ? (rules.status_check_contexts ?? []) : []).filter(
    (name) => !isReported(name),
  );
  return [
    ...[...latest.values()].map((status) => ({
      name: status.context,
      state: stateOf(status),
      summary: common.summaryOf(status.description, status.target_url),
      log: () => logOf(api, commit, status.target_url).catch(unless(403, 404)),
    })),
    ...absent.map((name): Check => ({ name, state: 'absent' })),
  ];
}

/** A thread is all that was said on one line. A reply is a review with one comment there. */
async function linesOf(api: Api, { number }: Pull, review: common.RawReview): Promise<Comment[]> {
  const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}/comments';
  const lines = await api.call<RawLine[]>(route, { pull_number: number, review_id: review.id });
  const threadOf = (raw: RawLine): string => `${raw.path}:${raw.position}:${raw.original_position}`;
  // Resolving marks only the first comment. The replies that are written in a browser belong to that one's review.
  const resolved = new Set(lines.filter(({ resolver }) => resolver).map(threadOf));
  return lines.map((raw) => ({
    ...common.commentOf('line', raw),
    verdict: common.verdictOf(review),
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

/** Gitea dismisses a request for changes when its author makes another. Nobody has withdrawn the first. */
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

export function gitea(api: Api): common.Service {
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
        const draft = { head: branch, base, title: `WIP: ${title}`, body };
        const opening = api.call<common.RawPull>('POST /repos/{owner}/{repo}/pulls', draft);
        // A branch that was just pushed may not be in Gitea's database yet.
        const raw = await (tried < 5 ? opening.catch(unless(404)) : opening);
        if (raw) return common.pullOf(raw);
        await sleep(1000 * tried);
      }
    },
    setDraft: ({ number, title }, draft) =>
      api.call('PATCH /repos/{owner}/{repo}/pulls/{pull_number}', {
        pull_number: number,
        title: (draft ? 'WIP: ' : '') + title.replace(DRAFT, ''),
      }),
    checks: (commit, base) => checksOf(api, commit, base),
    async comments(pull) {
      const reviews = withEarlierObjections(await common.reviewsOf(api, pull));
      const lines: Comment[] = [];
      for (const review of reviews.filter((raw) => common.isSent(raw) && raw.comments_count))
        lines.push(...(await linesOf(api, pull, review)));
      return common.conversationOf(api, pull, reviews, lines);
    },
    async version() {
      const found = await api.call<{ version: string }>('GET /version').catch(unless(403, 404));
      // Forgejo gives its own version, and then the Gitea that it answers as.
      return `Gitea ${besideTested(found?.version.replace(/.*\+gitea-/, '') ?? 'of an unknown version', TESTED.Gitea)}`;
    },
    // Only an administrator may ask for another's permission. Writers may be assigned, and so may an organisation's teams.
    mayWrite: (login) => isAmong('assignees', login),
    async mayReview(username) {
      if (await isAmong('reviewers', username)) return true;
      if ((await api.call<{ private: boolean }>('GET /repos/{owner}/{repo}')).private) return false;
      // In a public repository anyone can be asked. A token without `read:user` cannot tell who exists.
      const user = api.call<object>('GET /users/{username}', { username }).then(
        () => true,
        (error: unknown) => unless(403)(error) ?? true,
      );
      return (await user.catch(unless(404))) ?? false;
    },
  };
}
