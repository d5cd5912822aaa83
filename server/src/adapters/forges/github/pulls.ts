import type { CiCheck, Comment, Pull } from '../../../engine/hosted/port';
import type { Api } from '../../hosting/api';
import { ignoreStatuses } from '../../hosting/errors';
import * as common from '../common';
import type { PullsClient } from '../service';
import { checksIn, otherAppsChecks, readCi } from './checks';
import { requiredChecks, type RequiredCheck } from './rules';

interface RawLine extends common.RawComment {
  node_id: string;
  pull_request_review_id: number | null;
  in_reply_to_id?: number;
  path: string;
  /** Null once the line has changed. */
  line?: number | null;
}

interface Threads {
  node: {
    reviewThreads: {
      nodes: { isResolved: boolean; comments: { nodes: { id: string }[] } }[];
      pageInfo: { hasNextPage: boolean; endCursor: string | null };
    };
  };
}

/** The first comment of each resolved thread. Only GraphQL tells. */
async function resolvedIn(api: Api, { node }: Pull): Promise<string[]> {
  const ids: string[] = [];
  for (let after: string | null = null; ;) {
    const reply: Threads = await api.graphql<Threads>('threads', { id: node, after });
    const { nodes, pageInfo } = reply.node.reviewThreads;
    ids.push(...nodes.flatMap(({ isResolved, comments }) => (isResolved ? comments.nodes.map(({ id }) => id) : [])));
    if (!pageInfo.hasNextPage) return ids;
    after = pageInfo.endCursor;
  }
}

/** GitHub wraps each reply on a thread in an empty review, which must not pass for a review of its commit. */
function isReply({ id, state, body }: common.RawReview, lines: RawLine[]): boolean {
  const own = lines.filter((line) => line.pull_request_review_id === id);
  return state === 'COMMENTED' && !body && own.length > 0 && own.every((line) => line.in_reply_to_id);
}

async function linesOf(api: Api, pull: Pull, reviews: common.RawReview[], lines: RawLine[]): Promise<Comment[]> {
  const pull_number = pull.number;
  const resolved = lines.length > 0 ? await resolvedIn(api, pull) : [];
  return lines.flatMap((raw) => {
    const review = reviews.find(({ id }) => id === raw.pull_request_review_id);
    if (review && !common.isSent(review)) return [];
    const first = lines.find(({ id }) => id === raw.in_reply_to_id) ?? raw;
    const route = 'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies';
    return {
      ...common.commentOf('line', raw),
      verdict: common.reviewVerdictOf(review),
      file: raw.path,
      line: raw.line ?? undefined,
      thread: String(first.id),
      resolved: resolved.includes(first.node_id),
      reply: (body: string) => api.call<void>(route, { pull_number, comment_id: first.id, body }),
    };
  });
}

const UNREAD_CHECKS =
  'The token cannot read the checks of apps other than GitHub Actions, so those were not looked at.';

export function githubPulls(api: Api): PullsClient {
  /** The commits whose other apps' checks could not be read. */
  const partlyRead = new Set<string>();
  let hasDrafts = true;
  let required: RequiredCheck[] | undefined;

  async function checks(commit: string, base: string): Promise<CiCheck[]> {
    required ??= await requiredChecks(api, base);
    const report = await readCi(api, commit);
    const ofOtherApps = report.readsCheckRuns ? [] : await otherAppsChecks(api, commit, report);
    if (!ofOtherApps) partlyRead.add(commit);
    const found = [...checksIn(api, report), ...(ofOtherApps ?? [])];
    const absent = required.filter(({ name }) => !found.some((check) => check.name === name));
    return [...found, ...absent.map(({ name }): CiCheck => ({ name, state: 'absent' }))];
  }

  /** Some plans have no drafts in a private repository. The title then says it. */
  function draftTitle(title: string): string {
    hasDrafts = false;
    return `${common.DRAFT_PREFIXES[0]} ${title}`;
  }

  async function permissionOf(username: string): Promise<string> {
    const route = 'GET /repos/{owner}/{repo}/collaborators/{username}/permission';
    const found = username
      ? await api.call<{ permission: string }>(route, { username }).catch(ignoreStatuses(404))
      : undefined;
    return found?.permission ?? 'none';
  }
  return {
    ...common.commonCalls(api),
    find: async (branch) =>
      common.pullFrom(
        branch,
        await api.list('GET /repos/{owner}/{repo}/pulls', { state: 'open', head: `${api.owner}:${branch}` }),
      ),
    async openDraft({ branch, title, ...rest }) {
      const open = (more: object): Promise<common.RawPull> =>
        api.call('POST /repos/{owner}/{repo}/pulls', { ...rest, head: branch, ...more });
      const draft = await open({ title, draft: true }).catch(ignoreStatuses(422));
      return common.pullOf(draft ?? (await open({ title: draftTitle(title) })));
    },
    async setDraft(pull, draft) {
      if (draft) {
        const converted = await api.graphql('draft', { id: pull.node }).catch(ignoreStatuses(200));
        if (!converted) await common.setTitle(api, pull, draftTitle(pull.title));
        return;
      }
      if (pull.draftBy.flag) await api.graphql('ready', { id: pull.node });
      if (pull.draftBy.title) await common.setTitle(api, pull, pull.title);
    },
    checks,
    disclosures: (commit) => [
      ...(partlyRead.has(commit) ? [UNREAD_CHECKS] : []),
      ...(hasDrafts ? [] : [common.NO_DRAFTS]),
    ],
    async comments(pull) {
      const reviews = await common.reviewsOf(api, pull);
      const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}/comments';
      const lines = await api.list<RawLine>(route, { pull_number: pull.number });
      const real = reviews.filter((review) => !isReply(review, lines));
      return common.conversationOf(api, pull, real, await linesOf(api, pull, reviews, lines));
    },
    mayWrite: async (login) => ['admin', 'write'].includes(await permissionOf(login)),
    async mayReview(username) {
      const permission = await permissionOf(username);
      if (permission !== 'read') return permission !== 'none';
      // Anyone may read a public repository, and only a collaborator can be asked. Some tokens may not ask who is one.
      const asking = api.call('GET /repos/{owner}/{repo}/collaborators/{username}', { username }).then(
        () => true,
        (error: unknown) => ignoreStatuses(403)(error) ?? true,
      );
      return (await asking.catch(ignoreStatuses(404))) ?? false;
    },
    version: () => Promise.resolve("tested against GitHub's API description only"),
  };
}
