import assert from 'node:assert/strict';
import { githubPulls as gitHubService } from '../../server/src/adapters/forges/github/pulls';
import { addressOf } from '../../server/src/adapters/hosting/address';
import { createApi } from '../../server/src/adapters/hosting/api';
import { FEATURE } from '../support/sample';
import { turnsOf } from '../support/scripted';
import { itInFull } from '../support/table';
import { startPulls } from './github-pulls';
import { everythingIn, hostedProject, mended, SHOUT } from './support';

const CODEX = 'chatgpt-codex-connector[bot]';

describe("a run against GitHub's published description, with a scripted agent", function () {
  this.timeout(400_000);
  let hub;
  beforeEach(async () => (hub = await startPulls()));
  afterEach(() => hub.github.stop());

  const settings = () => ({ kind: 'github', url: hub.github.url, repo: 'acme/shop' });
  const project = (forge, options = {}) =>
    hostedProject({ remote: hub.remote, token: hub.github.token, forge: { ...settings(), ...forge }, ...options });

  it("wakes CI that skips drafts, mends its failure from the log, and answers Codex's threads", async () => {
    const { world } = hub;
    const secret = `ghp_${'a1B2'.repeat(9)}`;
    const log = `2026-01-01T00:00:00.1Z \x1b[31mExpected 7\x1b[0m ${secret}\n##[error]Exit 1\nPost job cleanup.\n`;
    const p = project(
      { reviewer: '@ada', may_skip: 'deploy*', hosted_reviewers: { login: CODEX, ask: '@codex review' } },
      { config: { attempts: 3 } },
    );
    const implement = [
      { files: FEATURE },
      { files: mended('Seven.'), hears: ['Expected 7'], neverHears: [secret, 'Post job cleanup', '2026-01-01T'] },
    ];
    p.setScript({ implement });
    const asks = () => world.comments.filter(({ body }) => body.startsWith('@codex review')).length;
    const running = p.start();

    const first = await p.nextHead(hub.headOf);
    hub.workflow(first, { lint: 'success', tests: 'skipped' });
    await p.expect(() => !world.pull.draft);
    assert.deepEqual([world.asked, asks()], [[], 1]);
    hub.workflow(first, { lint: 'success', tests: 'failure' }, { log });

    const second = await p.nextHead(hub.headOf);
    assert.equal(world.pull.draft, true);
    await p.expect(() => asks() === 2);
    const [, , done, open] = hub.review(CODEX, second, SHOUT, [
      'Old news.',
      'Older.',
      'Done already.',
      'Mind Turkish.',
    ]);
    world.resolved.push(...world.lines.filter((line) => line !== open));
    const say = `**ANSWER l${open.id}:** toUpperCase ignores the locale, so the dotless i cannot occur.`;
    p.setScript({ implement: [...implement, { say, hears: ['Mind Turkish.'], neverHears: [done.body] }] });
    hub.workflow(second, { lint: 'success', tests: 'success', 'deploy / prod': 'skipped' });

    const { status, head, url, record, stderr } = await running;
    assert.deepEqual([status, head, url], ['pr_opened', second, world.pull.html_url], stderr);
    assert.deepEqual([world.pull.draft, world.asked, asks()], [false, ['ada'], 2]);
    assert.equal(world.lines.at(-1).in_reply_to_id, open.id);
    assert.match(world.lines.at(-1).body, /ignores the locale/);
    assert.match(world.pull.body, /skipped, as `forge.may_skip` allows: deploy \/ prod/);
    assert.equal(turnsOf(record).filter((role) => role === 'review').length, 3);
    assert.ok(everythingIn(`${record}/ci`).includes('Post job cleanup'));
    assert.ok(![secret, hub.github.token].some((text) => everythingIn(p.home).includes(text)));
  });

  itInFull("takes Codex's clean review from its comment alone, and waits out a forge that is gone", async () => {
    const { world, github } = hub;
    const hosted_reviewers = { login: 'chatgpt-codex-connector', ask: '@codex review' };
    const p = project({ reviewer: 'bot', ci: false, hosted_reviewers }, { config: { budget: { ci_seconds: 2 } } });
    let result = await p.start();
    const clean = (commit) => `Codex Review: nothing found.\n\n**Reviewed commit:** \`${commit.slice(0, 10)}\``;
    hub.comment('eve', clean(result.head));
    hub.comment(CODEX, clean(p.repo.first));
    result = await p.start(['resume', 'shout']);
    assert.deepEqual([result.status, world.pull.draft], ['waiting', true]);
    assert.match(result.reason, /chatgpt-codex-connector has not reviewed/);

    hub.comment(CODEX, clean(result.head));
    github.intercept = (request) => request.socket.destroy() && { status: 500 };
    result = await p.start(['resume', 'shout']);
    assert.deepEqual([result.status, result.exitCode], ['waiting', 3]);
    assert.match(result.reason, /cannot be reached/);

    github.intercept = undefined;
    assert.equal((await p.start(['resume', 'shout'])).status, 'pr_opened');
    // The person opened it themselves, so they cannot be its reviewer.
    const ours = world.comments.filter(({ user }) => user.login === 'bot').map(({ body }) => body.split(/[ ,]/)[0]);
    assert.deepEqual([ours, world.asked], [['@codex', '@bot'], []]);
  });

  itInFull('stays a draft for a slow reviewer, and is one again when a run that woke CI is cancelled', async () => {
    const { world, github } = hub;
    const hosted_reviewers = { login: CODEX, ask: '@codex review' };
    const config = { tests: 'none', budget: { ci_seconds: 4 } };
    const p = project({ may_skip: 'deploy', hosted_reviewers }, { config });
    const mark = github.resolvers.markPullRequestReadyForReview;
    let marked = 0;
    github.resolvers.markPullRequestReadyForReview = () => ++marked && mark();
    world.statuses.push({ context: 'lint', state: 'success' });
    let running = p.start();
    const head = await p.nextHead(hub.headOf);
    hub.workflow(head, { tests: 'success', deploy: 'skipped' });
    assert.match((await running).reason, /has not reviewed/);
    assert.equal(marked, 0);

    p.repo.write({ '.lineclear/config.local.yml': 'budget: { ci_seconds: 90 }' });
    hub.workflow(head, { tests: 'skipped' });
    running = p.start(['resume', 'shout']);
    await p.expect(() => !world.pull.draft);
    await p.cli(['cancel', 'shout']);
    assert.deepEqual([(await running).status, world.pull.draft], ['cancelled', true]);
  });

  it('takes no reply on a thread for a review of the commit', async () => {
    const api = createApi(addressOf(settings(), undefined), { token: hub.github.token, source: 'a test' });
    const [finding] = hub.review(CODEX, 'old', SHOUT, ['Mind Turkish.']);
    const [thanks] = hub.review(CODEX, 'new', SHOUT, ['Thanks.']);
    thanks.in_reply_to_id = finding.id;
    hub.world.reviews[1].body = '';
    const comments = await gitHubService(api).comments({ number: 7, node: 'PR7' });
    assert.deepEqual([comments.flatMap(({ commit }) => commit ?? []), comments.length], [['old'], 3]);
  });

  itInFull('lets `ci: false` excuse silence, and no failure', async () => {
    const p = project({ ci: false }, { config: { attempts: 1, tests: 'none' } });
    hub.world.statuses.push({ context: 'tests', state: 'failure' });
    const { gate, reason, stderr } = await p.start();
    assert.deepEqual([hub.world.pull.draft, /"tests" failed/.test(reason)], [true, true], `${gate}: ${stderr}`);
  });

  it('reads CI from all three places, and misses no required check', async () => {
    const api = createApi(addressOf(settings(), undefined), { token: hub.github.token, source: 'a test' });
    hub.workflow('abc', { tests: 'cancelled' });
    hub.workflow('abc', { tests: 'success' });
    hub.workflow('abc', { tests: 'timed_out' }, { workflow_id: 2 });
    hub.workflow('abc', {}, { workflow_id: 3, name: 'queued', status: 'queued', conclusion: null });
    hub.workflow('abc', {}, { workflow_id: 4, name: 'broken', conclusion: 'startup_failure' });
    hub.world.statuses.push({ context: 'other', state: 'error' });
    hub.github.route('GET /repos/{owner}/{repo}/branches/{branch}', () => ({
      protection: { required_status_checks: { contexts: ['tests', 'classic'] } },
    }));
    const checks = await gitHubService(api).checks('abc', 'main');
    assert.deepEqual(
      checks.map(({ name, state }) => `${name} ${state}`),
      ['tests passed', 'tests failed', 'queued pending', 'broken failed', 'other failed', 'classic absent'],
    );
  });
});
