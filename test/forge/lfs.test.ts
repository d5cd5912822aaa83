import assert from 'node:assert/strict';
import { startGitea } from '../support/gitea';
import { FEATURE, SPEC } from '../support/sample';
import { BRANCH, hostedProject } from './support';

describe("the user's git, with real Gitea and a scripted agent", function () {
  this.timeout(400_000);
  let gitea;
  before(async () => (gitea = await startGitea('[server]\nLFS_START_SERVER = true\n')));
  after(() => gitea?.stop());

  it('stops while the base is dropped on the forge, and then uploads a new LFS file with the branch', async () => {
    const ada = await gitea.user('ada');
    const { repo, remote, remoteFor } = await gitea.repository(ada);
    const project = hostedProject({
      ...{ remote, personal: remoteFor(ada), token: ada.token },
      forge: { kind: 'gitea', url: gitea.url, repo, ci: false },
      script: {
        scope: [{ say: SPEC.replace('shout.js]', 'shout.js, sound.dat]') }],
        implement: [{ files: { ...FEATURE, 'sound.dat': 'la la la\n' }, say: 'Added it.' }],
      },
    });
    const { git, commit } = project.repo;
    git('lfs', 'install', '--local', '--skip-repo');
    commit({ '.gitattributes': '*.dat filter=lfs -text\n' });
    const push = (from) => git('push', '-q', '--force', '--no-verify', remoteFor(ada), `${from}:refs/heads/main`);
    push('main');
    assert.equal((await project.start(['run', 'shout', '--until', 'scope'])).status, 'clear');
    push('main^');
    assert.match((await project.start(['resume', 'shout'])).reason, /no longer on the base branch main/);
    push('main');

    const { status, reason } = await project.start(['resume', 'shout']);
    assert.equal(status, 'pr_opened', reason);
    const fetched = async (how) => {
      const headers = { authorization: `token ${ada.token}` };
      return (await fetch(`${gitea.url}/api/v1/repos/${repo}/${how}/sound.dat?ref=${BRANCH}`, { headers })).text();
    };
    assert.match(await fetched('raw'), /^version https:\/\/git-lfs/);
    assert.equal(await fetched('media'), 'la la la\n');
  });
});
