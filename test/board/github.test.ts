import assert from 'node:assert/strict';
import { Reply, startGitHub } from '../support/github';
import { tempFolder } from '../support/repo';
import { scriptedProject } from '../support/scripted';
import { withBoard } from './race';
import { refuses, rowsOf, shortlist, signedIn, succeeds } from './support';

const ISSUES = '/repos/{owner}/{repo}/issues';

describe("the GitHub board, against GitHub's published description", () => {
  it('pages through issues, threads and votes, shows states as labels, and tells 60 voters', async () => {
    const github = await startGitHub({ pageSize: 2 });
    const user = (id) => ({ id, login: `user${id}`, type: 'User' });
    const issue = (number, more) => ({
      number,
      title: `Request ${number}`,
      state: 'open',
      user: user(1),
      labels: ['Idea'],
      ...more,
    });
    const issues = [issue(1), issue(2, { pull_request: {} }), issue(3, { body: null, reactions: { '+1': 60 } })];
    const [labels, comments] = [new Set(), []];
    const thread = ['First.', 'Second.', 'Not in the free tier.'].map((body, n) => ({
      body,
      user: user(n + 1),
      author_association: n === 2 ? 'OWNER' : 'NONE',
    }));
    github.route(`GET ${ISSUES}`, () => issues);
    github.route(`GET ${ISSUES}/{issue_number}`, ({ params }) => issues[params.issue_number - 1] ?? new Reply(404, {}));
    github.route(`GET ${ISSUES}/{issue_number}/comments`, () => thread);
    github.route(`GET ${ISSUES}/{issue_number}/reactions`, () =>
      Array.from({ length: 60 }, (_, n) => ({ content: '+1', user: user(n + 1) })),
    );
    github.route(`POST ${ISSUES}/{issue_number}/comments`, ({ body }) => ({ id: comments.push(body.body) }));
    github.route('GET /repos/{owner}/{repo}/labels', () => []);
    github.route('POST /repos/{owner}/{repo}/labels', ({ body }) => ({ name: body.name }));
    github.route(`POST ${ISSUES}/{issue_number}/labels`, ({ body }) => (labels.add(body.labels[0]), []));
    github.route(`DELETE ${ISSUES}/{issue_number}/labels/{name}`, ({ params }) => (labels.delete(params.name), []));

    const triage = [
      { say: shortlist(['3', 60]), hears: ['by a maintainer > Not in the free tier.'], neverHears: ['Request 2'] },
    ];
    const board = { kind: 'github', url: github.url, repo: 'maker/ideas', label: 'idea' };
    const project = signedIn(scriptedProject({ script: { triage }, config: { board } }), {
      LINECLEAR_FORGE_TOKEN: github.token,
    });
    const origin = tempFolder('origin');
    project.repo.git('init', '-q', '--bare', origin);
    project.repo.git('remote', 'add', 'origin', origin);
    try {
      await succeeds(project, 'triage');
      await refuses(project, ['pick', '2'], /no request "2"/);
      await succeeds(project, 'pick', `${github.url}/maker/ideas/issues/3#issuecomment-1`);
      assert.deepEqual(
        Object.values(await rowsOf(project)).map(({ id, state, votes }) => `${id} ${state} ${votes}`),
        ['1 open 0', '3 queued 60'],
      );
      await withBoard(project, async ({ board }) =>
        board.release(await board.claimNext({ claim: 'c' }), 'c', 'deliver', {}),
      );
      await succeeds(project, 'done', '3', '--release', '2.0');
      await succeeds(project, 'notify-requesters', '3', '--send');
      assert.deepEqual([...labels], ['lineclear/done']);
      assert.deepEqual(
        comments.map((text) => text.match(/@user/g).length),
        [50, 10],
      );
    } finally {
      await github.stop();
    }
  });
});
