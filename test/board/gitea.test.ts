import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startGitea } from '../support/gitea';
import { tempFolder } from '../support/repo';
import { scriptedProject } from '../support/scripted';
import { until } from '../support/until';
import { race, withBoard } from './race';
import { deliver, refuses, rowsOf, signedIn, succeeds } from './support';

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

  it('gives each of 100 issues to one of eight runners', async () => {
    const project = await hosted();
    const ids = [];
    for (let n = 1; n <= 100; n++)
      ids.push(String((await project.call(ann, 'POST', '/issues', { title: `Request ${n}` })).number));
    console.time('race');
    await race(project, ids);
    console.timeEnd('race');
    assert.equal(Object.values(await rowsOf(project)).filter(({ state }) => state === 'in_progress').length, 100);
    assert.equal(project.repo.git('for-each-ref', '--format=%(refname)'), 'refs/heads/main');
  });

  it('loses nothing to a token that expires under a run', async () => {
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

  it('tells the author and each voter in one comment, after the issue was closed', async () => {
    const project = await hosted();
    await project.call(ann, 'POST', '/issues', { title: 'Shout at @site-admin' });
    await project.call(bo, 'POST', '/issues/1/reactions', { content: '+1' });
    await project.call(owner, 'POST', '/issues/1/reactions', { content: '-1' });
    await withBoard(project, (parts) => deliver(parts, '1', 'Shout at @site-admin'));
    await project.call(owner, 'PATCH', '/issues/1', { state: 'closed' });
    await succeeds(project, 'done', '1', '--release', '2.0', '--docs', 'https://maker.example/shout');
    for (const said of [/Sent 1 of 1/, /nobody left/])
      assert.match(await succeeds(project, 'notify-requesters', '--send'), said);
    const [{ body }, another] = await project.call(ann, 'GET', '/issues/1/comments');
    assert.deepEqual([body.match(/@[\w-]+/g), another], [['@ann', '@bo'], undefined]);
    assert.match(body, /2\.0\. .*<https:\/\/maker\.example\/shout>/);
  });
});
