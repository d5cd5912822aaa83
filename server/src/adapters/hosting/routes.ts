/** Every request that changes anything. The client can make no other, and none of these can merge. */
export const WRITES = [
  'POST /repos/{owner}/{repo}/pulls',
  'PATCH /repos/{owner}/{repo}/pulls/{pull_number}',
  'POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers',
  'POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews',
  'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies',
  'POST /repos/{owner}/{repo}/issues/{issue_number}/comments',
  'POST /repos/{owner}/{repo}/labels',
  'POST /repos/{owner}/{repo}/issues/{issue_number}/labels',
  'DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}',
] as const;

/** Every GraphQL document that the client can send. The mutations only switch between draft and ready. */
export const DOCUMENTS = {
  ready: 'mutation ($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }',
  draft: 'mutation ($id: ID!) { convertPullRequestToDraft(input: { pullRequestId: $id }) { clientMutationId } }',
  threads: `query ($id: ID!, $after: String) { node(id: $id) { ... on PullRequest {
    reviewThreads(first: 100, after: $after) {
      nodes { isResolved comments(first: 1) { nodes { id } } }
      pageInfo { hasNextPage endCursor }
    } } } }`,
  sampleThread: `query ($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) {
    pullRequests(last: 1) { nodes { reviewThreads(first: 1) { nodes { isResolved comments(first: 1) { nodes { id } } } } } }
    } }`,
  checksState: `query ($owner: String!, $repo: String!, $commit: GitObjectID!) { repository(owner: $owner, name: $repo) {
    object(oid: $commit) { ... on Commit { statusCheckRollup { state } } }
    } }`,
  viewer: 'query { viewer { login } }',
};

export type ReadRoute = `GET /${string}`;
export type Route = ReadRoute | (typeof WRITES)[number];

export type Values = Record<string, unknown>;

/** Fills a route's `{names}`. A value is one segment whatever it holds, so it cannot turn one route into another. */
export function expand(route: Route, values: Values): { method: string; path: string; rest: Values } {
  const [method = '', template = ''] = route.split(' ');
  if (method !== 'GET' && !WRITES.some((allowed) => allowed === route)) throw new Error(`${route} is not allowed.`);
  const used = new Set<string>();
  const path = template.replace(/\{(\w+)\}/g, (_whole, name: string) => {
    const value = values[name];
    const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
    if (/^\.{0,2}$/.test(text)) throw new Error(`${route} lacks its ${name}.`);
    used.add(name);
    return encodeURIComponent(text);
  });
  const rest = Object.entries(values).filter(([name, value]) => !used.has(name) && value !== undefined);
  return { method, path, rest: Object.fromEntries(rest) };
}
