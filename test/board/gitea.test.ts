import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { everythingIn, hostedProject, mended } from '../forge/support';
import { startGitea } from '../support/gitea';
import { tempFolder } from '../support/repo';
import { APPROVAL, CHECKS, FEATURE, SPEC } from '../support/sample';
import { scriptedProject } from '../support/scripted';
import { itInFull } from '../support/table';
import { until } from '../support/until';
import { race, withBoard } from './race';
import { deliver, refuses, rowsOf, shortlist, signedIn, succeeds } from './support';

/** Gitea starts three programs for each push, so 100 take minutes. */
const RACED = process.env.LINECLEAR_TEST_FULL ? 100 : 10;

describe('the board of a real Gitea', function () {
  this.timeout(1_800_000);
  let gitea, owner, ann, bo;
  before(async () => {
    gitea = await startGitea();
    [owner, ann, bo] = [await gitea.user('owner'), await gitea.user('ann'), await gitea.user('bo')];
  });
  after(() => gitea?.stop());

  async function hosted(settings = {}) {
    const { repo, remote, remoteFor } = await gitea.repository(owner, [ann, bo]);
    const project = scriptedProject({ ...settings, config: { board: 'gitea', tests: 'none', ...settings.config } });
    project.repo.git('remote', 'add', 'origin', remote);
    project.repo.git('push', '-q', remoteFor(owner), 'main');
    const call = (user, method, path, body?) => user.api(method, `/repos/${repo}${path}`, body);
    return { ...signedIn(project, { LINECLEAR_FORGE_TOKEN: owner.token }), call };
  }

  it('takes an issue through triage, a pick, a build and one CI failure to a ready pull request', async () => {
    const { repo, remote, remoteFor } = await gitea.repository(owner, [ann, bo]);
    const call = (user, method, path, body?) => user.api(method, `/repos/${repo}${path}`, body);
    await call(ann, 'POST', '/issues', { title: 'Shout the greeting', body: 'Write to ann@customer.example.' });
    await call(ann, 'POST', '/issues', { title: 'Whisper it' });
    await call(ann, 'POST', '/issues/1/reactions', { content: '+1' });
    await call(owner, 'POST', '/issues/1/comments', { body: 'All capitals, then.' });
    const ears = { hears: ['A comment by a maintainer', 'All capitals, then.'], neverHears: ['customer.example'] };
    const checks = Object.entries(CHECKS).map(([path, text]) => [path.replace('/shout/', '/1/'), text]);
    const script = {
      triage: [{ ...ears, say: shortlist(['1', 1], ['2', 0]) }],
      scope: [{ ...ears, say: SPEC }],
      implement: [{ files: FEATURE }, { files: mended('On Node 20 too.'), hears: ['Expected 7, got 8'] }],
      verify: [{ files: Object.fromEntries(checks) }],
    };
    const hosting = {
      remote,
      personal: remoteFor(owner),
      token: bo.token,
      forge: { kind: 'gitea', reviewer: 'owner' },
    };
    const made = hostedProject({ ...hosting, script, config: { board: 'gitea', budget: { ci_seconds: 600 } } });
    const [person, runner] = [owner, bo].map(({ token }) => signedIn(made, { LINECLEAR_FORGE_TOKEN: token }));
    const pull = async () => (await call(owner, 'GET', '/pulls').catch(() => []))[0];
    const before = made.repo.git('for-each-ref');

    await succeeds(runner, 'triage');
    await succeeds(person, 'pick', '1');
    const working = runner.cli(['work']);
    let head;
    for (const state of ['failure', 'success']) {
      const next = async () => [(await pull())?.head.sha].find((sha) => sha !== head) ?? sleep(300);
      const ended = working.then(({ stdout, stderr }) => assert.fail(`It ended first: ${stdout}${stderr}`));
      head = await Promise.race([until(next, 900), ended]);
      assert.equal((await pull()).draft, true);
      await call(owner, 'POST', `/statuses/${head}`, { state, context: 'tests', description: 'Expected 7, got 8' });
    }
    const { exitCode, stdout } = await working;
    assert.equal(exitCode, 0, stdout);

    const { draft, merged, requested_reviewers: asked, body, html_url, head: tip } = await pull();
    assert.deepEqual([draft, merged, asked.map(({ login }) => login), tip.sha], [false, false, ['owner'], head]);
    assert.ok(body.includes(`/${repo}/issues/1>`));
    assert.doesNotMatch(body + everythingIn(made.home), /customer\.example/);
    const rows = await rowsOf(person);
    assert.deepEqual(
      [rows[1].state, rows[1].reason, rows[2].state],
      ['pr_opened', `Its pull request is ${html_url}`, 'open'],
    );
    assert.deepEqual([made.repo.git('for-each-ref'), made.repo.git('status', '--porcelain')], [before, '']);
  });

  it('opens an issue again, with no label, when the run that blocked it is discarded', async () => {
    const project = await hosted({ script: { scope: [{ say: 'ESCALATE: Which greeting?' }] } });
    await project.call(ann, 'POST', '/issues', { title: 'Shout the greeting' });
    const labels = async () => (await project.call(owner, 'GET', '/issues/1')).labels.map(({ name }) => name);
    const { run } = await project.json(['run', '1']);
    assert.deepEqual(await labels(), ['lineclear/blocked']);
    await succeeds(project, 'discard', run);
    assert.deepEqual([(await rowsOf(project))[1].state, await labels()], ['open', []]);
  });

  it(`gives each of ${RACED} issues to one of eight runners`, async () => {
    const project = await hosted();
    const ids = [];
    for (let n = 1; n <= RACED; n++)
      ids.push(String((await project.call(ann, 'POST', '/issues', { title: `Request ${n}` })).number));
    await race(project, ids);
    assert.equal(Object.values(await rowsOf(project)).filter(({ state }) => state === 'in_progress').length, RACED);
    assert.equal(project.repo.git('for-each-ref', '--format=%(refname)'), 'refs/heads/main');
  });

  itInFull('revises a requeued request on another machine, from its issue, and lets it be marked done', async () => {
    const { repo, remote, remoteFor } = await gitea.repository(owner, [bo]);
    await owner.api('POST', `/repos/${repo}/issues`, { title: 'Shout the greeting', body: 'For the hard of hearing.' });
    const checks = Object.entries(CHECKS).map(([path, text]) => [path.replace('/shout/', '/1/'), text]);
    const made = hostedProject({
      remote,
      personal: remoteFor(owner),
      token: bo.token,
      forge: 'gitea',
      script: {
        verify: [{ files: Object.fromEntries(checks) }],
        review: [{ say: APPROVAL, hears: ['For the hard of hearing.'] }],
      },
      config: { board: 'gitea', tests: 'none', budget: { ci_seconds: 3 } },
    });
    const [here, there] = [made.home, tempFolder('state')].map((LINECLEAR_HOME) =>
      signedIn(made, { LINECLEAR_FORGE_TOKEN: bo.token, LINECLEAR_HOME }),
    );
    const { status, head } = await here.json(['run', '1']);
    assert.equal(status, 'waiting');
    await succeeds(here, 'requeue', '1');
    await owner.api('POST', `/repos/${repo}/statuses/${head}`, { state: 'success', context: 'tests' });
    await succeeds(there, 'revise', '#1');
    assert.ok((await owner.api('GET', `/repos/${repo}/pulls/2`)).body.includes(`/${repo}/issues/1>`));
    await succeeds(here, 'done', '1');
  });

  itInFull("is not offered the token of a forge on another site, which keeps the board's ledger", async () => {
    const { repo } = await gitea.repository(owner);
    await owner.api('POST', `/repos/${repo}/issues`, { title: 'Shout' });
    const forge = await startGitea();
    try {
      const maker = await forge.user('maker');
      const { remote, remoteFor } = await forge.repository(maker);
      const config = { board: { kind: 'gitea', url: gitea.url, repo }, forge: 'gitea' };
      const project = signedIn(scriptedProject({ config }), { LINECLEAR_FORGE_TOKEN: maker.token });
      project.repo.git('remote', 'add', 'origin', remote);
      project.repo.git('push', '-q', remoteFor(maker), 'main');
      await refuses(project, ['pick', '1'], /not signed in to Gitea .* Set GITEA_TOKEN\./);
      await succeeds(signedIn(project, { GITEA_TOKEN: owner.token }), 'pick', '1');
      assert.match(project.repo.git('ls-remote', remoteFor(maker)), /refs\/lineclear\/requests\/1\/1/);
    } finally {
      await forge.stop();
    }
  });

  it("keeps a private repository's requests off the ledger of a public one", async () => {
    const { repo } = await gitea.repository(owner);
    const code = await gitea.repository(owner);
    await owner.api('PATCH', `/repos/${code.repo}`, { private: false });
    await owner.api('POST', `/repos/${repo}/issues`, { title: 'Export for Initech' });
    const config = { board: { kind: 'gitea', repo } };
    const project = signedIn(scriptedProject({ config }), { LINECLEAR_FORGE_TOKEN: owner.token });
    project.repo.git('remote', 'add', 'origin', code.remote);
    const published = () => {
      project.repo.git('fetch', '-q', code.remoteFor(owner), 'refs/lineclear/*:refs/seen/*');
      return project.repo.git('log', '--glob=refs/seen/*');
    };
    const reason = 'escalated at scope: should Initech pay?';
    await withBoard(project, async ({ board, humanActions }) => {
      const queued = await humanActions.move('1', 'pick', { title: 'Export for Initech' });
      await board.claim('1', queued, { claim: 'c' });
      await board.release('1', 'c', 'block', { reason });
      const ranked = { id: '1', title: 'Export for Initech', rank: 1, score: 9, votes: 0, duplicates: [] };
      const shortlist = [{ ...ranked, fit: 'high', additive: 'likely', reasons: ['Initech asks.'] }];
      await board.saveTriage({ at: '', considered: 1, scripted: true, cost: '', shortlist, attention: [] });
    });
    assert.match(published(), /"state":"blocked"/);
    assert.doesNotMatch(published(), /Initech/);
    const { 1: row } = await rowsOf(project);
    assert.deepEqual([row.reason, row.triage.reasons], [reason, ['Initech asks.']]);

    await owner.api('PATCH', `/repos/${code.repo}`, { private: true });
    await succeeds(project, 'requeue', '1');
    assert.match(published(), /Initech/);
  });

  itInFull('loses nothing to a token that expires under a run', async () => {
    const { token, revoke } = await gitea.token('owner');
    const [asked, gate] = ['asked', 'gate'].map((name) => join(tempFolder(), name));
    const sh = `touch ${asked}; until [ -e ${gate} ]; do sleep 0.1; done`;
    const project = await hosted({ script: { scope: [{ sh, say: 'ESCALATE: which?\n\n1. This.' }] } });
    await project.call(ann, 'POST', '/issues', { title: 'Shout' });
    const env = { LINECLEAR_FORGE_TOKEN: token };
    const running = project.json(['run', '#1'], { env });
    await until(() => existsSync(asked));
    await revoke();
    writeFileSync(gate, '');
    const { status, stderr } = await running;
    assert.deepEqual([status, /The board was not told/.test(stderr)], ['escalated', true]);
    await refuses(project, ['work'], /does not accept the token/, { env });

    assert.match((await rowsOf(project))[1].reason, /^escalated at scope: which/);
    const { labels, comments } = await project.call(ann, 'GET', '/issues/1');
    assert.deepEqual([labels.map(({ name }) => name), comments], [['lineclear/blocked'], 0]);
  });

  itInFull('tells the author and each voter in one comment, after the issue was closed', async () => {
    const project = await hosted();
    await project.call(ann, 'POST', '/issues', { title: 'Shout at @site-admin' });
    await project.call(bo, 'POST', '/issues/1/reactions', { content: '+1' });
    await project.call(owner, 'POST', '/issues/1/reactions', { content: '-1' });
    await withBoard(project, (backend) => deliver(backend, '1', 'Shout at @site-admin'));
    await project.call(owner, 'PATCH', '/issues/1', { state: 'closed' });
    await succeeds(project, 'done', '1', '--release', '2.0', '--docs', 'https://maker.example/shout');
    for (const said of [/Sent 1 of 1/, /nobody left/])
      assert.match(await succeeds(project, 'notify-requesters', '--send'), said);
    const [{ body }, another] = await project.call(ann, 'GET', '/issues/1/comments');
    assert.deepEqual([body.match(/@[\w-]+/g), another], [['@ann', '@bo'], undefined]);
    assert.match(body, /2\.0\. .*<https:\/\/maker\.example\/shout>/);
  });
});
