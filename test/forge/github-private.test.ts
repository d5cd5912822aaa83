import assert from 'node:assert/strict';
import { githubPulls } from '../../server/src/adapters/forges/github/pulls';
import { addressOf } from '../../server/src/adapters/hosting/address';
import { createApi } from '../../server/src/adapters/hosting/api';
import { hasReviewed, refusalIn } from '../../server/src/engine/hosted/hosted-review';
import { Reply } from '../support/github';
import { FEATURE } from '../support/sample';
import { eventsOf, turnsOf } from '../support/scripted';
import { until } from '../support/until';
import { startPulls } from './github-pulls';
import { hostedProject, mended } from './support';

const CODEX = 'chatgpt-codex-connector[bot]';
const LIMIT = 'You have reached your Codex usage limits for code reviews.';

const summary = (...rows) =>
  [
    '<!-- codex-pull-request-review-summary -->\n## Codex Review Summary\n',
    '| Review | Status | Commit | Review trigger |\n| --- | --- | --- | --- |',
    ...rows.map(
      ([review, status, commit]) => `| 📝 **${review}** | **${status}** | \`${commit.slice(0, 7)}\` | Manual |`,
    ),
  ].join('\n');

describe("a private repository, against GitHub's published description, with a scripted agent", function () {
  this.timeout(400_000);
  let hub;
  beforeEach(async () => {
    hub = await startPulls();
    hub.world.lacks = ['checks'];
  });
  afterEach(() => hub.github.stop());

  const settings = () => ({ kind: 'github', url: hub.github.url, repo: 'acme/shop' });
  const project = (forge, options = {}) =>
    hostedProject({
      remote: hub.remote,
      token: hub.github.token,
      forge: { ...settings(), ...forge },
      config: { tests: 'none', budget: { ci_seconds: 40 } },
      ...options,
    });

  it('finishes with a fine-grained token on the free plan, which has no checks, rules or drafts', async () => {
    const { world, github } = hub;
    world.hasDrafts = false;
    github.route('GET /repos/{owner}/{repo}/rules/branches/{branch}', () => new Reply(403, { message: 'Upgrade' }));
    const implement = [{ files: FEATURE }, { files: mended('Seven.'), hears: ['"tests" failed', 'Expected 7'] }];
    const p = project({ reviewer: 'ada' }, { script: { implement } });
    const running = p.start();

    const first = await p.nextHead(hub.headOf);
    assert.match(world.pull.title, /^WIP: /);
    hub.workflow(first, { tests: 'failure' }, { log: 'Expected 7', conclusion: 'failure' });
    const second = await p.nextHead(hub.headOf);
    assert.deepEqual([world.pull.title.startsWith('WIP: '), world.asked], [true, []]);
    hub.workflow(second, { tests: 'success' });

    const { status, head, reason } = await running;
    assert.deepEqual([status, head, world.asked], ['pr_opened', second, ['ada']], reason);
    assert.doesNotMatch(world.pull.title, /WIP/);
    assert.match(world.pull.body, /CI passed \(tests\)/);
    assert.match(world.pull.body, /made no draft/);
  });

  it('takes no failing check of another app for green, although the token cannot list it', async () => {
    const pulls = githubPulls(createApi(addressOf(settings()), { token: hub.github.token, source: 'a test' }));
    const statesWith = async (rollup) => {
      hub.world.rollup = rollup;
      return (await pulls.checks('abc', 'main')).map(({ state }) => state);
    };
    hub.workflow('abc', { tests: 'success' });
    assert.deepEqual(await statesWith('SUCCESS'), ['passed']);
    assert.deepEqual(await statesWith('PENDING'), ['passed', 'pending']);
    assert.deepEqual(await statesWith('FAILURE'), ['passed', 'failed-unreadable']);
    assert.deepEqual(pulls.disclosures('abc'), []);

    // A run that was cancelled and started again makes the sum a failure, too.
    hub.workflow('abc', { tests: 'cancelled' });
    hub.workflow('abc', { tests: 'success' });
    assert.deepEqual(await statesWith('FAILURE'), ['passed']);
    assert.match(pulls.disclosures('abc').join(), /cannot read the checks of apps other than/);
  });

  it("stops at Codex's usage limit, asks again on `resume`, and takes its summary for a review", async () => {
    const { world } = hub;
    const p = project({ ci: false, hosted_reviewers: { login: CODEX, ask: '@codex review' } });
    const asks = () => world.comments.filter(({ body }) => body.startsWith('@codex review')).length;
    let running = p.start();
    await p.expect(() => asks() === 1);
    hub.comment(CODEX, LIMIT);
    const { status, reason, head, record } = await running;
    assert.deepEqual([status, reason.includes(LIMIT), world.pull.draft], ['waiting', true, true], reason);

    running = p.start(['resume', 'shout']);
    await p.expect(() => asks() === 2);
    hub.comment(CODEX, summary(['Code Review', 'Completed', head]));
    assert.deepEqual([(await running).status, asks(), world.pull.draft], ['pr_opened', 2, false]);
    assert.deepEqual(turnsOf(record), ['scope', 'implement', 'verify', 'review']);
  });

  it('is a draft again after a kill while CI is woken, and waits for a check that it cannot read', async () => {
    const { world } = hub;
    const p = project({});
    const running = p.cli(['run', 'shout'], { env: { LINECLEAR_FORGE_TOKEN: hub.github.token } });
    const head = await p.nextHead(hub.headOf);
    hub.workflow(head, { tests: 'skipped' });
    await until(() => !world.pull.draft);
    running.kill('SIGKILL');
    await running;
    await until(() => world.pull.draft);

    hub.workflow(head, { tests: 'success' });
    world.rollup = 'FAILURE';
    const { status, reason, record } = await p.start(['resume', 'shout']);
    assert.deepEqual([status, world.pull.draft], ['waiting', true]);
    assert.match(reason, /a check of an app other than Actions failed/);
    assert.ok(!eventsOf(record).some(({ type }) => type === 'sent-back'));
  });
});

describe("a reviewing app's words", () => {
  const [commit, other] = ['a'.repeat(40), 'b'.repeat(40)];
  const comment = (body) => ({ kind: 'comment', body });
  const review = (body) => ({ kind: 'review', commit, body });
  const done = ['Code Review', 'Completed', commit];

  for (const [what, said, expected] of [
    ['a completed row', comment(summary(done)), 'reviewed'],
    ['a completed row, with CRLF', comment(summary(done).replaceAll('\n', '\r\n')), 'reviewed'],
    ['the older comment', comment(`**Reviewed commit:** \`${commit.slice(0, 10)}\``), 'reviewed'],
    ['a review that quotes a limit', review(`The text "${LIMIT}" has a typo.`), 'reviewed'],
    ['a row of another commit', comment(summary(['Code Review', 'Completed', other])), 'awaited'],
    ['a running row', comment(summary(['Code Review', 'Running', commit])), 'awaited'],
    ['a security review alone', comment(summary(['Security Review', 'Completed', commit])), 'awaited'],
    ['a security review that still runs', comment(summary(done, ['Security Review', 'Running', commit])), 'awaited'],
    ['a table in another comment', comment(summary(done).replace(/<!--.*/, '')), 'awaited'],
    ['a failed row', comment(summary(['Code Review', 'Failed', commit])), 'refused'],
    ['a usage limit', comment(LIMIT), 'refused'],
    ['no account', comment('To use Codex here, [create a Codex account](https://example.invalid).'), 'refused'],
    ["Copilot's quota, sent as a review", review('Copilot was unable to review this pull request.'), 'refused'],
  ])
    it(`${what}: ${expected}`, () =>
      assert.equal(
        hasReviewed([said], commit) ? 'reviewed' : refusalIn(said, commit) ? 'refused' : 'awaited',
        expected,
      ));
});
