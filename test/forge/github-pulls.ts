import { execaSync } from 'execa';
import { Refusal, Reply, startGitHub } from '../support/github';
import { tempFolder } from '../support/repo';

const REPO = '/repos/{owner}/{repo}';
const PULL = `${REPO}/pulls/{pull_number}`;
const NO_DRAFTS = 'Draft pull requests are not supported in this repository.';

/** The routes that a fine-grained token loses with each permission in `world.lacks`. It can never have `checks`. */
const PERMISSIONS = {
  checks: /\/check-runs$/,
  actions: /\/actions\//,
  statuses: /\/status$/,
  pull_requests: /\/(pulls|issues)\b/,
};

/** The stand-in for GitHub, with one repository and at most one pull request. Tests read and change `world`. */
export async function startPulls() {
  const github = await startGitHub({ pageSize: 2 });
  const remote = tempFolder('remote');
  const git = (...args) => execaSync('git', args, { cwd: remote }).stdout;
  git('init', '-q', '--bare', '-b', 'main');
  const lists = { comments: [], reviews: [], lines: [], runs: [], jobs: [], statuses: [], asked: [], resolved: [] };
  const world = { ...lists, pull: undefined, logs: {}, closed: [], lacks: [], hasDrafts: true, rollup: undefined };
  let id = 100;
  const said = (login, body, more = {}) => ({ id: ++id, node_id: `N${id}`, user: { login }, body, ...more });
  const now = () => new Date().toISOString();
  const pull = () => ({ ...world.pull, head: { ...world.pull.head, sha: git('rev-parse', world.pull.head.ref) } });
  const add = (list, item) => list[list.push(item) - 1];

  const routes = {
    [`GET ${REPO}`]: () => ({ permissions: { admin: false, push: true, pull: true } }),
    [`GET ${REPO}/collaborators/{username}/permission`]: ({ params }) => ({
      permission: params.username === 'ada' ? 'write' : 'read',
    }),
    [`GET ${REPO}/collaborators/{username}`]: ({ params }) => new Reply(params.username === 'eve' ? 404 : 204),
    [`GET ${REPO}/branches/{branch}`]: () => ({}),
    [`GET ${REPO}/rules/branches/{branch}`]: () => [],
    [`GET ${REPO}/pulls`]: ({ query }) => (query.state === 'closed' ? world.closed : world.pull ? [pull()] : []),
    [`POST ${REPO}/pulls`]({ body: { head, base, ...rest } }) {
      if (rest.draft && !world.hasDrafts) return new Reply(422, { message: NO_DRAFTS, documentation_url: '' });
      const repo = { id: 1 };
      const fixed = { number: 7, node_id: 'PR7', state: 'open', html_url: `${github.url}/acme/shop/pull/7` };
      world.pull = { ...rest, ...fixed, user: { login: 'bot' }, head: { ref: head, repo }, base: { ref: base, repo } };
      return pull();
    },
    [`GET ${PULL}`]: pull,
    [`PATCH ${PULL}`]: ({ body }) => Object.assign(world.pull, body) && pull(),
    [`POST ${PULL}/requested_reviewers`]: ({ body }) => world.asked.push(...body.reviewers) && pull(),
    [`GET ${PULL}/reviews`]: () => world.reviews,
    [`GET ${PULL}/comments`]: () => world.lines,
    [`POST ${PULL}/comments/{comment_id}/replies`]: ({ params, body }) =>
      add(world.lines, said('bot', body.body, { in_reply_to_id: params.comment_id, created_at: now() })),
    [`GET ${REPO}/issues/{issue_number}/comments`]: () => world.comments,
    [`POST ${REPO}/issues/{issue_number}/comments`]: ({ body }) => comment('bot', body.body),
    [`GET ${REPO}/actions/runs`]: ({ query }) => ({
      workflow_runs: world.runs.filter(({ head_sha }) => head_sha === query.head_sha),
    }),
    [`GET ${REPO}/commits/{ref}/check-runs`]: ({ params }) => ({
      check_runs: world.jobs.filter(({ head_sha }) => head_sha === params.ref),
    }),
    [`GET ${REPO}/actions/runs/{run_id}/jobs`]: ({ params }) => ({
      jobs: world.jobs
        .filter(({ check_suite }) => check_suite.id === params.run_id)
        .map(({ id, name, status, conclusion }) => ({ id, name, status, conclusion })),
    }),
    [`GET ${REPO}/commits/{ref}/status`]: () => ({ statuses: world.statuses }),
    [`GET ${REPO}/actions/jobs/{job_id}/logs`]: ({ params }) =>
      new Reply(302, '', { location: `${github.url}/download/${params.job_id}` }),
  };
  for (const [route, handler] of Object.entries(routes)) {
    const [permission] = Object.entries(PERMISSIONS).find(([, paths]) => paths.test(route)) ?? [];
    const refusal = new Reply(
      403,
      { message: 'Resource not accessible by personal access token' },
      { 'x-accepted-github-permissions': `${permission}=read` },
    );
    github.route(route, (request) => (world.lacks.includes(permission) ? refusal : handler(request)));
  }
  github.intercept = ({ url }) => url.startsWith('/download/') && new Reply(200, world.logs[url.split('/')[2]]);

  const setDraft = (draft) => () => Object.assign(world.pull, { draft }) && {};
  const threads = () =>
    world.lines
      .filter((line) => !line.in_reply_to_id)
      .map((line) => ({ isResolved: world.resolved.includes(line), comments: { nodes: [{ id: line.node_id }] } }));
  Object.assign(github.resolvers, {
    markPullRequestReadyForReview: setDraft(false),
    convertPullRequestToDraft() {
      if (!world.hasDrafts) throw new Refusal(NO_DRAFTS);
      return setDraft(true)();
    },
    repository: () => ({
      pullRequests: { nodes: [] },
      object: { __typename: 'Commit', statusCheckRollup: world.rollup && { state: world.rollup } },
    }),
    node: () => ({
      __typename: 'PullRequest',
      reviewThreads: ({ after }) => ({
        nodes: threads().slice(Number(after), Number(after) + 2),
        pageInfo: { hasNextPage: Number(after) + 2 < threads().length, endCursor: String(Number(after) + 2) },
      }),
    }),
  });
  const comment = (login, body) => add(world.comments, said(login, body, { created_at: now() }));

  return {
    github,
    remote,
    world,
    comment,
    headOf: () => world.pull && pull().head.sha,
    /** Gives the comments on lines. */
    review(login, commit_id, path, findings) {
      const review = add(
        world.reviews,
        said(login, 'A summary.', { state: 'COMMENTED', commit_id, submitted_at: now() }),
      );
      const place = { path, line: 1, pull_request_review_id: review.id, created_at: now() };
      return findings.map((body) => add(world.lines, said(login, body, place)));
    },
    /** A run of one workflow: each job's conclusion, by name. */
    workflow(head_sha, jobs, { log = '', ...more } = {}) {
      const suite = ++id;
      const run = { id: suite, name: 'CI', workflow_id: 1, event: 'pull_request', check_suite_id: suite, head_sha };
      world.runs.push({ ...run, status: 'completed', conclusion: 'success', ...more });
      for (const [name, conclusion] of Object.entries(jobs)) {
        const job = { id: ++id, name, head_sha, conclusion, status: 'completed', check_suite: { id: suite } };
        world.jobs.push({ ...job, app: { slug: 'github-actions', owner: { login: 'github' } } });
        world.logs[id] = log;
      }
    },
  };
}
